"""Proofs that no tour exists, which anyone can replay."""
