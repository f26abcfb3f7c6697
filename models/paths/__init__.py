"""Models of paths, distance tables and bounces."""
