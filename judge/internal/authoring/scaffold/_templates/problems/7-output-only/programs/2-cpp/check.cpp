// Scores an output. Usage: check INPUT ANSWER OUTPUT
//
// It prints a score from 0 to 1 on stdout, and a message on stderr.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <string>

int finish(double score, const std::string &message) {
    std::cout << std::fixed << score << '\n';
    std::cerr << message << '\n';
    return 0;
}

int main(int, char **argv) {
    std::ifstream input(argv[1]), answer(argv[2]), output(argv[3]);
    long long n, sum = 0;
    input >> n;
    int fewest = 0, used = 0;
    for (std::string word; answer >> word;) fewest++;
    // A file that is handed in may hold anything, and that must not crash this program.
    for (std::string word; output >> word; used++) {
        bool isDigits = word.find_first_not_of("0123456789") == std::string::npos;
        if (!isDigits || word.size() > 3 || word[0] == '0')
            return finish(0, "the output is not a list of small positive integers");
        sum += std::stoi(word) * std::stoi(word);
    }
    if (sum != n) return finish(0, "the squares do not add up to n");
    return finish(std::min(1.0, 1.0 * fewest / used), std::to_string(used) + " squares");
}
