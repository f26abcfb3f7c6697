"""The king on a plain rectangle, and the counting arguments that hold only there."""

from collections.abc import Iterator

from tourwright.models.problem.board import Board
from tourwright.models.problem.pieces import KING
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.ends import Closed
from tourwright.models.problem.rules.parity import OddOrEven, Parity
from tourwright.models.tours.bounds.obstacles import Bound
from tourwright.models.tours.bounds.reasons import parity_reason
from tourwright.models.tours.bounds.tolls import even_tolls


def king_tour(rows: int, columns: int, missing: int | None = 0, parity: OddOrEven = "odd") -> Tour:
    """With `missing` None, the fewest is wanted."""
    tour = Tour(Board((rows, columns)), KING, range(rows * columns), fewest=True, parity=parity)
    return tour if missing is None else tour.missing_exactly(missing)


def closed_tour(rows: int, columns: int) -> Tour:
    return Tour(Board((rows, columns)), KING, parity="odd", closed=True)


def opened(tour: Tour) -> Tour:
    return tour.with_only(lambda rule: type(rule) is not Closed)


def is_king_on_rectangle(tour: Tour) -> bool:
    return tour.piece.is_king and tour.board.is_rectangle


def is_plain_odd_tour(tour: Tour) -> bool:
    is_odd = tour.parity == "odd" and tour.has_only(Parity)
    return is_odd and is_king_on_rectangle(tour) and tour.longest > 0


def king_bounds(tour: Tour) -> Iterator[Bound]:
    """Valid for a king on a plain rectangle, whatever other rules the tour has."""
    m, n = tour.board.sides
    if tour.closed and min(m, n) == 1:
        yield Bound(m * n, "on one row the king cannot come back without repeating a square")
    if tour.parity == "odd" and m % 2 == n % 2 == 0:
        pairs = 4 * m * n - 3 * m - 3 * n + 2
        yield Bound(1, parity_reason(pairs, m * n))
    if tour.parity == "odd" and min(m, n) == 2 and (length := max(m, n)) > 2:
        yield Bound(
            length - 2,
            "on two rows an odd tour enters a new column only from one half visited, so it runs"
            " straight until it turns back, and is stuck two moves later: it has at most"
            f" {length + 2:,} squares",
        )
    if tour.parity == "even":
        yield from even_tolls(tour, 2 * m * n - m - n)
