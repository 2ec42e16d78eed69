title: Wounded Queens
limits:
  time: 1s
  memory: 256MiB

groups:
  - {name: small, points: 40}
  - {name: large, points: 60, scoring: each, needs: [small]}

# There are only ten inputs, and each is a case.
cases:
  - {files: "n[1-3]", group: small}
  - {name: n4, sample: true, group: small, stdin: 4, stdout: 2}
  - {files: n5, group: small}
  - {files: "n[6-9]", group: large}
  - {files: n10, group: large}
