# The longest even tour. From the third square on, the visited neighbours are even in number.
problem: tour
board: 5x5
piece: king
parity: even
missing: fewest
