"""Accept a count of boards, and that many boards."""

import re
import sys

MOST_BOARDS = 3**9


def main() -> None:
    count, *rows = sys.stdin.buffer.readlines() or [b""]
    if not re.fullmatch(rb"[1-9]\d{0,4}\n", count) or int(count) > MOST_BOARDS:
        sys.exit(f"line 1: t must be from 1 to {MOST_BOARDS}")
    if len(rows) != 3 * int(count):
        sys.exit(f"{int(count)} boards need {3 * int(count)} rows, and there are {len(rows)}")
    for number, row in enumerate(rows, start=2):
        if not re.fullmatch(rb"[XO.]{3}\n", row):
            sys.exit(f"line {number}: a row must be three of X, O and .")


if __name__ == "__main__":
    main()
