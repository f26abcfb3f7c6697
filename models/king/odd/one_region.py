"""One region of an odd tour, solved alone.

Squares visited later never change an earlier count. So a region needs to know only which of its
squares have an odd number of visited neighbours outside it, where to begin, and where to end.
"""

from collections.abc import Generator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from tourwright.models.core.attempts import SLICE
from tourwright.models.core.engine import Engine
from tourwright.models.core.formula import FALSE, TRUE, Formula
from tourwright.models.core.method import Options
from tourwright.models.king.block_search import options_for_a_part
from tourwright.models.king.lemmas import foursome_lemmas
from tourwright.models.problem.board import Board, Bools, Ints
from tourwright.models.problem.pieces import KING
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import AnyRule
from tourwright.models.tours.formulas.directed import route_with_its_rules
from tourwright.models.tours.formulas.order import encoding_of, order_of_visits
from tourwright.models.tours.formulas.rules.parity_clauses import visited_neighbours_have_parity
from tourwright.models.tours.formulas.variables.visit_order import VisitOrder

_EFFORT = 3 * SLICE


def neighbour_counts(flags: Bools) -> Ints:
    """For each square, how many of its eight neighbours are flagged."""
    rows, columns = flags.shape
    wide = np.pad(flags.astype(np.int8), 1)
    around = (wide[r : r + rows, c : c + columns] for r, c in product(range(3), repeat=2))
    return np.asarray(sum(around) - flags)


@dataclass(frozen=True)
class Region:
    """Arrays of one shape."""

    squares: Bools
    odd_outside: Bools
    entries: Bools
    exits: Bools
    begins_the_tour: bool
    missing: int = 0
    rules: tuple[AnyRule, ...] = ()

    @property
    def surplus(self) -> int:
        """Odd counts add up to the pairs completed, so a whole region needs this to be even."""
        pairs = int(neighbour_counts(self.squares)[self.squares].sum()) // 2
        odd_counts = int(self.squares.sum()) - self.begins_the_tour
        return pairs + int((self.odd_outside & self.squares).sum()) - odd_counts

    @property
    def finds_odd_at_last(self) -> Bools:
        """The squares that find an odd number when all the others have been visited."""
        found = neighbour_counts(self.squares) + self.odd_outside
        return np.asarray(self.squares & (found % 2 == 1))

    def with_middle_exits(self) -> "Region":
        corners = self.squares & (neighbour_counts(self.squares) <= 3)
        return replace(self, exits=self.exits & ~corners & (neighbour_counts(corners) == 0))


def state_region(formula: Formula, region: Region, options: Options) -> VisitOrder:
    holes = frozenset(map(tuple, np.argwhere(~region.squares).tolist()))
    missing = range(region.missing, region.missing + 1)
    board = Board(region.squares.shape, holes)
    tour = Tour(board, KING, missing, stated=region.rules, parity="odd")
    route = route_with_its_rules(formula, tour, options)
    order = order_of_visits(formula, route, options)
    odd_outside = np.where(region.odd_outside[region.squares], TRUE, FALSE)
    visited_neighbours_have_parity(formula, order, odd_outside)
    foursome_lemmas(formula, order, options)
    formula.add(-route.first[~region.entries[region.squares]])
    formula.add(-route.last[~region.exits[region.squares]])
    if region.missing == 1:  # leaving a square out changes the surplus by its own count, less one
        formula.add(-route.out[region.finds_odd_at_last[region.squares] == region.surplus % 2])
    return order


def solve_region(
    region: Region, options: Options, engine: Engine
) -> Generator[None, None, Ints | None]:
    formula, options = Formula(), options_for_a_part(options, is_first=False)
    order = state_region(formula, region, options)
    session = engine.session(encoding_of(formula, order, options))
    for _ in range(_EFFORT // SLICE):
        if (answer := session.solve(effort=SLICE)).status != "unknown":
            break
        yield
    return None if answer.squares is None else np.asarray(answer.squares)
