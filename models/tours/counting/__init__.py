"""Counting tours."""
