"""The rules of tic-tac-toe. A board is nine characters, row after row."""

from collections.abc import Callable
from functools import cache

EMPTY = "." * 9
LINES = (slice(0, 3), slice(3, 6), slice(6, 9), slice(0, 9, 3), slice(1, 9, 3), slice(2, 9, 3), slice(0, 9, 4), slice(2, 7, 2))


def mover(board: str) -> str:
    return "X" if board.count("X") == board.count("O") else "O"


def has_line(board: str) -> bool:
    return any(board[line] in ("XXX", "OOO") for line in LINES)


@cache
def moves(board: str) -> list[int]:
    return [] if has_line(board) else [cell for cell in range(9) if board[cell] == "."]


def after(board: str, cell: int) -> str:
    return board[:cell] + mover(board) + board[cell + 1 :]


@cache
def value(board: str) -> int:
    """Return what the player to move can force: 1 for a win, 0 for a draw, -1 for a loss."""
    return max((-value(after(board, cell)) for cell in moves(board)), default=-int(has_line(board)))


def can_start(mark: str, board: str) -> bool:
    """Tell whether a game may start here for the player with this mark."""
    in_turn = board.count("X") - board.count("O") in (0, 1)
    return in_turn and bool(moves(board)) and value(board) * (1 if mover(board) == mark else -1) >= 0


def play_games(choose: Callable[[str], int]) -> None:
    """Talk with the judge, and let choose pick each move."""
    for _ in range(int(input())):
        mark, board = input().split()
        while moves(board):
            if mover(board) == mark:
                cell = choose(board)
                print(cell // 3 + 1, cell % 3 + 1, flush=True)
            else:
                row, column = map(int, input().split())
                cell = 3 * (row - 1) + column - 1
            board = after(board, cell)
