"""Odd king tours of large boards, from small blocks that are widened and stacked."""
