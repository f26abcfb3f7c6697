problem: tour
name: Every key of a tour
board: |
  1 . . .
  . . . .
  . . . .
holes: [[2, 3]]
wrap: false
piece: king
parity: odd
rapidly_filling: false
missing: fewest
closed: false
uncrossed: true
start: a3
clues: {2: b3}
