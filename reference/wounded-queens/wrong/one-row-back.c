// Mistake: looks for diagonal attacks only one row back, not two.
#include <stdio.h>

static int placements(unsigned free_columns, unsigned above) {
    if (free_columns == 0) return 1;
    int count = 0;
    for (unsigned safe = free_columns & ~(above << 1 | above >> 1); safe != 0; safe &= safe - 1) {
        unsigned queen = safe & -safe;
        count += placements(free_columns ^ queen, queen);
    }
    return count;
}

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    printf("%d\n", placements((1u << n) - 1, 0));
    return 0;
}
