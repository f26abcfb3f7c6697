"""Which methods work on a problem, and the one loop that runs them."""
