// Mistake: plays out every game again for each board, and remembers nothing.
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

static bool reaches(std::string& board, char player, const std::string& target) {
    if (board == target) return true;
    if (is_won(board)) return false;
    for (char& cell : board) {
        if (cell != '.') continue;
        cell = player;
        if (reaches(board, player == 'X' ? 'O' : 'X', target)) return true;
        cell = '.';
    }
    return false;
}

int main() {
    int boards;
    std::cin >> boards;
    while (boards-- > 0) {
        std::string top, middle, bottom, board(9, '.');
        std::cin >> top >> middle >> bottom;
        std::cout << (reaches(board, 'X', top + middle + bottom) ? "VALID\n" : "INVALID\n");
    }
}
