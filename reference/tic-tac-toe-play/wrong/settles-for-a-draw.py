"""Wrong: it never loses, but takes the first safe move even where it could win."""

from game import after, moves, play_games, value

play_games(lambda board: next(cell for cell in moves(board) if value(after(board, cell)) <= 0))
