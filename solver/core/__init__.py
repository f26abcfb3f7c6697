"""From a problem to a checked result."""
