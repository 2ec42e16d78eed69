format: 1
title: Sum of two
limits:
  time: 10s
  memory: 128MiB
  output: 1MiB
  languages: {python: {time: 20s}}
  jury: {time: 30s, memory: 1GiB, output: 16MiB}
checker: {mode: tokens, ignore_case: true, absolute: 0.001, relative: 1e-9, exact_integers: true}
validator:
  - validate.sh
  - {program: bounds.sh, protocol: kattis, args: "1000"}
input:
  - {a: 0..1000, b: 0..a}
reference: solution.sh
solutions:
  - solution.sh
  - {program: wrong/digit.sh, language: shell, expect: [WA, RE], score: 40, groups: {small: AC}}
groups:
  - {name: small, points: 40, where: {a: 0..4}}
  - {name: large, points: 60, scoring: each, needs: [small]}
cases:
  - {name: example, sample: true, stdin: 2 1, stdout: 3}
  - {name: zeros, group: small, stdin: 0 0, checker: exact, limits: {time: 15s, memory: 64MiB, output: 4KiB}}
  - {files: "hand-*", group: small}
  - {name: "big{}", group: large, generate: "gen.sh {999..1000}"}
  - {name: "r{}", group: large, random: {count: 2, seed: 7, size: mixed, where: {a: 500..900}}}
