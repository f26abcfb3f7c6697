"""A complete tour as one directed cycle through every vertex, as the literature states it.

An open tour gets one more vertex, the hub, which follows its last square and precedes its first.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tourwright.models.core.encoding import Clauses
from tourwright.models.core.formula import FALSE, Formula
from tourwright.models.core.graph import components
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.formulas.variables.groups import grouped
from tourwright.models.tours.formulas.variables.move_variables import MoveVariables
from tourwright.models.tours.geometry.numbering import from_start_to_end


@dataclass(frozen=True)
class Arcs:
    """A directed graph, with a literal for each arc: the cycle takes it."""

    size: int
    origins: Ints
    targets: Ints
    taken: Ints
    root: int  # the vertex at position 0

    def onward(self) -> tuple[Ints, Ints, Ints]:
        """The origin, target and literal of each arc that does not close the cycle."""
        goes_on = self.targets != self.root
        return self.origins[goes_on], self.targets[goes_on], self.taken[goes_on]

    def closing(self) -> tuple[Ints, Ints]:
        """The origin and literal of each arc into the root."""
        closes = self.targets == self.root
        return self.origins[closes], self.taken[closes]

    def opening(self) -> tuple[Ints, Ints]:
        """The target and literal of each arc out of the root."""
        opens = self.origins == self.root
        return self.targets[opens], self.taken[opens]

    def cuts(self, true: Bools) -> Clauses:
        """If the arcs taken form several cycles: some arc leaves each."""
        made = true[self.taken]
        cycles = components(self.origins[made], self.targets[made], self.size)
        if not cycles.any():
            return []
        sources = cycles[self.origins]
        leaves = sources != cycles[self.targets]
        return [
            [FALSE, *self.taken[leaves & (sources == cycle)].tolist()]
            for cycle in range(cycles.max() + 1)
        ]


class Successors(MoveVariables):
    def __init__(self, formula: Formula, tour: Tour) -> None:
        super().__init__(formula, tour)
        graph, (origins, targets) = self.graph, self.graph.arcs
        self.moves = self.used_arcs = self._for_moves("move", graph.arcs)
        if tour.closed:
            root = self.named[0] if self.named else int(graph.degrees.argmin())
            self.arcs = Arcs(graph.size, origins, targets, self.moves, root)
            return
        self.first = self._for_squares("first", tour.start)
        self.last = self._for_squares("last", tour.end)
        firsts, lasts = np.flatnonzero(self.first != FALSE), np.flatnonzero(self.last != FALSE)
        hub = graph.size
        self.arcs = Arcs(
            graph.size + 1,
            np.concatenate([origins, np.full(len(firsts), hub), lasts]),
            np.concatenate([targets, firsts, np.full(len(lasts), hub)]),
            np.concatenate([self.moves, self.first[firsts], self.last[lasts]]),
            root=hub,
        )

    @cached_property
    def used_edges(self) -> Ints:  # type: ignore[override]
        low, high = self.graph.edges
        both_ways = np.column_stack([self.one_way(low, high), self.one_way(high, low)])
        return self._formula.any_of("joined", both_ways)

    def decode(self, true: Bools) -> Ints:
        arcs, made = self.arcs, true[self.arcs.taken]
        successor = dict(zip(arcs.origins[made].tolist(), arcs.targets[made].tolist(), strict=True))
        visited = [arcs.root]
        while successor[visited[-1]] != arcs.root:
            visited.append(successor[visited[-1]])
        order = np.array(visited if self.tour.closed else visited[1:])
        return from_start_to_end(self.graph, self.tour, order)

    def exclude(self, squares: Ints) -> Clauses:
        at = self.graph.numbers_of(squares)
        return [[FALSE, *(-self.one_way(at[:-1], at[1:])).tolist()]]


def each_vertex_is_entered_and_left_once(formula: Formula, arcs: Arcs) -> None:
    for ends in (arcs.origins, arcs.targets):
        for rows in grouped(ends, arcs.taken, arcs.size):
            formula.exactly_one(rows)


def no_move_is_made_both_ways(formula: Formula, successors: Successors) -> None:
    low, high = successors.graph.edges
    formula.add(-successors.one_way(low, high), -successors.one_way(high, low))


def end_leads_to_start(formula: Formula, successors: Successors) -> None:
    if successors.tour.closed and len(successors.named) == 2:
        start, end = np.array(successors.named)[:, None]
        formula.add(successors.one_way(end, start))


def root_is_left_for_its_lower_neighbour(formula: Formula, arcs: Arcs) -> None:
    """Of a cycle and its reverse, one is enough. The root's arcs come in ascending order."""
    (_, leaving), (_, entering) = arcs.opening(), arcs.closing()
    has_left = formula.variables("has_left", len(leaving))  # by this arc or an earlier one
    had_left = np.append(FALSE, has_left)[:-1]
    formula.add(-has_left, had_left, leaving)
    formula.add(-entering, had_left)
