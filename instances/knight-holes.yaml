# A drawn board. A knight leaps over holes, and may not land on them.
problem: tour
piece: knight
closed: true
board: |
  # . . . . . . #
  . . . . . . . .
  . . . . . . . .
  . . . # # . . .
  . . . # # . . .
  . . . . . . . .
  . . . . . . . .
  # . . . . . . #
