"""Scores an output. Usage: check.py INPUT ANSWER OUTPUT

It prints a score from 0 to 1 on stdout, and a message on stderr.
"""

import re
import sys
from pathlib import Path
from typing import NoReturn


def finish(score: float, message: str) -> NoReturn:
    print(score)
    print(message, file=sys.stderr)
    sys.exit(0)


n = int(Path(sys.argv[1]).read_text())
fewest = len(Path(sys.argv[2]).read_text().split())
# A file that is handed in may hold anything, and that must not crash this program.
words = Path(sys.argv[3]).read_bytes().split(maxsplit=n)
if not all(re.fullmatch(rb"[1-9][0-9]{0,2}", word) for word in words):
    finish(0, "the output is not a list of small positive integers")
if sum(int(word) ** 2 for word in words) != n:
    finish(0, "the squares do not add up to n")
finish(min(1, fewest / len(words)), f"{len(words)} squares")
