# The smallest board with a complete odd king tour.
# Each square after the first is reached with an odd number of its neighbours already visited.
problem: tour
board: 7x9
piece: king
parity: odd
