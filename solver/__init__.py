"""Everything that runs: reading, planning, solving, checking and showing."""
