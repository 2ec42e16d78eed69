"""Referee by arithmetic instead of a table of lines.

Each cell stands for its number in a magic square, where three cells lie in a
line exactly when their numbers add up to 15.
"""

from itertools import combinations

MAGIC = ((2, 7, 6), (9, 5, 1), (4, 3, 8))
NUMBER_AT = {
    (row, column): number
    for row, numbers in enumerate(MAGIC, 1)
    for column, number in enumerate(numbers, 1)
}


def referee(attempts: list[tuple[int, int]]) -> tuple[dict[int, str], str]:
    """Return who owns each number at the end, and the result."""
    owners: dict[int, str] = {}
    for attempt in attempts:
        number = NUMBER_AT.get(attempt)
        if number is None or number in owners:
            continue
        player = owners[number] = "XO"[len(owners) % 2]
        held = [taken for taken, owner in owners.items() if owner == player]
        if any(sum(three) == 15 for three in combinations(held, 3)):
            return owners, f"{player} wins"
    return owners, "Draw" if len(owners) == 9 else "Unfinished"


def read_attempt() -> tuple[int, int]:
    row, column = input().split()
    return int(row), int(column)


def main() -> None:
    owners, result = referee([read_attempt() for _ in range(int(input()))])
    for numbers in MAGIC:
        print("".join(owners.get(number, ".") for number in numbers))
    print(result)


if __name__ == "__main__":
    main()
