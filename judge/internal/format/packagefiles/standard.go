package packagefiles

import (
	"slices"

	"queenside/judge/internal/base/memo"
)

var cppStandard = memo.Regexp(`(?i)(?:\+\+|^cc\.cc)(98|03|11|14|17|20|23)(?:\D|$)`)

// CppDialect returns the id of the C++ standard in another judge's name for a compiler, such as cpp.g++17, cc.cc14o2
// or "C++14 O2". If the name states none, it returns "".
func CppDialect(compiler string) string {
	match := cppStandard().FindStringSubmatch(compiler)
	switch {
	case match == nil:
		return ""
	case match[1] == "03":
		return "cpp98"
	}
	return "cpp" + match[1]
}

// NewestCppDialect chooses among the compilers that a problem allows. If one states no standard, it returns "".
func NewestCppDialect(compilers []string) string {
	oldestFirst := []string{"cpp98", "cpp11", "cpp14", "cpp17", "cpp20", "cpp23", ""}
	newest := ""
	for i, compiler := range compilers {
		dialect := CppDialect(compiler)
		if i == 0 || slices.Index(oldestFirst, dialect) > slices.Index(oldestFirst, newest) {
			newest = dialect
		}
	}
	return newest
}
