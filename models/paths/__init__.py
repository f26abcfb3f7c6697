"""Models of paths and of distance tables."""
