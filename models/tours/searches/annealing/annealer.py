"""From a tour to better ones on the same squares. It proves nothing."""

import math
from collections.abc import Iterator

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.engine import LOADING_A_KERNEL, Engine
from tourwright.models.core.geometries import graph_of
from tourwright.models.core.method import Answers, Method, Task
from tourwright.models.problem.board import Ints
from tourwright.models.problem.limits import Limit
from tourwright.models.problem.objectives import aim_of
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import AnyRule, Detail, only
from tourwright.models.problem.rules.aims import Maximise, Minimise
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.models.tours.geometry.numbering import from_start_to_end, without_walls
from tourwright.models.tours.searches.annealing.landscape import (
    Landscape,
    cost_of_a_pair,
    landscape_of,
    pairs_of,
)

_PAIRS_AT_SQUARES = Limit(20_000_000, "pairs of moves that share a square, in annealing")
# Times the root of the number of a move's partners, by which the cost of a step varies.
_TEMPERATURES = np.geomspace(0.5, 0.15, 30)
_NO_COST = 2**62
_FIRST_STEPS, STEPS_IN_AN_EFFORT = 4_000_000, 1_000
_PATIENCE = 100_000  # steps for each pair of squares; it gives up if such a cooling brings nothing


class Annealer:
    """Unless it is given a landscape, it has that of the tour's aim."""

    def __init__(self, tour: Tour, engine: Engine, land: Landscape | None = None) -> None:
        self._tour, self._engine, self._chance = tour, engine, np.random.default_rng(engine.seed)
        self._graph = graph = without_walls(graph_of(tour.board, tour.piece), tour)
        if land is None:
            assert tour.aim and tour.aim.measure
            pairs = pairs_of(graph, tour.aim.measure)
            land = landscape_of(tour, graph, pairs, cost_of_a_pair(tour.aim))
        self._land = land
        self.cost = _NO_COST  # of the pairs in the best tour that it has met
        self.pairs = len(self._land.partners) // 2

    def cooled(self, squares: Ints, steps: int) -> Iterator[Ints | None]:
        """After each temperature: a tour, if that is the best that it has met."""
        from tourwright.models.tours.searches.annealing import annealing_kernel as kernel

        self._engine.compile(kernel)
        land, path = self._land, self._path(squares)
        best, spread = path.copy(), math.sqrt(2 * self.pairs / len(land.is_required)) or 1
        steps //= len(_TEMPERATURES)
        for temperature in spread * _TEMPERATURES:
            seed = int(self._chance.integers(2**31))
            cost = kernel.anneal(land, path, best, self.cost, temperature, steps, seed)
            self._engine.spend(steps // STEPS_IN_AN_EFFORT)
            is_better, self.cost = cost < self.cost, cost
            yield from_start_to_end(self._graph, self._tour, best) if is_better else None

    def _path(self, squares: Ints) -> Ints:
        """A closed tour is opened at a move that it may do without."""
        tour, path = self._tour, self._graph.numbers_of(squares).astype(np.int64)
        if tour.closed:
            arrivals = self._graph.find_edge(np.roll(path, 1), path)
            return np.roll(path, -self._land.is_required[arrivals].argmin())
        return path[::-1].copy() if tour.end and not tour.start else path


def run(tour: Tour, task: Task) -> Answers:
    """Each cooling begins from the best tour that is known, and is twice as slow as the last."""
    size, width = graph_of(tour.board, tour.piece).neighbours.shape
    _PAIRS_AT_SQUARES.enforce(size * width**2)
    annealer, most = Annealer(tour, task.engine), _PATIENCE * size**2
    if not annealer.pairs:
        return
    task.engine.spend(LOADING_A_KERNEL)
    steps = min(_FIRST_STEPS, most)
    while (route := task.bounds.route) is not None:
        found = task.bounds.found
        for squares in annealer.cooled(route, steps):
            yield None if squares is None else Answer("feasible", squares)
        if steps >= most and task.bounds.found == found:
            return
        steps *= 2


def objection(tour: Tour) -> str | None:
    if not aim_of(tour):
        return "it is for 'minimise' and 'maximise'"
    return "it is for tours of three squares or more" if tour.lengths.start < 3 else None


def takes(rule: AnyRule) -> bool:
    is_known = only(*ENDS, RequiredMoves, ForbiddenMoves, Minimise, Maximise)(rule)
    return is_known and rule.looks_at < Detail.ARCS


METHOD = Method(
    "annealing",
    "reverses stretches of a tour, for fewer or more turns or crossings",
    objection,
    answers=Tour,
    takes=takes,
    takes_graphs=True,
    solve=run,
)
