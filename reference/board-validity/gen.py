"""Print the input that holds every one of the 3^9 boards.

Usage: gen.py all
"""

import sys
from itertools import product


def main() -> None:
    if sys.argv[1:] != ["all"]:
        sys.exit(__doc__)
    rows = ["".join(cells) for cells in product(".XO", repeat=3)]
    boards = list(product(rows, repeat=3))
    print(len(boards))
    for board in boards:
        print(*board, sep="\n")


if __name__ == "__main__":
    main()
