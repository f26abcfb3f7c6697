"""What is asked, and how it is stated to a solver."""
