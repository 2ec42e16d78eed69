# Mistake: counts the attacks in all n! orders of the columns, where a search would give up early.
from itertools import permutations


def attacks(columns: tuple[int, ...]) -> int:
    count = 0
    for row, column in enumerate(columns):
        for other_row, other_column in enumerate(columns):
            if 0 < abs(row - other_row) < 3:
                count += abs(column - other_column) == abs(row - other_row)
    return count


def main() -> None:
    n = int(input())
    print(sum(attacks(columns) == 0 for columns in permutations(range(n))))


if __name__ == "__main__":
    main()
