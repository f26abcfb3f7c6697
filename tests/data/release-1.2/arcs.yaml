problem: tour
missing: fewest
board:
  arcs: [[a, b], [b, c], [c, a], [c, d], [e, d]]
