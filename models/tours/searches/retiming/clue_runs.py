"""Clues, for a search that knows moves and no steps.

Clues on consecutive steps become a run of required moves, and those on the first or last step
become ends. A tour with these is then rearranged until each run comes at its time.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tourwright.models.core.graph import Graph
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.moves import Move
from tourwright.models.tours.constraints.conditions import timing_truths
from tourwright.models.tours.geometry.numbering import ends_of
from tourwright.models.tours.searches.chance import Chance
from tourwright.models.tours.searches.retiming.retimer import Retimer

_START_WITHIN = 4  # moves of the first clue


@dataclass(frozen=True)
class ClueRuns:
    tour: Tour
    untimed: Tour  # with ends and required moves in place of the clues
    graph: Graph
    firsts: list[tuple[int, int]]  # the step, from 0, and the square at which each run begins
    chance: Chance

    @classmethod
    def of(cls, tour: Tour, graph: Graph, chance: Chance) -> "ClueRuns | None":
        if not tour.clues:
            return cls(tour, tour, graph, [], chance)
        at = {step - 1: graph.number(square) for step, square in tour.pins}
        if len(set(tour.pins)) != len(set(at.values())) or len(at) != len(set(at.values())):
            return None
        if max(at) >= tour.longest:
            return None
        links = [(at[step], at[step + 1]) for step in at if step + 1 in at]
        squares = {graph.number(square): square for _, square in tour.pins}
        if not all(graph.has_move(squares[a], squares[b]) for a, b in links):
            return None
        moves = [Move(squares[a], squares[b], is_directed=True) for a, b in links]
        last = at.get(tour.longest - 1)
        if last is not None and tour.end not in (None, squares[last]):
            return None
        ends = {
            "start": squares[at[0]] if 0 in at else None,
            "end": tour.end if last is None else squares[last],
        }
        required = [*(tour.required_moves), *moves]
        shortest = max(tour.lengths.start, max(at) + 1)
        missing = range(tour.missing.start, tour.board.size - shortest + 1)
        keys: dict[str, Any] = {"clues": (), "required_moves": required, **ends}
        firsts = [(step, square) for step, square in at.items() if step - 1 not in at]
        return cls(tour, replace(tour, missing=missing, **keys), graph, firsts, chance)

    def with_a_start(self) -> Tour:
        """`untimed`, from a random square of the colour that the first clue asks for."""
        tour = self.untimed
        if not self.firsts or tour.closed or tour.start or tour.end:
            return tour
        step, square = min(self.firsts)
        distances = self.graph.distances_from(square, up_to=min(step, _START_WITHIN))
        may_start = (distances < self.graph.size) & (distances > 0) & ((distances - step) % 2 == 0)
        may_start[np.concatenate(ends_of(self.graph, tour.required_moves))] = False
        starts = self.graph.squares[may_start]
        return replace(tour, start=self.chance.choice(starts)) if len(starts) else tour

    def timed(self, order: Ints, rounds: int) -> Iterator[Ints | None]:
        if not (self.firsts or self.tour.waypoints or timing_truths(self.tour)):
            return iter([order])
        return Retimer(self.untimed, self.graph, self.firsts, self.chance).retimed(order, rounds)
