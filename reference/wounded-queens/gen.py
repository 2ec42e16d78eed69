"""Print the input for one size of board.

Usage: gen.py N
"""

import sys


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(int(sys.argv[1]))


if __name__ == "__main__":
    main()
