# A complete odd tour of a large board, built at once from stored blocks.
problem: tour
board: 101x100
piece: king
parity: odd
