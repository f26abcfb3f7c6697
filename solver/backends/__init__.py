"""The SAT and CP-SAT solvers, and the processes that keep them to a time limit."""
