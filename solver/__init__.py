"""Everything that runs: reading, dispatching, solving, checking and showing."""
