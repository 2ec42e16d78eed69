title: Two Numbers
limits: {time: 20s}
groups:
  - {name: positive, points: 40}
  - {name: negative, points: 60}
cases:
  - {name: shown, sample: true, stdin: 1 1, stdout: 2}
  - {name: up, group: positive, stdin: 1 2, stdout: 3}
  - {name: down, group: negative, stdin: -5 1, stdout: -4}
