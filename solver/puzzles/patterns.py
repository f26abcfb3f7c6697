"""Symmetric patterns for a puzzle's clues, as they lie on the page."""

import cmath
from collections.abc import Callable

import numpy as np

from tourwright.models.problem.board import Board, Square, as_square
from tourwright.models.problem.errors import InputError
from tourwright.solver.formats.files.text import quoted


def _turn(order: int) -> Callable[[complex], list[complex]]:
    return lambda at: [at * cmath.rect(1, cmath.tau * turns / order) for turns in range(order)]


# Each takes a point, from the board's centre, to all its images.
PATTERNS: dict[str, Callable[[complex], list[complex]]] = {
    "half-turn": _turn(2),
    "third-turn": _turn(3),
    "quarter-turn": _turn(4),
    "sixth-turn": _turn(6),
    "mirror": lambda at: [at, -at.conjugate()],
    "two-mirrors": lambda at: [at, -at.conjugate(), at.conjugate(), -at],
}


def orbits_of(board: Board, pattern: str) -> dict[Square, frozenset[Square]]:
    """For each square, those that have a clue if it has one."""
    if pattern not in PATTERNS:
        raise InputError(
            f"the pattern is one of {', '.join(PATTERNS)}; found {quoted(str(pattern))}"
        )
    if not board.has_coordinates or board.dimension != 2:
        raise InputError("a pattern needs a board of two dimensions")
    squares = np.argwhere(board.mask())
    points = board.tiling.centres(squares) @ [1, 1j]
    points = (points - points.mean()).tolist()
    square_at = dict(zip(map(_rounded, points), map(as_square, squares), strict=True))
    try:
        return {
            square_at[_rounded(at)]: frozenset(
                square_at[_rounded(image)] for image in PATTERNS[pattern](at)
            )
            for at in points
        }
    except KeyError:
        cause = f"{board.in_words}{', with its holes,' if board.inner_holes else ''} has no such"
        raise InputError(f"the pattern {pattern} does not fit: {cause} symmetry") from None


def _rounded(at: complex) -> tuple[float, float]:
    return round(at.real + 1e-7, 3), round(at.imag + 1e-7, 3)
