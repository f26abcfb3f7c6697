# A bounce too long to list. Its facts come by arithmetic.
problem: bounce
board: 1000000000x999999999
