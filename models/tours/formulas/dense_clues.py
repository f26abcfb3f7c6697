"""`steps` for a puzzle with many clues, in a formula that is linear in the squares.

A place is a square at a step. Only those that lie on a walk between two clues have a variable.
Moves have none: a place needs one beside it at the next step, and one at the step before.
"""

from collections.abc import Iterator

import numpy as np

from tourwright.models.core.encoding import Clauses, SatEncoding
from tourwright.models.core.formula import TRUE, Formula, padded
from tourwright.models.core.geometries import graph_of
from tourwright.models.core.graph import NOWHERE
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.clues import Clues
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.moves import ForbiddenMoves
from tourwright.models.tours.formulas.variables.groups import grouped
from tourwright.models.tours.geometry.numbering import ends_of_walls

_STEPS_TO_A_CLUE = 3  # with more, variables for the moves pay for themselves
_WORTH_ANOTHER_ROUND = 0.01  # of the places were removed


def suits(tour: Tour) -> bool:
    is_plain = tour.has_only(*ENDS, Clues, ForbiddenMoves) and not tour.has_several_lengths
    is_dense = 3 <= tour.longest <= _STEPS_TO_A_CLUE * len(tour.clues)
    return is_plain and is_dense and tour.clues[-1][0] <= tour.longest


class Places:
    """In the order of their steps, which count from 0. A `way` is 1 forwards, and -1 backwards."""

    def __init__(self, formula: Formula, tour: Tour) -> None:
        self.tour, self.length = tour, tour.longest
        self.graph = graph = graph_of(tour.board, tour.piece)
        steps, squares = zip(*tour.pins, strict=True)
        self.pinned = np.unique(self._keys(np.array(steps) - 1, graph.numbers_of(squares)))
        origins, targets = ends_of_walls(graph, tour)
        self._near = {1: self._without(origins, targets), -1: self._without(targets, origins)}
        keys = np.sort(np.concatenate([self.pinned, *self._reached(formula)]))
        self.steps, self.squares = np.divmod(keys, graph.size)
        self.beside = {way: self._beside(keys, way) for way in self._near}
        while len(self.steps):
            self._keep(is_possible := self._possible())
            if (~is_possible).sum() <= _WORTH_ANOTHER_ROUND * len(is_possible):
                break

    def _keys(self, steps: Ints, squares: Ints) -> Ints:
        return np.asarray(steps.astype(np.int64) % self.length * self.graph.size + squares)

    def _without(self, origins: Ints, targets: Ints) -> Ints:
        """The table of neighbours without these moves."""
        table = self.graph.neighbours.copy()
        walls, slots = np.nonzero(table[origins] == targets[:, None])
        table[origins[walls], slots] = NOWHERE
        return table

    def _reached(self, formula: Formula) -> Iterator[Ints]:
        """Each other step's places, from the nearer clue."""
        pins, taken = np.divmod(self.pinned, self.graph.size)
        is_free = np.ones(self.graph.size + 1, dtype=bool)
        is_free[taken] = is_free[NOWHERE] = False
        outer = self.length * (1 if self.tour.closed else 3)  # if open, too far to be the nearer
        around, every = np.r_[pins[-1] - outer, pins, pins[0] + outer], np.arange(self.length)
        later = around.searchsorted(every)
        ways = np.where(every - around[later - 1] <= around[later] - every, 1, -1)
        ways[pins] = 0
        count = 0
        for way, near in self._near.items():
            keys = self.pinned
            while len(keys):
                steps, squares = np.divmod(keys, self.graph.size)
                goes_on = ~self.is_end(steps, way) & (ways[(steps + way) % self.length] == way)
                steps, onward = steps[goes_on] + way, near[squares[goes_on]]
                keys = np.unique(self._keys(steps[:, None], onward)[is_free[onward]])
                count += len(keys)
                formula.reserve(2 * count * near.shape[1])
                yield keys

    def is_end(self, steps: Ints, way: int) -> Bools:
        """Whether nothing follows in that direction."""
        return np.asarray((steps == (self.length - 1 if way > 0 else 0)) & (not self.tour.closed))

    def _beside(self, keys: Ints, way: int) -> Ints:
        table = self._near[way][self.squares]
        for column in table.T:
            wanted = self._keys(self.steps + way, column)
            at = keys.searchsorted(wanted).clip(max=len(keys) - 1)
            column[:] = np.where((keys[at] == wanted) & (column != NOWHERE), at, NOWHERE)
        table[self.is_end(self.steps, way)] = NOWHERE
        return table

    def _possible(self) -> Bools:
        """A place needs its neighbours, and gives way to the only one of its step or square."""
        is_possible = np.ones(len(self.steps), dtype=bool)
        for way, table in self.beside.items():
            is_possible &= (table != NOWHERE).any(axis=1) | self.is_end(self.steps, way)
        is_sure = self.are_sure()
        for groups in (self.steps, self.squares):
            is_possible &= np.bincount(groups, is_sure)[groups] == is_sure
        return is_possible

    def are_sure(self) -> Bools:
        is_alone = np.bincount(self.steps)[self.steps] == 1
        if self.tour.is_complete:
            is_alone |= np.bincount(self.squares)[self.squares] == 1
        return np.asarray(is_alone | np.isin(self._keys(self.steps, self.squares), self.pinned))

    def _keep(self, is_kept: Bools) -> None:
        numbers = np.full(len(is_kept) + 1, NOWHERE, dtype=np.int32)
        numbers[np.flatnonzero(is_kept)] = np.arange(is_kept.sum())
        self.steps, self.squares = self.steps[is_kept], self.squares[is_kept]
        self.beside = {way: numbers[table[is_kept]] for way, table in self.beside.items()}

    def find(self, steps: Ints, squares: Ints) -> Ints:
        keys = np.append(self._keys(self.steps, self.squares), -1)
        wanted = self._keys(steps, squares)
        at = keys[:-1].searchsorted(wanted)
        return np.where(keys[at] == wanted, at, NOWHERE)


def encode(tour: Tour, solver: str) -> SatEncoding:
    formula = Formula()
    places = Places(formula, tour)
    graph, steps, squares = places.graph, places.steps, places.squares
    at, is_open = np.full(len(steps), TRUE, dtype=np.int32), ~places.are_sure()
    at[is_open] = formula.variables(
        "at", is_open.sum(), graph.squares[squares[is_open]], steps[is_open]
    )
    with formula.family("steps"):
        for rows in grouped(steps, at, places.length):
            formula.exactly_one(rows)
        for rows in grouped(squares, at, graph.size):
            (formula.exactly_one if tour.is_complete else formula.at_most_one)(rows)
        for way, table in places.beside.items():
            formula.add_rows(np.column_stack([-at, padded(at)[table]])[~places.is_end(steps, way)])
    with formula.family(Clues.key):
        formula.add(padded(at)[places.find(*np.divmod(places.pinned, graph.size))])
    formula.choices = at[is_open]

    def decode(true: Bools) -> Ints:
        return graph.squares[squares[true[at]]]

    def exclude(tour_squares: Ints) -> Clauses:
        made = places.find(np.arange(places.length), graph.numbers_of(tour_squares))
        return [np.unique(-padded(at)[made]).tolist()]

    return SatEncoding(formula, decode, None, exclude, solver)
