// Plays out every game once and remembers the positions met, so it relies on no
// argument about the numbers of marks.
#include <iostream>
#include <string>
#include <unordered_set>

using Board = std::string;  // the nine cells in reading order

static bool is_won(const Board& board) {
    const auto is_line = [&](int first, int step) {
        const char mark = board[first];
        return mark != '.' && board[first + step] == mark && board[first + 2 * step] == mark;
    };
    for (int i = 0; i < 3; i++) {
        if (is_line(3 * i, 1) || is_line(i, 3)) return true;
    }
    return is_line(0, 4) || is_line(2, 2);
}

static void explore(Board board, char player, std::unordered_set<Board>& reached) {
    if (!reached.insert(board).second || is_won(board)) return;
    for (char& cell : board) {
        if (cell != '.') continue;
        cell = player;
        explore(board, player == 'X' ? 'O' : 'X', reached);
        cell = '.';
    }
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::unordered_set<Board> reached;
    explore(Board(9, '.'), 'X', reached);

    int boards;
    std::cin >> boards;
    while (boards-- > 0) {
        std::string top, middle, bottom;
        std::cin >> top >> middle >> bottom;
        std::cout << (reached.count(top + middle + bottom) ? "VALID\n" : "INVALID\n");
    }
}
