"""Child processes and pools: all that depends on the operating system."""
