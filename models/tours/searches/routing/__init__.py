"""Tours through many clues or waypoints, as one path for each leg between two of them."""
