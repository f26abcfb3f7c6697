"""One region of an odd tour, solved alone.

Squares visited later never change an earlier count. So a region needs to know only which of its
squares have an odd number of visited neighbours outside it, where to begin, and where to end.
"""

from collections import defaultdict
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
_TURNS = list(product((False, True), (1, -1), (1, -1)))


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
    tour = Tour(
        Board(region.squares.shape, holes), KING, missing, stated=region.rules, parity="odd"
    )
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


class Memory:
    """What is known of regions, up to turns and reflections, so that equal ones are solved once."""

    def __init__(self) -> None:
        self._tours = defaultdict[object, list[Ints]](list)  # as grids of steps, from 1
        self._failures = defaultdict[object, list[tuple[Bools, Bools]]](list)

    def recall(self, region: Region) -> Ints | None:
        for steps in self._tours[_key(region)]:
            if region.entries[steps == 1] and region.exits[steps == steps.max()]:
                return np.asarray(np.argwhere(steps)[steps[steps > 0].argsort()])
        return None

    def has_failed(self, region: Region) -> bool:
        return any(
            (region.entries <= entries).all() and (region.exits <= exits).all()
            for entries, exits in self._failures[_key(region)]
        )

    def learn(self, region: Region, squares: Ints | None) -> None:
        steps = np.zeros(region.squares.shape, dtype=int)
        if squares is not None:
            steps[tuple(squares.T)] = np.arange(1, len(squares) + 1)
        grids = (region.squares, region.odd_outside, region.entries, region.exits, steps)
        for transposed, down, right in _TURNS[:1] if region.rules else _TURNS:
            shape, odd, entries, exits, turned = (
                (grid.T if transposed else grid)[::down, ::right] for grid in grids
            )
            key = _key(replace(region, squares=shape, odd_outside=odd))
            if squares is None:
                self._failures[key].append((entries, exits))
            else:
                self._tours[key].append(turned.astype(int))


def _key(region: Region) -> object:
    odd = region.odd_outside & region.squares
    grids = region.squares.shape, region.squares.tobytes(), odd.tobytes()
    return grids, region.begins_the_tour, region.missing, region.rules
