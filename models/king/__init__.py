"""What holds only for the king's parity tours: lemmas, blocks and the guesses at large boards."""
