# The fewest moves through a maze. Holes block a sliding piece.
problem: path
piece: bishop
start: a1
end: g7
board: |
  . . . . . . .
  . . . # . . .
  . . . . # . .
  . # . # . . .
  . . . . . . .
  . . . . . # .
  . . . . . . .
