"""The reference solution."""

from math import isqrt

n = int(input())
fewest: list[list[int]] = [[]]
for total in range(1, n + 1):
    root = min(range(1, isqrt(total) + 1), key=lambda last: len(fewest[total - last * last]))
    fewest.append([*fewest[total - root * root], root])
print(*fewest[n])
