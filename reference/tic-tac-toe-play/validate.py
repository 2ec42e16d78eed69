"""Accept the interactor's settings, and games that the solution need not lose."""

import re
import sys

from game import can_start


def main() -> None:
    text = sys.stdin.buffer.read().decode("latin-1")
    match = re.fullmatch(r"(?:100|[1-9]?\d) \d{1,9}\n(1000|[1-9]\d{0,2})\n((?:[XO] [XO.]{9}\n)*)", text)
    if not match:
        sys.exit("expected a percentage and a seed, then t from 1 to 1000, then a mark and a board on each line")
    games = match[2].splitlines()
    if len(games) != int(match[1]):
        sys.exit(f"t is {match[1]}, and there are {len(games)} games")
    for number, game in enumerate(games, start=3):
        if not can_start(*game.split()):
            sys.exit(f"line {number}: the position is impossible, over or already lost")


if __name__ == "__main__":
    main()
