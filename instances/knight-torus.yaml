# A 4x5 board has no closed knight's tour until its edges are joined.
problem: tour
board: 4x5
wrap: true
piece: knight
closed: true
