title: Wounded Queens
limits:
  time: 1s
  memory: 256MiB

input:
  - n: 1..10
validator: validate.py

solutions:
  - {program: dp.py, expect: AC}
  - {program: wrong/full-queens.cpp, expect: WA, score: 40}
  - {program: wrong/three-rows-back.rs, expect: WA, score: 40}
  - {program: wrong/one-row-back.c, expect: WA, score: 0}
  - {program: wrong/one-diagonal.java, expect: WA, score: 0}
  - {program: slow/permutations.py, expect: TLE, groups: {small: AC}}

groups:
  - {name: small, points: 40, where: {n: 1..5}}
  - {name: large, points: 60, scoring: each, needs: [small], where: {n: 6..10}}

# There are only ten inputs, and each is a case.
cases:
  - {name: "n{}", group: small, generate: "gen.py {1..3}"}
  - {name: n4, sample: true, group: small, stdin: 4, stdout: 2}
  - {name: n5, group: small, generate: gen.py 5}
  - {name: "n{}", group: large, generate: "gen.py {6..10}"}
