title: Board Validity
limits:
  time: 1s
  memory: 256MiB

input:
  - t: 1..19683
  - repeat: t
    lines:
      - repeat: 3
        lines:
          - row: {chars: ".XO", length: 3}
validator: validate.py

solutions:
  - {program: reachable.cpp, expect: AC}
  - {program: wrong/two-winners.rs, expect: WA, score: 84.62}
  - {program: wrong/no-anti-diagonal.c, expect: WA, score: 84.62}
  - {program: wrong/rejects-double-line.py, expect: WA, score: 84.62}
  - {program: wrong/rejects-empty-board.js, expect: WA, score: 84.62}
  - {program: wrong/counts-only.java, expect: WA, score: 53.85}
  - {program: slow/search-per-board.cpp, expect: TLE}

cases:
  - name: sample
    sample: true
    stdin: |
      3
      X.O
      .X.
      ...
      XXX
      OO.
      ...
      OO.
      .X.
      ...
    stdout: |
      VALID
      VALID
      INVALID

  - name: empty-board
    stdin: |
      1
      ...
      ...
      ...
    stdout: VALID

  - name: o-moves-first
    stdin: |
      1
      ...
      .O.
      ...
    stdout: INVALID

  - name: x-moves-twice
    stdin: |
      1
      X..
      ...
      ..X
    stdout: INVALID

  - name: x-wins
    stdin: |
      1
      XO.
      XO.
      X..
    stdout: VALID

  - name: o-wins
    stdin: |
      1
      XX.
      OOO
      X..
    stdout: VALID

  - name: o-moves-after-x-won
    stdin: |
      1
      XXX
      OO.
      O..
    stdout: INVALID

  - name: x-moves-after-o-won
    stdin: |
      1
      XX.
      OOO
      XX.
    stdout: INVALID

  # Once with equal numbers of marks, and once with X ahead.
  - name: two-winners
    stdin: |
      2
      XXX
      OOO
      ...
      XO.
      XO.
      XOX
    stdout: |
      INVALID
      INVALID

  # In the next two, O has moved after X completed a diagonal.
  - name: diagonal
    stdin: |
      1
      XO.
      OX.
      O.X
    stdout: INVALID

  - name: anti-diagonal
    stdin: |
      1
      O.X
      OX.
      XO.
    stdout: INVALID

  # The last move, in the corner, completed a row and a column.
  - name: double-line
    stdin: |
      1
      XXX
      XOO
      XOO
    stdout: VALID

  - name: draw
    stdin: |
      1
      XOX
      XOO
      OXX
    stdout: VALID

  - {name: all-boards, generate: gen.py all}
