"""Paths and tours of chess-like pieces, found or refuted by constraint solvers.

The names in `__all__` are the public API; the modules below this one are not. Each is imported
when first used, so that the command line starts quickly.

>>> import tourwright
>>> result = tourwright.solve({"problem": "bounce", "board": "3x3"})
>>> result.status, result.squares
('feasible', [[0, 0], [1, 1], [2, 2]])
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tourwright.models.problem.errors import (
        InputError,
        InternalError,
        LimitError,
        OutputError,
        TourwrightError,
    )
    from tourwright.solver.checking import Verdict, check
    from tourwright.solver.dispatch import list_models
    from tourwright.solver.files.examples import examples
    from tourwright.solver.files.instance import load
    from tourwright.solver.result import Result
    from tourwright.solver.solving import solve
    from tourwright.solver.supervisor import Interrupted

__version__ = "1.0.0"

_HOMES = {
    "models.problem.errors": "InputError InternalError LimitError OutputError TourwrightError",
    "solver.checking": "Verdict check",
    "solver.dispatch": "list_models",
    "solver.files.examples": "examples",
    "solver.files.instance": "load",
    "solver.result": "Result",
    "solver.solving": "solve",
    "solver.supervisor": "Interrupted",
}
__all__ = [
    "InputError",
    "InternalError",
    "Interrupted",
    "LimitError",
    "OutputError",
    "Result",
    "TourwrightError",
    "Verdict",
    "check",
    "examples",
    "list_models",
    "load",
    "solve",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"tourwright.{home}"), name)
        raise AttributeError(f"module 'tourwright' has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]
