"""Accept a count of attempts, and that many attempts."""

import re
import sys


def main() -> None:
    count, *attempts = sys.stdin.buffer.readlines() or [b""]
    if not re.fullmatch(rb"([1-9]?\d|100)\n", count):
        sys.exit("line 1: m must be from 0 to 100")
    if len(attempts) != int(count):
        sys.exit(f"m is {int(count)}, and there are {len(attempts)} attempts")
    for number, attempt in enumerate(attempts, start=2):
        if not re.fullmatch(rb"\d \d\n", attempt):
            sys.exit(f"line {number}: an attempt must be two numbers from 0 to 9")


if __name__ == "__main__":
    main()
