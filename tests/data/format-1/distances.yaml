problem: distances
board: 4x4
wrap: [true, false]
piece: knight
