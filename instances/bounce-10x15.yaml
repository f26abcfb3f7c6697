# A bouncing bishop that covers its colour, since 9 and 14 have no common factor.
problem: bounce
board: 10x15
