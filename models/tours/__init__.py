"""Models of tours, and the families of constraints that they share."""
