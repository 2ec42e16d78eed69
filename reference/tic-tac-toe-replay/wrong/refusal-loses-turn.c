// Mistake: passes the turn after a refused attempt too.
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static char board[] = ".........";

static bool is_line(char mark, int first, int step) {
    return board[first] == mark && board[first + step] == mark && board[first + 2 * step] == mark;
}

static bool has_line(char mark) {
    for (int i = 0; i < 3; i++) {
        if (is_line(mark, 3 * i, 1) || is_line(mark, i, 3)) return true;
    }
    return is_line(mark, 0, 4) || is_line(mark, 2, 2);
}

static const char *result(void) {
    if (has_line('X')) return "X wins";
    if (has_line('O')) return "O wins";
    return strchr(board, '.') ? "Unfinished" : "Draw";
}

int main(void) {
    int attempts, row, column;
    if (scanf("%d", &attempts) != 1) return 1;
    for (int i = 0; i < attempts && scanf("%d %d", &row, &column) == 2; i++) {
        if (has_line('X') || has_line('O') || row < 1 || row > 3 || column < 1 || column > 3) continue;
        char *cell = &board[3 * (row - 1) + column - 1];
        if (*cell == '.') *cell = "XO"[i % 2];
    }
    printf("%.3s\n%.3s\n%.3s\n%s\n", board, board + 3, board + 6, result());
    return 0;
}
