"""The SAT and CP-SAT solvers."""
