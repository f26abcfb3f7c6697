"""All that holds only for parity tours of the king: lemmas, guesses, blocks and strips."""
