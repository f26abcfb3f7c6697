"""The method `routing`: a walk through the clues or waypoints, repaired until it is a tour."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.engine import LOADING_A_KERNEL
from tourwright.models.core.method import Answers, Method, Task
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import only
from tourwright.models.problem.rules.clues import Clues
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.figure import Symmetric
from tourwright.models.problem.rules.moves import ForbiddenMoves
from tourwright.models.problem.rules.waypoints import Waypoints
from tourwright.models.tours.searches.routing.layouts import Layout, Layouts
from tourwright.models.tours.searches.tiling.links import Chance

_FEWEST_ROUNDS, _SQUARES_FOR_A_ROUND = 9, 8  # of tries; then it gives up
_PATIENCE = (40, 10)  # effort for each cell, after the first walk that suits, and after the other
_SHORT_LEG = 12  # cells
_GROWTH = 0.5  # of the first round's efforts, in each further one


def run(tour: Tour, task: Task) -> Answers:
    chance = np.random.default_rng(task.engine.seed)
    task.engine.spend(LOADING_A_KERNEL)

    @cache
    def layouts_of(asked: Tour) -> tuple[Layouts, Iterator[Layout]]:
        layouts = Layouts(asked, chance)
        return layouts, layouts.in_turn()

    for number in range(_FEWEST_ROUNDS + tour.board.size // _SQUARES_FOR_A_ROUND):
        layouts, in_turn = layouts_of(_asked(tour, task, number))
        if layout := next(in_turn, None):
            yield from _round(layouts, layout, task, chance, 1 + number * _GROWTH)


def _asked(tour: Tour, task: Task, number: int) -> Tour:
    """With `fewest`: in turn the bound, anything better than is known, and nearly the bound."""
    if not tour.fewest:
        return tour
    least, found = task.bounds.least, min(task.bounds.found, tour.missing.stop)
    return tour.missing_within(range(least, min(found, least + (1, found, 4)[number % 3])))


def _round(layouts: Layouts, layout: Layout, task: Task, chance: Chance, scale: float) -> Answers:
    from tourwright.models.tours.searches.routing.tries import Try

    cells, legs = len(layout.course.is_anchor), len(layout.course.most)
    is_short = cells < _SHORT_LEG * legs and not layouts.tour.waypoints
    beginnings = (Try.believe, Try.grow) if is_short else (Try.grow, Try.believe)
    for begin, patience in zip(beginnings, _PATIENCE, strict=True):
        task.engine.report("routing the legs")
        attempt, due = Try(layout.course, task.engine, chance), float(task.effort)
        begin(attempt, scale)
        for _ in attempt.repairs(scale * patience * cells):
            if attempt.effort > due:
                yield None
                due = attempt.effort + task.effort
        if not attempt.cost:
            yield Answer("feasible", layouts.tour_of(layout, attempt.walk))
            return
        yield None


def objection(tour: Tour) -> str | None:
    if bool(tour.clues) == bool(tour.waypoints):
        return "it is for tours with either clues or waypoints"
    return (
        "it does not fold waypoints into a symmetry" if tour.symmetry and tour.waypoints else None
    )


METHOD = Method(
    "routing",
    "lays a path between each two clues or waypoints, and repairs them until they cover the board",
    objection,
    answers=Tour,
    takes=only(*ENDS, ForbiddenMoves, Clues, Waypoints, Symmetric),
    takes_graphs=True,
    solve=run,
)
