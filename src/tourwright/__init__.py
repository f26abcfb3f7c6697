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
    from tourwright.models.formula import Formula
    from tourwright.models.graph import MoveGraph
    from tourwright.models.model import CpSatEncoding, Model, SatEncoding
    from tourwright.models.problem.errors import (
        InputError,
        InternalError,
        LimitError,
        OutputError,
        TourwrightError,
    )
    from tourwright.models.problem.kinds import Path, Tour
    from tourwright.models.registry import register
    from tourwright.solver.checking import Verdict, check, read_result
    from tourwright.solver.counting import count, tours
    from tourwright.solver.dispatch import list_models
    from tourwright.solver.exporting import decode, export
    from tourwright.solver.files.examples import examples
    from tourwright.solver.files.instance import load
    from tourwright.solver.proofs.replay import check_proof
    from tourwright.solver.result import Result
    from tourwright.solver.solving import solve
    from tourwright.solver.studies.claims import claims
    from tourwright.solver.studies.compare import compare
    from tourwright.solver.studies.regenerate import regenerate_blocks
    from tourwright.solver.studies.search import recall, search
    from tourwright.solver.studies.theorem import check_theorem
    from tourwright.solver.supervisor import Interrupted
    from tourwright.solver.views.pictures.saving import draw
    from tourwright.solver.web.serving import serve

__version__ = "1.0.0"

_HOMES = {
    "models.formula": "Formula",
    "models.graph": "MoveGraph",
    "models.model": "CpSatEncoding Model SatEncoding",
    "models.problem.errors": "InputError InternalError LimitError OutputError TourwrightError",
    "models.problem.kinds": "Path Tour",
    "models.registry": "register",
    "solver.checking": "Verdict check read_result",
    "solver.counting": "count tours",
    "solver.dispatch": "list_models",
    "solver.exporting": "decode export",
    "solver.files.examples": "examples",
    "solver.files.instance": "load",
    "solver.proofs.replay": "check_proof",
    "solver.result": "Result",
    "solver.solving": "solve",
    "solver.studies.claims": "claims",
    "solver.studies.compare": "compare",
    "solver.studies.regenerate": "regenerate_blocks",
    "solver.studies.search": "recall search",
    "solver.studies.theorem": "check_theorem",
    "solver.supervisor": "Interrupted",
    "solver.views.pictures.saving": "draw",
    "solver.web.serving": "serve",
}
__all__ = [
    "CpSatEncoding",
    "Formula",
    "InputError",
    "InternalError",
    "Interrupted",
    "LimitError",
    "Model",
    "MoveGraph",
    "OutputError",
    "Path",
    "Result",
    "SatEncoding",
    "Tour",
    "TourwrightError",
    "Verdict",
    "check",
    "check_proof",
    "check_theorem",
    "claims",
    "compare",
    "count",
    "decode",
    "draw",
    "examples",
    "export",
    "list_models",
    "load",
    "read_result",
    "recall",
    "regenerate_blocks",
    "register",
    "search",
    "serve",
    "solve",
    "tours",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"tourwright.{home}"), name)
        raise AttributeError(f"module 'tourwright' has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]
