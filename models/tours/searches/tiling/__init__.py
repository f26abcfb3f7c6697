"""Tours of large boards, from copies of one tile."""
