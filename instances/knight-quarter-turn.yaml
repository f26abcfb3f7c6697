# A closed tour that looks the same after a quarter-turn.
problem: tour
board: 10x10
piece: knight
closed: true
symmetry: quarter-turn
