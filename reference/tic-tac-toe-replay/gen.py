"""Print a list of attempted moves.

Usage: gen.py line X|O K    that player wins on line K, from 1 to 8
       gen.py longest       100 attempts, of which the last decides the game
       gen.py random SEED   a game with refused attempts mixed in
"""

import sys
from itertools import combinations, product
from random import Random

Move = tuple[int, int]

CELLS = [(row, column) for row in (1, 2, 3) for column in (1, 2, 3)]
OUTSIDE = [move for move in product(range(10), range(10)) if move not in CELLS]
NEAR_THE_BOARD = list(product(range(5), range(5)))
LINES = [
    *(CELLS[first : first + 3] for first in (0, 3, 6)),
    *(CELLS[first::3] for first in (0, 1, 2)),
    CELLS[0::4],
    CELLS[2:7:2],
]


def win_on_line(winner: str, number: int) -> list[Move]:
    """Return a shortest win, and one more attempt that must be ignored."""
    line = LINES[number - 1]
    others = [cell for cell in CELLS if cell not in line]
    losing = next(list(cells) for cells in combinations(others, 3) if list(cells) not in LINES)
    # X and O finish a line on different cells, to expose a referee who skips one of them.
    if winner == "X":
        return alternate(line, losing)
    spare = next(cell for cell in others if cell not in losing)
    return alternate(losing, line[1:] + line[:1]) + [spare]


def alternate(by_x: list[Move], by_o: list[Move]) -> list[Move]:
    return [move for turn in zip(by_x, by_o) for move in turn]


def longest() -> list[Move]:
    """Return a win in nine moves, with every attempt outside the board before the last."""
    opening = alternate([(1, 1), (1, 3), (2, 2), (3, 2)], [(1, 2), (2, 1), (2, 3), (3, 1)])
    return opening[:3] + OUTSIDE[:45] + opening[3:] + OUTSIDE[45:] + [(3, 3)]


def random_game(seed: int) -> list[Move]:
    dice = Random(seed)

    def below(limit: int) -> int:
        # Of Random's methods, only random() is promised to stay the same in every version.
        return int(dice.random() * limit)

    def attempt() -> Move:
        moves = (CELLS, CELLS, NEAR_THE_BOARD, OUTSIDE)[below(4)]
        return moves[below(len(moves))]

    return [attempt() for _ in range(10 + below(60))]


def choose(arguments: list[str]) -> list[Move]:
    if len(arguments) == 3 and arguments[0] == "line" and arguments[1] in ("X", "O"):
        return win_on_line(arguments[1], int(arguments[2]))
    if arguments == ["longest"]:
        return longest()
    if len(arguments) == 2 and arguments[0] == "random":
        return random_game(int(arguments[1]))
    sys.exit(__doc__)


def main() -> None:
    moves = choose(sys.argv[1:])
    print(len(moves))
    for row, column in moves:
        print(row, column)


if __name__ == "__main__":
    main()
