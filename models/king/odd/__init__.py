"""Odd king tours with no stored block: guesses at large boards, and the ends of strips."""
