limits: {time: 10s}
interactor: {program: interact.sh, protocol: kattis}
cases:
  - stdin: 5
