"""Short reasons why a tour must miss squares, or cannot exist."""
