"""Clues, for a search that knows moves and no steps.

Clues on consecutive steps become a run of required moves, and those on the first or last step
become ends. A tour with these is then rearranged until each run comes at its time.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tourwright.models.core.graph import Graph
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.moves import Move
from tourwright.models.tours.constraints.conditions import timing_truths
from tourwright.models.tours.geometry.numbering import ends_of
from tourwright.models.tours.searches.tiling.links import Chance
from tourwright.models.tours.searches.tiling.retiming import Retimer

_START_WITHIN = 4  # moves of the first clue


@dataclass(frozen=True)
class Itinerary:
    tour: Tour
    untimed: Tour  # with ends and required moves in place of the clues
    graph: Graph
    runs: list[tuple[int, int]]  # the step, from 0, and the square at which each begins
    chance: Chance

    @classmethod
    def of(cls, tour: Tour, graph: Graph, chance: Chance) -> "Itinerary | None":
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
        lengths = range(max(tour.lengths.start, max(at) + 1), tour.lengths.stop)
        missing = range(tour.missing.start, tour.board.size - lengths.start + 1)
        keys: dict[str, Any] = {"clues": (), "required_moves": required, **ends}
        runs = [(step, square) for step, square in at.items() if step - 1 not in at]
        return cls(tour, replace(tour, missing=missing, **keys), graph, runs, chance)

    @property
    def to_weave(self) -> Tour:
        """If the piece changes colour with each move, the clues say on which the tour starts."""
        tour = self.untimed
        if not self.runs or tour.closed or tour.start or tour.end:
            return tour
        step, square = min(self.runs)
        distances = self.graph.distances_from(square, up_to=min(step, _START_WITHIN))
        may_start = (distances < self.graph.size) & (distances > 0) & ((distances - step) % 2 == 0)
        may_start[np.concatenate(ends_of(self.graph, tour.required_moves))] = False
        starts = self.graph.squares[may_start]
        return replace(tour, start=self.chance.choice(starts)) if len(starts) else tour

    def timed(self, order: Ints, rounds: int) -> Ints | None:
        if not (self.runs or self.tour.waypoints or timing_truths(self.tour)):
            return order
        return Retimer(self.untimed, self.graph, self.runs, self.chance).retimed(order, rounds)
