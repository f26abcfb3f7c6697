"""Relaxations that look at an odd king tour through windows, and so speak of boards of any size.

Inner squares keep every rule. Around them lies a margin, whose squares are ordered and may be
moved to, but owe no parity and no move; what lies beyond it is not stated at all. Any tour of a
board that has such windows gives a solution, so a refutation holds for all those boards.
"""

import numpy as np

from tourwright.models.formula import Formula
from tourwright.models.problem.board import Board, Bools
from tourwright.models.problem.kinds import Tour
from tourwright.models.problem.pieces import KING
from tourwright.models.tours.foursomes import Foursomes
from tourwright.models.tours.order_constraints import order_of_visits
from tourwright.models.tours.parity import visited_neighbours_have_parity
from tourwright.models.tours.route import Route, edges_follow_moves
from tourwright.models.tours.visit_order import VisitOrder

_ORDER = {"acyclicity": "all-pairs", "distance": "2"}


def _through_windows(
    formula: Formula, board: Board, inner: Bools, most_missing: int
) -> tuple[VisitOrder, Bools]:
    route = Route(formula, Tour(board, KING, range(most_missing + 1), parity="odd"))
    inner = inner[board.mask()]
    for moves, end in ((route.leaving, route.last), (route.entering, route.first)):
        choices = np.column_stack([moves, end, route.out])
        formula.at_most_one(choices)
        formula.add_rows(choices[inner])
        formula.at_most_one(end)
    edges_follow_moves(formula, route)
    formula.count_within(route.out, route.tour.missing)
    order = order_of_visits(formula, route, _ORDER)
    visited_neighbours_have_parity(formula, order, only=inner)
    return order, inner


def _at_both_ends(
    formula: Formula, rows: int, depth: int, most_missing: int
) -> tuple[VisitOrder, Bools]:
    """Valid for `rows` x n whenever n >= 2 depth + 2. A column of holes stands for the middle."""
    board = Board((rows, 2 * depth + 3), frozenset((row, depth + 1) for row in range(rows)))
    inner = np.ones(board.sides, dtype=bool)
    inner[:, depth:-depth] = False
    return _through_windows(formula, board, inner, most_missing)


def strip_ends(rows: int, depth: int, most_missing: int, edge_is_visited: bool = False) -> Formula:
    """The first and last `depth` columns of a tour that misses at most so many squares."""
    formula = Formula()
    order, _ = _at_both_ends(formula, rows, depth, most_missing)
    if edge_is_visited:
        route = order.route
        row, column = route.graph.squares.T
        on_edge = np.isin(row, (0, rows - 1)) | np.isin(column, (0, column.max()))
        formula.add(-route.out[on_edge])
    return formula


def _never_fills_rapidly(formula: Formula, order: VisitOrder, inner: Bools) -> None:
    formula.add(-Foursomes(formula, order).surplus_over(0, from_foursomes=1)[inner])


def calm_strip_ends(rows: int, depth: int) -> Formula:
    """The two ends of a complete tour that is not rapidly filling."""
    formula = Formula()
    _never_fills_rapidly(formula, *_at_both_ends(formula, rows, depth, 0))
    return formula


def calm_corner(depth: int) -> Formula:
    """A corner of a complete tour that is not rapidly filling, and does not begin or end there."""
    formula, inner = Formula(), np.pad(np.ones((depth, depth), dtype=bool), (0, 1))
    order, inner = _through_windows(formula, Board((depth + 1, depth + 1)), inner, 0)
    _never_fills_rapidly(formula, order, inner)
    formula.add(-order.route.first[inner])
    formula.add(-order.route.last[inner])
    return formula
