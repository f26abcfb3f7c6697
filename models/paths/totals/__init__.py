"""Long paths: count the moves of each shape, which gives a bound, and then order them."""
