"""Rules on steps, met by rearranging a tour that a guess has found without them."""
