# How many pairs of squares of 8^3 are one, two and three moves apart.
problem: distances
board: 8^3
piece: s-bishop
