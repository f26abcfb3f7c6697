# No complete odd tour: the smallest case that the literature left open.
problem: tour
board: 7x7
piece: king
parity: odd
