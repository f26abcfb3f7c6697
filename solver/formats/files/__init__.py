"""Bytes to text, and outputs that are whole and replace no input."""
