"""Odd king tours, sought from the last square to the first by a beam search."""
