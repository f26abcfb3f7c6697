# The chessboard: parity rules out a complete odd tour, and one square missing is enough.
problem: tour
board: 8x8
piece: king
parity: odd
missing: fewest
