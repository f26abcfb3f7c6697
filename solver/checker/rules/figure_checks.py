"""The figure that a tour's moves draw."""

import math
from collections.abc import Iterator

import numpy as np

from tourwright.models.problem.board import Ints
from tourwright.models.problem.rules.figure import Symmetric, Uncrossed
from tourwright.solver.checker.faults import Fault, first_true
from tourwright.solver.checker.measures import side
from tourwright.solver.checker.walk import Walk, check_of


@check_of(Symmetric)
def is_symmetric(rule: Symmetric, walk: Walk) -> Iterator[Fault]:
    def undirected(squares: Ints) -> Ints:
        cells = np.ravel_multi_index(tuple(squares.T), walk.board.sides)
        low, high = np.minimum(cells[:-1], cells[1:]), np.maximum(cells[:-1], cells[1:])
        return np.asarray(low * math.prod(walk.board.sides) + high)

    made, images = undirected(walk.track), undirected(rule.turned(walk.board, walk.track))
    if (index := first_true(~np.isin(images, made))) is not None:
        cause = f"has no image in the tour under a {rule.value}"
        yield Fault(None, rule.key, walk.fault(index + 1, rule, cause).message)


@check_of(Uncrossed)
def is_uncrossed(rule: Uncrossed, walk: Walk) -> Iterator[Fault]:
    def strictly_inside(p: Ints, q: Ints, x: Ints) -> Ints:
        return np.asarray((side(p, q, x) == 0) & (((p - x) * (q - x)).sum(axis=-1) < 0))

    track = walk.track
    for move in range(2, len(track)):
        p, q, a, b = track[move - 1], track[move], track[: move - 1], track[1:move]
        crosses = (side(p, q, a) * side(p, q, b) < 0) & (side(a, b, p) * side(a, b, q) < 0)
        touches = strictly_inside(p, q, a) | strictly_inside(p, q, b) | strictly_inside(a, b, q)
        if (other := first_true(crosses | touches)) is not None:
            yield walk.fault(move, rule, f"crosses or touches move {other + 1}")
            return
