#!/usr/bin/env python3
"""Compare standard input with the answer, by a rule that the default validator lacks."""

import decimal
import os
import re
import sys
from decimal import Decimal
from itertools import zip_longest
from typing import List, Optional

# SETTINGS

NUMBER = re.compile(rb"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
INTEGER = re.compile(rb"[-+]?[0-9]+")


def is_close(want: bytes, got: bytes) -> bool:
    if not TOLERANT or not NUMBER.fullmatch(want) or not NUMBER.fullmatch(got):
        return False
    if EXACT_INTEGERS and INTEGER.fullmatch(want):
        return False
    try:
        answer, output = Decimal(want.decode()), Decimal(got.decode())
        bound = max(Decimal(ABSOLUTE), Decimal(RELATIVE) * abs(answer))
        return answer - bound <= output <= answer + bound
    except decimal.DecimalException:
        return False


def pieces(text: bytes) -> List[bytes]:
    if IGNORE_CASE:
        text = text.lower()
    if MODE == "lines":
        return [line.rstrip(b" \t\r") for line in text.rstrip(b" \t\r\n").split(b"\n")]
    if MODE == "white-diff":
        return [b" ".join(line.split()) for line in text.rstrip().split(b"\n")]
    return re.split(rb"(\s+)", text) if SPACES else text.split()


def difference(answer: bytes, output: bytes) -> Optional[str]:
    for want, got in zip_longest(pieces(answer), pieces(output)):
        if want is None:
            return "the output is too long"
        if got is None:
            return "the output is too short"
        if want != got and not is_close(want, got):
            return f"expected {want[:80]!r}, got {got[:80]!r}"
    return None


def main() -> None:
    decimal.setcontext(decimal.Context(prec=20_000, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX))
    with open(sys.argv[2], "rb") as answer:
        found = difference(answer.read(), sys.stdin.buffer.read())
    if found is None:
        sys.exit(42)
    with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as message:
        print(found, file=message)
    sys.exit(43)


if __name__ == "__main__":
    main()
