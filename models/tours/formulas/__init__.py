"""Tours stated whole to a solver, a file for each way."""

import tourwright.models.tours.formulas.rules  # noqa: F401  (registers their clauses)
