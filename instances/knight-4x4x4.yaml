# A closed knight's tour of a cube.
problem: tour
board: 4x4x4
piece: knight
closed: true
