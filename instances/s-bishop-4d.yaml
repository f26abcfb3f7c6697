# Three moves, in one of four patterns of lengths, join any two squares in four dimensions.
problem: path
board: 8^4
piece: s-bishop
start: [0, 0, 0, 0]
end: [7, 3, 5, 1]
lengths: [[4, 2, 1], [4, 1, 3], [1, 2, 4], [3, 1, 4]]
