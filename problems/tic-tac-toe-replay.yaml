title: Tic-Tac-Toe Replay
limits:
  time: 1s
  memory: 256MiB

input:
  - m: 0..100
  - repeat: m
    lines:
      - {row: 0..9, column: 0..9}
validator: validate.py

solutions:
  - {program: referee.py, expect: AC}
  - {program: wrong/ninth-move-draw.cpp, expect: WA}
  - {program: wrong/no-anti-diagonal.js, expect: WA}
  - {program: wrong/overwrites-marks.rs, expect: WA}
  - {program: wrong/plays-after-the-end.java, expect: WA}
  - {program: wrong/refusal-loses-turn.c, expect: WA}
  - {program: wrong/zero-wraps-around.py, expect: WA}

cases:
  - name: sample
    sample: true
    stdin: |
      5
      1 1
      2 2
      1 2
      2 1
      3 3
    stdout: |
      XX.
      OO.
      ..X
      Unfinished

  - name: no-moves
    stdin: 0
    stdout: |
      ...
      ...
      ...
      Unfinished

  - name: own-cell-taken
    stdin: |
      4
      1 2
      3 1
      1 2
      2 3
    stdout: |
      .X.
      ..X
      O..
      Unfinished

  - name: other-cell-taken
    stdin: |
      3
      2 2
      2 2
      1 3
    stdout: |
      ..O
      .X.
      ...
      Unfinished

  - name: refused-twice
    stdin: |
      4
      2 1
      2 1
      2 1
      3 2
    stdout: |
      ...
      X..
      .O.
      Unfinished

  - name: row-zero
    stdin: |
      2
      0 2
      1 1
    stdout: |
      X..
      ...
      ...
      Unfinished

  # A referee who checks only the cell's index takes 2 0 for 1 3, and 1 4 for 2 1.
  - name: column-zero
    stdin: |
      2
      2 0
      1 1
    stdout: |
      X..
      ...
      ...
      Unfinished

  - name: column-four
    stdin: |
      2
      1 4
      3 3
    stdout: |
      ...
      ...
      ..X
      Unfinished

  - name: row-four
    stdin: |
      2
      4 1
      3 3
    stdout: |
      ...
      ...
      ..X
      Unfinished

  - name: only-refusals
    stdin: |
      2
      0 0
      9 9
    stdout: |
      ...
      ...
      ...
      Unfinished

  # X holds three cells that follow each other in reading order, but in two rows.
  - name: not-a-line
    stdin: |
      5
      1 2
      1 1
      1 3
      2 2
      2 1
    stdout: |
      OXX
      XO.
      ...
      Unfinished

  # If play went on, O would complete a line as well.
  - name: moves-after-the-end
    stdin: |
      7
      1 1
      2 1
      1 2
      2 2
      1 3
      2 3
      3 3
    stdout: |
      XXX
      OO.
      ...
      X wins

  - name: one-cell-left
    stdin: |
      8
      1 1
      1 2
      1 3
      2 2
      2 1
      2 3
      3 2
      3 1
    stdout: |
      XOX
      XOO
      OX.
      Unfinished

  - name: draw
    stdin: |
      9
      1 1
      1 2
      1 3
      2 2
      2 1
      2 3
      3 2
      3 1
      3 3
    stdout: |
      XOX
      XOO
      OXX
      Draw

  - name: move-after-a-draw
    stdin: |
      10
      2 2
      1 1
      1 3
      3 1
      2 1
      2 3
      1 2
      3 2
      3 3
      2 2
    stdout: |
      OXX
      XXO
      OOX
      Draw

  - name: eighth-move-win
    stdin: |
      8
      1 1
      1 2
      1 3
      2 2
      2 1
      3 1
      3 3
      3 2
    stdout: |
      XOX
      XO.
      OOX
      O wins

  - name: ninth-move-win
    stdin: |
      9
      1 1
      1 2
      1 3
      2 1
      2 2
      2 3
      3 2
      3 1
      3 3
    stdout: |
      XOX
      OXO
      OXX
      X wins

  - name: double-line
    stdin: |
      9
      1 2
      2 2
      1 3
      2 3
      2 1
      3 2
      3 1
      3 3
      1 1
    stdout: |
      XXX
      XOO
      XOO
      X wins

  # Each player wins on each of the eight lines.
  - {name: "x-line-{}", generate: "gen.py line X {1..8}"}
  - {name: "o-line-{}", generate: "gen.py line O {1..8}"}

  - {name: longest, generate: gen.py longest}
  - {name: "random-{}", generate: "gen.py random {1..8}"}
