# The longest knight's path that never crosses itself.
problem: tour
board: 5x5
piece: knight
uncrossed: true
missing: fewest
