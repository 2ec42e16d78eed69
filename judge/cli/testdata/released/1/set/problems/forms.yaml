checker: {spaces: true, tolerance: 1e-6}
input:
  - n: 2..3
  - a: {count: n, each: -1e9..1e9}
  - repeat: n - 1
    lines:
      - {u: 1..n - 1, v: u + 1..n}
  - {row: {chars: "XO.", length: 1..3}, mode: {one_of: [add, remove]}, p: {real: 0..1, decimals: 6}}
cases:
  - stdin: |
      2
      -5 5
      1 2
      XO add 0.5
    stdout: 010
