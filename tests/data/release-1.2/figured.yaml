problem: tour
board: 3x3
piece: king
constraints:
  - sum(step[s] for s in rows[0]) == 15
  - before(a1, c3) and not joined(b2, b1)
