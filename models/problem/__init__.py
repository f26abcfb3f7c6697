"""Boards, pieces and the four problems, as plain data."""
