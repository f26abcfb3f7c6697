problem: tour
board: 2x3
piece: king
minimise: step[a1] + step[c1] - 20
