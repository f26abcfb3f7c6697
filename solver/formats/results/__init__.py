"""Results and formulas as files."""
