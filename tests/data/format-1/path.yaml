problem: path
board: 8^4
piece: [s-bishop, {leaper: [[1, 2]]}, {rider: [[1, 3]]}]
start: [0, 0, 0, 0]
end: [7, 3, 5, 1]
lengths: [[4, 2, 1], [1]]
