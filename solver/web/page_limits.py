"""What the page takes on. The command line allows more."""

import math

from tourwright.models.problem.limits import Limit
from tourwright.models.problem.problems import Distances, Path, Problem

REQUEST_BYTES = Limit(256_000, "bytes in a request")
SECONDS = Limit(300, "seconds for a solve on this page")
SQUARES = Limit(250_000, "squares for a tour or bounce on this page")
SHEET_SQUARES = Limit(2_500, "squares for a sheet on this page")
AXES = Limit(2_000, "axes on this page")
SOLVES = Limit(2, "solves at once on this page")

ADVICE = "the command line allows more"
_LONGEST_CLICKABLE_SIDE = 50


def is_clickable(sides: tuple[int, ...]) -> bool:
    is_small = len(sides) <= 3 and max(sides) <= _LONGEST_CLICKABLE_SIDE
    return is_small and math.prod(sides) <= SHEET_SQUARES.most


def require_within_limits(problem: Problem) -> None:
    AXES.enforce(problem.board.dimension, ADVICE)
    if not isinstance(problem, Path | Distances) and problem.board.can_be_listed:
        SQUARES.enforce(problem.board.size, ADVICE)
