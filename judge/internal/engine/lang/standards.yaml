# The standards of C++, in order. Each is cpp with one more flag.

cpp98: {title: C++98, aliases: [c++98, c++03], replaceable: true, dialect_of: cpp, dialect_flags: -std=gnu++98}
cpp11: {title: C++11, aliases: [c++11], replaceable: true, dialect_of: cpp, dialect_flags: -std=gnu++11}
cpp14: {title: C++14, aliases: [c++14], replaceable: true, dialect_of: cpp, dialect_flags: -std=gnu++14}
cpp17: {title: C++17, aliases: [c++17], replaceable: true, dialect_of: cpp, dialect_flags: -std=gnu++17}
cpp20: {title: C++20, aliases: [c++20], replaceable: true, dialect_of: cpp, dialect_flags: -std=gnu++20}
# More compilers know this name for it than gnu++23.
cpp23: {title: C++23, aliases: [c++23], replaceable: true, dialect_of: cpp, dialect_flags: -std=gnu++2b}
