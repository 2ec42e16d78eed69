"""Print an input for the interactor.

Usage: gen.py empty PERCENT      100 games from the empty board, as X and as O
       gen.py openings PERCENT   every position with up to three marks
       gen.py most PERCENT       those again and again, up to 1,000 games

PERCENT is the share of the judge's moves that are random.
"""

import sys

from game import EMPTY, after, can_start, moves


def openings() -> list[str]:
    boards = {EMPTY}
    for _ in range(3):
        boards |= {after(board, cell) for board in boards for cell in moves(board)}
    return sorted(boards)


def main() -> None:
    if len(sys.argv) != 3 or sys.argv[1] not in ("empty", "openings", "most"):
        sys.exit(__doc__)
    boards = [EMPTY] * 50 if sys.argv[1] == "empty" else openings()
    games = [f"{mark} {board}" for board in boards for mark in "XO" if can_start(mark, board)]
    seed = len(games)
    if sys.argv[1] == "most":
        games, seed = (games * 2)[:1000], 999_999_999
    print(int(sys.argv[2]), seed)
    print(len(games), *games, sep="\n")


if __name__ == "__main__":
    main()
