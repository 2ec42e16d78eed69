limits: {time: 10s}
io: {input: pick.in, output: pick.out}
binary: true
checker: {program: check.sh, protocol: testlib, points: percent}
solutions:
  - {program: half, main: start.sh, expect: PC, score: 37.5}
cases:
  - {name: first, checker_args: "50"}
  - {name: second, stdin: b, stdout: b, checker_args: ["25"]}
