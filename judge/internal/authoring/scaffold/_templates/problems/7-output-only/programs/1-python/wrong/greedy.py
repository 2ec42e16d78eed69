"""Always takes the largest square that fits, which may leave a rest that needs many."""

from math import isqrt

rest = int(input())
while rest > 0:
    root = isqrt(rest)
    print(root)
    rest -= root * root
