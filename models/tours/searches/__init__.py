"""Tours found by a search of our own, or a part at a time."""
