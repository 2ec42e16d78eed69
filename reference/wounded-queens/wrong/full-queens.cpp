// Mistake: solves ordinary n-queens, where a diagonal reaches across the whole board.
#include <iostream>

static int placements(unsigned free, unsigned left, unsigned right) {
    if (free == 0) return 1;
    int count = 0;
    for (unsigned safe = free & ~(left | right); safe != 0; safe &= safe - 1) {
        const unsigned queen = safe & -safe;
        count += placements(free ^ queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return count;
}

int main() {
    int n;
    std::cin >> n;
    std::cout << placements((1u << n) - 1, 0, 0) << '\n';
}
