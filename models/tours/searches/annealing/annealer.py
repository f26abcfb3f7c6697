"""From a tour to better ones on the same squares. It proves nothing."""

import math
from collections.abc import Iterator

import numpy as np

from tourwright.models.core.box import graph_of
from tourwright.models.core.model import Engine
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import LimitError
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import Sight
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.models.tours.searches.annealing.landscape import Landscape, landscape_of
from tourwright.models.tours.variables.made import without_walls

_MOST_PAIRS_AT_SQUARES = 20_000_000
# Times the root of the number of a move's partners, by which the cost of a step varies.
_HEATS = np.geomspace(0.5, 0.15, 30)
_NO_COST = 2**62


class Annealer:
    def __init__(self, tour: Tour, engine: Engine) -> None:
        assert tour.aim
        self._tour, self._engine, self._chance = tour, engine, np.random.default_rng(engine.seed)
        self._graph = without_walls(graph_of(tour.board, tour.piece), tour)
        self._land: Landscape = landscape_of(tour, tour.aim, self._graph)
        self._to_beat = _NO_COST
        self.pairs = len(self._land.partners) // 2

    def cooled(self, squares: Ints, steps: int) -> Iterator[Ints]:
        """Each tour that is the best that it has met."""
        from tourwright.models.tours.searches.annealing import kernel

        self._engine.compile(kernel)
        land, path = self._land, self._path(squares)
        best, spread = path.copy(), math.sqrt(2 * self.pairs / len(land.is_required))
        for heat in spread * _HEATS:
            seed = int(self._chance.integers(2**31))
            cost = kernel.wander(land, path, best, self._to_beat, heat, steps // len(_HEATS), seed)
            if cost < self._to_beat:
                self._to_beat = cost
                yield self._squares(best)

    def _path(self, squares: Ints) -> Ints:
        """A closed tour is opened at a move that it may do without."""
        tour, path = self._tour, self._graph.numbers_of(squares).astype(np.int64)
        if tour.closed:
            arrivals = self._graph.find_edge(np.roll(path, 1), path)
            return np.roll(path, -self._land.is_required[arrivals].argmin())
        return path[::-1].copy() if tour.end and not tour.start else path

    def _squares(self, path: Ints) -> Ints:
        tour, graph = self._tour, self._graph
        if tour.closed and (head := tour.start or tour.end):
            path = np.roll(path, -int((path == graph.number(head)).argmax()))
        if tour.end and path[-1] != graph.number(tour.end):
            path = np.roll(path[::-1], 1 if tour.start else 0)
        return graph.squares[path]


def annealer_of(tour: Tour, engine: Engine) -> Annealer | None:
    """If it knows the rules, and the board is within its limits and has some pair to count."""
    is_known = tour.without_aim.has_only(*ENDS, RequiredMoves, ForbiddenMoves)
    if not is_known or tour.looking_at(Sight.ARCS) or tour.lengths.start < 3:
        return None
    try:
        size, width = graph_of(tour.board, tour.piece).neighbours.shape
        annealer = Annealer(tour, engine) if size * width**2 <= _MOST_PAIRS_AT_SQUARES else None
    except LimitError:
        return None
    return annealer if annealer and annealer.pairs else None
