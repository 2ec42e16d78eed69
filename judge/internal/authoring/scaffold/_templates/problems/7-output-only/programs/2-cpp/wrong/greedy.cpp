// Always takes the largest square that fits, which may leave a rest that needs many.
#include <cmath>
#include <iostream>

int main() {
    int rest;
    std::cin >> rest;
    while (rest > 0) {
        int root = std::sqrt(rest);
        std::cout << root << '\n';
        rest -= root * root;
    }
}
