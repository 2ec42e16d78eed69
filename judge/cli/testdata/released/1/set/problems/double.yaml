limits: {time: 10s}
input:
  - n: 0..2
cases:
  - stdin: 0
    stdout: 0
