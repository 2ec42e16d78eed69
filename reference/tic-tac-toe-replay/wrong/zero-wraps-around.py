# Mistake: leaves the bounds to IndexError, but a 0 becomes index -1, the far side.
Board = list[list[str]]


def result(board: Board) -> str:
    columns = [list(column) for column in zip(*board)]
    diagonals = [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    for mark in "XO":
        if [mark] * 3 in board + columns + diagonals:
            return f"{mark} wins"
    return "Unfinished" if any("." in row for row in board) else "Draw"


def main() -> None:
    board = [["."] * 3 for _ in range(3)]
    player, waiting = "X", "O"
    for _ in range(int(input())):
        row, column = map(int, input().split())
        try:
            is_free = board[row - 1][column - 1] == "."
        except IndexError:
            continue
        if is_free and result(board) == "Unfinished":
            board[row - 1][column - 1] = player
            player, waiting = waiting, player
    print(*map("".join, board), result(board), sep="\n")


if __name__ == "__main__":
    main()
