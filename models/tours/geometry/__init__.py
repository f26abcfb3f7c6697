"""What the methods work out from the graph of moves, with no solver."""
