"""The formulas that proofs refute, by name. The instance alone determines each.

A name stands for one set of clauses for ever: `tests/test_proofs.py` pins their fingerprints. To
change a family that these use, first give the old names their own copy of it.
"""

from collections.abc import Callable

from tourwright.models.formula import Formula
from tourwright.models.problem.kinds import Tour
from tourwright.models.tours.blocks.layouts import is_plain_odd_tour
from tourwright.models.tours.order_constraints import constraints
from tourwright.models.tours.strip_ends import strip_ends

END_DEPTH = 5
SHORTEST_STRIP = 2 * END_DEPTH + 2

_ORDER_1 = {
    "acyclicity": "all-pairs",
    "distance": "1",
    "symmetry-breaking": "on",
    "parity-sums": "on",
    "foursomes": "off",
    "lemma": "off",
    "count-t": "off",
}


def whole_board(tour: Tour) -> Formula:
    formula = Formula()
    constraints(formula, tour, _ORDER_1)
    return formula


def ends_of_a_strip(tour: Tour) -> Formula | None:
    """For 3 or 4 rows, where the two ends are known to be enough."""
    rows, columns = min(tour.board.sides), max(tour.board.sides)
    most = tour.missing.stop - 1
    if not is_plain_odd_tour(tour) or columns < SHORTEST_STRIP:
        return None
    if (rows == 3 and most <= 2) or (rows == 4 and most == 0):
        return strip_ends(rows, END_DEPTH, most)
    if rows == 4 and most == 1 and columns % 2 == 0:
        # With both sides even, parity makes a single missing square an inner one.
        return strip_ends(rows, END_DEPTH, most, edge_is_visited=True)
    return None


# New proofs use the first that applies.
PROOF_ENCODINGS: dict[str, Callable[[Tour], Formula | None]] = {
    "strip-ends-1": ends_of_a_strip,
    "order-1": whole_board,
}
OPTIONS = {"strip-ends-1": {"depth": str(END_DEPTH)}, "order-1": _ORDER_1}
