"""The independent checker. It knows the rules of the game and shares no code with a model."""

import tourwright.solver.checker.rules  # noqa: F401  (registers their checks)
