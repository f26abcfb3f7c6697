"""Boards, pieces, rules, objectives and the four problems, as plain data."""
