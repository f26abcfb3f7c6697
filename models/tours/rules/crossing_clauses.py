"""Uncrossed tours: no two moves meet, except at a square that both end on."""

import numpy as np

from tourwright.models.core.formula import Formula
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.rules.figure import Uncrossed
from tourwright.models.tours.stating import clauses_of
from tourwright.models.tours.variables.made import Made


def _turn(a: Ints, b: Ints, c: Ints) -> Ints:
    """Positive, zero or negative as c lies left of, on or right of the line from a to b."""
    return np.asarray(np.sign(((b - a) * (c - a)[..., ::-1]) @ np.array([1, -1])))


def _passes_over(a: Ints, b: Ints, square: Ints) -> Bools:
    return np.asarray((_turn(a, b, square) == 0) & (((square - a) * (square - b)).sum(-1) < 0))


def meets(a: Ints, b: Ints, c: Ints, d: Ints) -> Bools:
    """Whether the move from a to b crosses, touches or overlaps each move from c to d."""
    crosses = (_turn(a, b, c) * _turn(a, b, d) < 0) & (_turn(c, d, a) * _turn(c, d, b) < 0)
    touches = _passes_over(a, b, c) | _passes_over(a, b, d)
    return np.asarray(crosses | touches | _passes_over(c, d, a) | _passes_over(c, d, b))


@clauses_of(Uncrossed)
def moves_do_not_cross(formula: Formula, rule: Uncrossed, made: Made) -> None:
    graph, used = made.graph, made.used_edges
    low, high = (graph.squares[ends] for ends in graph.edges)
    for edge, (a, b) in enumerate(zip(low, high, strict=True)):
        # Edges are sorted by their upper row, and one that begins below this one cannot meet it.
        others = slice(edge + 1, int(np.searchsorted(low[:, 0], b[0], side="right")))
        formula.add(-used[edge], -used[others][meets(a, b, low[others], high[others])])
