"""Play the move that leaves the judge worst off."""

from game import after, moves, play_games, value

play_games(lambda board: min(moves(board), key=lambda cell: value(after(board, cell))))
