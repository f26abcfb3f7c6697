problem: bounce
board: [4, 7]
start: [1, 0]
direction: [1, -1]
