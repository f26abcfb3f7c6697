problem: tour
board: 3x4
piece: knight
wrap: [false, twisted]
missing: 2..4
