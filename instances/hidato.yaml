# A Hidato: number the squares 1 to 81 so that neighbours in the count touch. It has one solution.
problem: tour
piece: king
board: |
  21  .  .  . 25 26 27  .  .
   . 19 18 17  .  .  .  .  .
   .  .  .  .  9 10 11 12  .
   4  3  2  1  . 34 33  .  .
  39 38  .  . 44  .  .  . 49
   .  . 42  .  . 52 51  .  .
  57 56  .  .  .  .  .  .  .
   . 59  . 63  .  . 74 73  .
   .  . 81  . 77 76  .  . 71
