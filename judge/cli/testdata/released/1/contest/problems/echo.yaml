title: Echo
limits: {time: 20s}
cases:
  - {stdin: hello, stdout: hello}
