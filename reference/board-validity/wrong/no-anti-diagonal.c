// Mistake: forgets the diagonal from the top right to the bottom left.
#include <stdbool.h>
#include <stdio.h>

static bool is_line(const char *board, char mark, int first, int step) {
    return board[first] == mark && board[first + step] == mark && board[first + 2 * step] == mark;
}

static bool has_line(const char *board, char mark) {
    for (int i = 0; i < 3; i++) {
        if (is_line(board, mark, 3 * i, 1) || is_line(board, mark, i, 3)) return true;
    }
    return is_line(board, mark, 0, 4);
}

static bool is_valid(const char *board) {
    int lead = 0;
    for (int i = 0; i < 9; i++) lead += (board[i] == 'X') - (board[i] == 'O');
    return (lead == 0 && !has_line(board, 'X')) || (lead == 1 && !has_line(board, 'O'));
}

int main(void) {
    int boards;
    char board[10];
    if (scanf("%d", &boards) != 1) return 1;
    while (boards-- > 0 && scanf("%3s %3s %3s", board, board + 3, board + 6) == 3) {
        puts(is_valid(board) ? "VALID" : "INVALID");
    }
    return 0;
}
