title: Tic-Tac-Toe Play
limits:
  time: 1s
  memory: 256MiB

interactor: interact.go
input:
  - {carelessness: 0..100, seed: 0..999999999}
  - t: 1..1000
  - repeat: t
    lines:
      - {mark: {one_of: [X, O]}, board: {chars: ".XO", length: 9}}
# It holds each game to a position that can arise, and that the solution need not lose.
validator: validate.py

solutions:
  - {program: minimax.py, expect: AC}
  - {program: wrong/first-free-cell.c, expect: WA, score: 0}
  - {program: wrong/settles-for-a-draw.py, expect: WA, groups: {perfect: WA, careless: WA}}
  - {program: wrong/always-the-centre.js, expect: WA, score: 0}
  - {program: slow/never-flushes.c, expect: TLE, score: 0}

groups:
  - {name: perfect, points: 50}
  - {name: careless, points: 50}

# An input is for the interactor alone: its share of random moves, a seed, and the games.
cases:
  - {name: empty-board, group: perfect, generate: gen.py empty 0}
  - {name: openings, group: perfect, generate: gen.py openings 0}
  - {name: empty-board-careless, group: careless, generate: gen.py empty 50}
  - {name: openings-careless, group: careless, generate: gen.py openings 30}
  - {name: one-game, group: perfect, stdin: "0 0\n1\nO X...O...X"}
  - {name: most-games, group: careless, generate: gen.py most 100}
