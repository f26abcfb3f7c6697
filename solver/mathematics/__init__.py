"""The theorem on odd king tours, and the published claims."""
