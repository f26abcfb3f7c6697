"""One end of a complete odd tour that is calm, which is to say not rapidly filling.

Squares are ordered only against those near them. That is a relaxation, and it keeps the proofs
short. docs/mathematics/rapid-filling.md says why each clause is sound.
"""

from itertools import product

import numpy as np

from tourwright.models.core.box import MoveGraph
from tourwright.models.core.formula import Formula
from tourwright.models.king.rectangles import king_tour
from tourwright.models.problem.board import Bools
from tourwright.models.tours.formulas.order import order_of_visits
from tourwright.models.tours.formulas.variables.route import Route, moves_pass_through
from tourwright.models.tours.formulas.variables.visit_order import VisitOrder

DEPTHS = {9: 15, 10: 16}  # by rows: a depth at which the end is refuted
RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_NEARBY = {"acyclicity": "lazy", "distance": "2"}  # and no cycle is ever cut


def cases(rows: int) -> list[tuple[int, bool]]:
    """Each `depth` and `is_whole` to refute, to cover `rows` x n for all n >= rows."""
    # With both sides even there is no complete odd tour.
    short = [(n, True) for n in range(rows, DEPTHS[rows] + 1) if rows % 2 or n % 2]
    return [*short, (DEPTHS[rows], False)]


def calm_end(rows: int, depth: int, is_whole: bool = False) -> Formula:
    """The first `depth` columns of any longer board, or with `is_whole` of `rows` x `depth`."""
    formula = Formula()
    state_calm_end(formula, rows, depth, is_whole)
    return formula


def state_calm_end(formula: Formula, rows: int, depth: int, is_whole: bool) -> VisitOrder:
    columns = depth if is_whole else depth + 1  # the margin owes no count and no move
    route = Route(formula, king_tour(rows, columns))
    row, column = route.graph.squares.T
    inner = column < depth
    moves_pass_through(formula, route, inner)
    order = order_of_visits(formula, route, _NEARBY)
    _arrivals_are_calm(formula, order, inner)
    # Some reflection of any tour begins in neither the upper nor the left half.
    formula.add(-route.first[(row < rows // 2) | (column < columns // 2)])
    return order


def _arrivals_are_calm(formula: Formula, order: VisitOrder, inner: Bools) -> None:
    """A clause against each set of visited neighbours that is even or fills rapidly."""
    graph = MoveGraph(order.route.tour.board, order.route.tour.piece)
    earlier = order.earlier(np.column_stack([graph.step(step) for step in RING]))[inner]
    for visited in product((False, True), repeat=len(RING)):
        if any(visited) and not is_calm(visited):
            formula.add_rows(np.where(visited, -earlier, earlier))


def is_calm(visited: tuple[bool, ...]) -> bool:
    """Whether a move that finds these squares of `RING` visited is odd and not rapidly filling."""
    pairs = sum(visited)
    foursomes = sum(visited[i - 2] and visited[i - 1] and visited[i] for i in (0, 2, 4, 6))
    return pairs % 2 == 1 and (foursomes == 0 or pairs == 2 * foursomes + 1)
