"""Depth-first search: in Python for any rule, and compiled for rules on visited neighbours."""
