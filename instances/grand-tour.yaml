# A Grand Tour puzzle: one closed tour makes all of these moves
problem: tour
board: 8x8
piece: wazir
closed: true
required_moves: [
  [a2, a3], [a4, a5], [b1, c1], [b4, c4], [c2, d2], [c6, c7], [c7, d7],
  [d2, e2], [d4, d5], [e1, f1], [e6, e7], [e6, f6], [e8, f8], [f1, g1],
  [f4, g4], [f7, g7], [g5, g6], [h4, h5], [h6, h7],
]
