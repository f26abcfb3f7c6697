# A Numbrix: as Hidato, without diagonal steps. It has one solution.
problem: tour
piece: wazir
board: |2
   .  .  . 10  .  .  .  .  .
   .  .  .  .  .  . 18  .  .
   .  .  . 26  .  .  .  . 31
   .  3  .  1  . 35  .  .  .
   .  .  .  .  .  . 49  .  .
   .  .  .  .  .  .  .  . 52
   .  .  .  .  .  .  .  . 73
  62  .  .  .  . 69  . 71  .
   .  . 81  .  .  . 77 76  .
