// Mistake: calls every full board a draw, even if the ninth move completes a line.
#include <iostream>
#include <string>

static bool is_won(const std::string& board) {
    const auto is_line = [&](int first, int step) {
        const char mark = board[first];
        return mark != '.' && board[first + step] == mark && board[first + 2 * step] == mark;
    };
    for (int i = 0; i < 3; i++) {
        if (is_line(3 * i, 1) || is_line(i, 3)) return true;
    }
    return is_line(0, 4) || is_line(2, 2);
}

static const char* result(const std::string& board, int moves) {
    if (moves == 9) return "Draw";
    if (!is_won(board)) return "Unfinished";
    return moves % 2 == 1 ? "X wins" : "O wins";
}

int main() {
    std::string board(9, '.');
    int attempts, row, column, moves = 0;
    std::cin >> attempts;
    while (attempts-- > 0 && std::cin >> row >> column) {
        if (is_won(board) || row < 1 || row > 3 || column < 1 || column > 3) continue;
        char& cell = board[3 * (row - 1) + column - 1];
        if (cell == '.') cell = "XO"[moves++ % 2];
    }
    for (int first : {0, 3, 6}) std::cout << board.substr(first, 3) << '\n';
    std::cout << result(board, moves) << '\n';
}
