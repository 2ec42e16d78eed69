# Mistake: allows only one line on a board, though a single move can complete two.
import sys


def is_valid(board: str) -> bool:
    lead = board.count("X") - board.count("O")
    if lead not in (0, 1):
        return False
    rows = [board[0:3], board[3:6], board[6:9]]
    columns = [board[0::3], board[1::3], board[2::3]]
    lines = rows + columns + [board[0::4], board[2:7:2]]
    last, other = ("XXX", "OOO") if lead == 1 else ("OOO", "XXX")
    return lines.count(last) <= 1 and other not in lines


def main() -> None:
    cells = "".join(sys.stdin.read().split()[1:])
    boards = (cells[first : first + 9] for first in range(0, len(cells), 9))
    print("\n".join("VALID" if is_valid(board) else "INVALID" for board in boards))


if __name__ == "__main__":
    main()
