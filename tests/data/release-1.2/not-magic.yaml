problem: tour
board: 2x3
piece: wazir
constraints:
  - step[a1] + step[b1] == 4
