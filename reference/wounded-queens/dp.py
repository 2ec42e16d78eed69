"""Count placements row by row, merging those that have the same future.

All that matters to later rows is which columns are used, and the columns of the
last two queens.
"""

from collections import Counter

State = tuple[int, int, int]  # used columns as bits, the last column, the one before
NO_QUEEN = -9  # a column too far off the board to attack it


def add_row(n: int, ways: Counter[State]) -> Counter[State]:
    longer: Counter[State] = Counter()
    for (used, last, before), count in ways.items():
        attacked = (last - 1, last + 1, before - 2, before + 2)
        for column in range(n):
            if not used >> column & 1 and column not in attacked:
                longer[used | 1 << column, column, last] += count
    return longer


def main() -> None:
    n = int(input())
    ways = Counter({(0, NO_QUEEN, NO_QUEEN): 1})
    for _ in range(n):
        ways = add_row(n, ways)
    print(sum(ways.values()))


if __name__ == "__main__":
    main()
