"""The method `routing`: a walk through the clues or waypoints, repaired until it is a tour.

It routes one of the two. The other, and constraints on steps, are then met by rearranging the tour.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.engine import LOADING_A_KERNEL
from tourwright.models.core.geometries import graph_of
from tourwright.models.core.method import Answers, Method, Task
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.constraints.conditions import timing_truths
from tourwright.models.tours.geometry.numbering import only_two_way
from tourwright.models.tours.searches.chance import Chance
from tourwright.models.tours.searches.retiming.clue_runs import ClueRuns
from tourwright.models.tours.searches.retiming.effort import (
    objection_to_retiming,
    with_pauses,
)
from tourwright.models.tours.searches.routing.layouts import Layout, Layouts
from tourwright.models.tours.searches.tiling import tiles

_FEWEST_ROUNDS, _SQUARES_FOR_A_ROUND = 9, 8  # of tries; then it gives up
_PATIENCE = (40, 10)  # effort for each cell, after the first walk that suits, and after the other
_SHORT_LEG = 12  # cells
_ROUNDS_OF_RETIMING = 800
_GROWTH = 0.5  # of the first round's efforts, in each further one


def run(tour: Tour, task: Task) -> Answers:
    router = Router(task, np.random.default_rng(task.engine.seed))
    for number in range(_FEWEST_ROUNDS + tour.board.size // _SQUARES_FOR_A_ROUND):
        for squares in router.one_round(_asked(tour, task, number), number):
            yield None if squares is None else Answer("feasible", squares)


def _asked(tour: Tour, task: Task, number: int) -> Tour:
    """With `fewest`: in turn the bound, anything better than is known, and nearly the bound."""
    if not tour.fewest:
        return tour
    least, found = task.bounds.least, min(task.bounds.found, tour.missing.stop)
    beyond = (least + 1, found, least + 4)[number % 3]
    return tour.missing_within(range(least, min(found, beyond)))


class Router:
    def __init__(self, task: Task, chance: Chance) -> None:
        self._task, self._chance = task, chance
        self._layouts: dict[Tour, tuple[Layouts, Iterator[Layout]]] = {}
        task.engine.spend(LOADING_A_KERNEL)

    def one_round(self, tour: Tour, rounds_before: int) -> Iterator[Ints | None]:
        """None for each pause; and last a tour, if it finds one."""
        if not _needs_retiming(tour):
            yield from self._routed(tour, rounds_before)
            return
        graph = only_two_way(graph_of(tour.board, tour.piece), tour)
        if runs := ClueRuns.of(tour, graph, self._chance):
            by_clues = len(tour.clues) >= len(tour.waypoints)
            part = replace(tour, waypoints=()) if by_clues else runs.with_a_start()
            for squares in self._routed(part, rounds_before):
                yield from [None] if squares is None else self._retimed(runs, squares)

    def _retimed(self, runs: ClueRuns, squares: Ints) -> Iterator[Ints | None]:
        rounds = runs.timed(runs.graph.numbers_of(squares), _ROUNDS_OF_RETIMING)
        for order in with_pauses(rounds, runs.tour, self._task.engine):
            yield None if order is None else runs.graph.squares[order]

    def _routed(self, tour: Tour, rounds_before: int) -> Iterator[Ints | None]:
        if tour not in self._layouts:
            layouts = Layouts(tour, self._chance)
            self._layouts[tour] = layouts, layouts.in_turn()
        layouts, in_turn = self._layouts[tour]
        if layout := next(in_turn, None):
            yield from self._tries(layouts, layout, 1 + rounds_before * _GROWTH)

    def _tries(self, layouts: Layouts, layout: Layout, scale: float) -> Iterator[Ints | None]:
        from tourwright.models.tours.searches.routing.tries import Try

        task, cells, legs = self._task, len(layout.course.is_anchor), len(layout.course.most)
        is_short = cells < _SHORT_LEG * legs and not layouts.tour.waypoints
        beginnings = (Try.propagate, Try.grow) if is_short else (Try.grow, Try.propagate)
        for begin, patience in zip(beginnings, _PATIENCE, strict=True):
            task.engine.report("routing the legs")
            attempt, due = Try(layout.course, task.engine, self._chance), float(task.effort)
            for _ in chain(begin(attempt, scale), attempt.repairs(scale * patience * cells)):
                if attempt.effort > due:
                    yield None
                    due = attempt.effort + task.effort
            if not attempt.cost:
                yield layouts.tour_of(layout, attempt.walk)
                return
            yield None


def _needs_retiming(tour: Tour) -> bool:
    return bool((tour.clues and tour.waypoints) or timing_truths(tour))


def objection(tour: Tour) -> str | None:
    if not (tour.clues or tour.waypoints):
        return "it is for tours with clues or waypoints"
    if tour.symmetry and (tour.required_moves or _needs_retiming(tour)):
        return "it folds only clues alone, or waypoints alone, into a symmetry"
    return objection_to_retiming(tour)


METHOD = Method(
    "routing",
    "lays a path between each two clues or waypoints, and repairs them until they cover the board",
    objection,
    answers=Tour,
    takes=tiles.TILING.takes,
    takes_graphs=True,
    solve=run,
)
