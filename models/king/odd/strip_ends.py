"""Relaxations that see only the two ends of an odd king tour, and so speak of strips of any length.

Inner squares keep every rule. Beside them lies a margin, whose squares are ordered and may be
moved to, but owe no parity and no move; what lies beyond it is not stated at all. Any tour of a
long enough strip gives a solution, so a refutation holds for all of them.
"""

import numpy as np

from tourwright.models.core.formula import Formula
from tourwright.models.king.rectangles import is_plain_odd_tour, opened
from tourwright.models.problem.board import Board, Bools
from tourwright.models.problem.pieces import KING
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.formulas.order import order_of_visits
from tourwright.models.tours.formulas.rules.parity_clauses import visited_neighbours_have_parity
from tourwright.models.tours.formulas.variables.foursomes import Foursomes
from tourwright.models.tours.formulas.variables.route import Route, moves_pass_through
from tourwright.models.tours.formulas.variables.visit_order import VisitOrder

END_DEPTH = 5
SHORTEST_STRIP = 2 * END_DEPTH + 2
_ORDER = {"acyclicity": "all-pairs", "distance": "2"}


def _strip(formula: Formula, rows: int, depth: int, most_missing: int) -> tuple[VisitOrder, Bools]:
    """Valid for `rows` x n whenever n >= 2 depth + 2. A column of holes stands for the middle."""
    board = Board((rows, 2 * depth + 3), frozenset((row, depth + 1) for row in range(rows)))
    route = Route(formula, Tour(board, KING, range(most_missing + 1), parity="odd"))
    inner = np.abs(route.graph.squares[:, 1] - (depth + 1)) > 1
    moves_pass_through(formula, route, inner, route.out)
    formula.count_within(route.out, route.tour.missing)
    order = order_of_visits(formula, route, _ORDER)
    visited_neighbours_have_parity(formula, order, only=inner)
    return order, inner


def strip_ends(rows: int, depth: int, most_missing: int, edge_is_visited: bool = False) -> Formula:
    """The first and last `depth` columns of a tour that misses at most so many squares."""
    formula = Formula()
    order, _ = _strip(formula, rows, depth, most_missing)
    if edge_is_visited:
        route = order.route
        row, column = route.graph.squares.T
        on_edge = np.isin(row, (0, rows - 1)) | np.isin(column, (0, column.max()))
        formula.add(-route.out[on_edge])
    return formula


def calm_strip_ends(rows: int, depth: int) -> Formula:
    """The two ends of a complete tour that is not rapidly filling."""
    formula = Formula()
    order, inner = _strip(formula, rows, depth, 0)
    formula.add(-Foursomes(formula, order).surplus_over(0, from_foursomes=1)[inner])
    return formula


def ends_of_a_strip(tour: Tour) -> Formula | None:
    """For 3 or 4 rows, where the two ends are known to be enough."""
    rows, columns = min(tour.board.sides), max(tour.board.sides)
    most = tour.missing.stop - 1
    if not is_plain_odd_tour(opened(tour)) or columns < SHORTEST_STRIP:
        return None
    if (rows == 3 and most <= 2) or (rows == 4 and most == 0):
        return strip_ends(rows, END_DEPTH, most)
    if rows == 4 and most == 1 and columns % 2 == 0:
        # With both sides even, parity makes a single missing square an inner one.
        return strip_ends(rows, END_DEPTH, most, edge_is_visited=True)
    return None
