"""What every model is made of: formulas, graphs of moves, and the solvers as it sees them."""
