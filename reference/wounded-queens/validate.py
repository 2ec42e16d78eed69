"""Accept one line with n, from 1 to 10."""

import re
import sys

if not re.fullmatch(rb"([1-9]|10)\n", sys.stdin.buffer.read()):
    sys.exit("the input must be one line with n, from 1 to 10")
