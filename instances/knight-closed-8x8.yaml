# The classic: a closed knight's tour of the chessboard.
problem: tour
board: 8x8
piece: knight
closed: true
