"""Closed complete odd tours, from stored blocks."""
