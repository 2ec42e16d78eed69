/* Wrong: it keeps the rules, takes the first free cell, and loses. */
#include <stdio.h>
#include <string.h>

static int is_over(const char *board) {
    static const int starts[] = {0, 3, 6, 0, 1, 2, 0, 2}, steps[] = {1, 1, 1, 3, 3, 3, 4, 2};
    for (int line = 0; line < 8; line++) {
        const char *first = board + starts[line];
        if (*first != '.' && *first == first[steps[line]] && *first == first[2 * steps[line]]) return 1;
    }
    return strchr(board, '.') == NULL;
}

static char mover(const char *board) {
    int marks = 0;
    for (int cell = 0; cell < 9; cell++) marks += board[cell] != '.';
    return "XO"[marks % 2];
}

int main(void) {
    int games, row, column;
    char mark, board[10];
    if (scanf("%d", &games) != 1) return 1;
    while (games-- > 0 && scanf(" %c %9s", &mark, board) == 2) {
        while (!is_over(board)) {
            int cell = strchr(board, '.') - board;
            if (mover(board) == mark) {
                printf("%d %d\n", cell / 3 + 1, cell % 3 + 1);
                fflush(stdout);
            } else if (scanf("%d %d", &row, &column) == 2) {
                cell = 3 * (row - 1) + column - 1;
            }
            board[cell] = mover(board);
        }
    }
    return 0;
}
