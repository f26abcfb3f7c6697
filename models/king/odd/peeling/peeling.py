"""An odd king tour, sought from its last square to its first.

The squares before the king's are those that are left, so each step knows its count. A beam keeps
the states that look most like the beginning of a tour. Where all are stuck, the search goes back
a few stages with a wider beam. Where that does not help, it begins again.
"""

from collections import deque
from collections.abc import Generator
from itertools import count

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.engine import LOADING_A_KERNEL, Engine
from tourwright.models.core.kernel_types import Floats1
from tourwright.models.core.method import Answers, Method, Task
from tourwright.models.king.odd.peeling.costs import stored_costs
from tourwright.models.king.odd.peeling.grid import Grid
from tourwright.models.king.odd.peeling.outlines import random_outline
from tourwright.models.king.odd.peeling.stages import STEPS, Peeler, Stage
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import only
from tourwright.models.problem.rules.clues import Clues
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.models.problem.rules.parity import Parity
from tourwright.models.problem.rules.waypoints import Waypoints

_MOST_SQUARES = 22_500  # a state has a bit for each, and is copied at every step
_FIRST_WIDTH, _WIDENING = 800, 1.05  # from one try to the next
_SETBACKS = 2  # at one place; each doubles the width
_MOST_STATES = 20_000_000  # width times squares, at which it gives up
_STAGES_KEPT = 24
_DRAWS = 200  # of an outline that cannot do, in a row
_A_STAGE = 10  # efforts
_A_STATE, _SQUARES_IN_AN_EFFORT = 2_000, 700_000  # a move costs as much as copying so many squares


def run(tour: Tour, task: Task) -> Answers:
    from tourwright.models.king.odd.peeling import peeling_kernel

    chance, width = np.random.default_rng(task.engine.seed), float(_FIRST_WIDTH)
    least_left = tour.board.size
    stuck_at: Ints | None = None
    for tries in count():
        near = stuck_at if tries % 2 else None  # perhaps it was stuck where a square is missed
        counts = range(task.bounds.least, task.bounds.found) if tour.fewest else tour.missing
        fewest_first = sorted(counts[:3], reverse=tries % 4 == 3)
        outlines = (
            random_outline(tour.missing_exactly(missing), place, chance)
            for missing in fewest_first
            for place in (near, None)
            for _ in range(_DRAWS if missing or tour.closed else 1)
        )
        outline = next(filter(None, outlines), None)
        if not outline or width * tour.board.size > _MOST_STATES:
            return
        if not tries:
            task.engine.compile(peeling_kernel)
            task.engine.spend(LOADING_A_KERNEL)
        peeler = Peeler(Grid(tour, *outline), stored_costs())
        furthest = yield from search(peeler, round(width), chance, task.engine)
        if furthest.step == 1:
            yield Answer("feasible", peeler.tour())
        elif furthest.step < least_left and len(furthest.kings):
            least_left, stuck_at = furthest.step, peeler.grid.coordinates[furthest.kings[0]]
        width *= _WIDENING


def search(
    peeler: Peeler, width: int, chance: np.random.Generator, engine: Engine
) -> Generator[None, None, Stage]:
    """Returns the furthest stage. It pauses after each setback, and now and then."""
    stages = deque([furthest := peeler.first_stage()], maxlen=_STAGES_KEPT)
    setbacks, stuck_at, noise = 0, 0, noise_for(peeler.grid, chance)
    while stages[-1].step > 1 and setbacks <= _SETBACKS:
        stage = peeler.after(stages[-1], width << setbacks, noise)
        states = STEPS * len(stages[-1].kings)
        engine.spend(_A_STAGE + states * (_A_STATE + peeler.grid.length) // _SQUARES_IN_AN_EFFORT)
        if stage:
            stages.append(stage)
            furthest = min(furthest, stage, key=lambda each: each.step)
            if stage.step <= stuck_at - 3 * STEPS:
                setbacks = 0
        else:
            setbacks, stuck_at = setbacks + 1, furthest.step
            noise = noise_for(peeler.grid, chance)
            for _ in range(min(int(chance.integers(8, _STAGES_KEPT)), len(stages) - 1)):
                stages.pop()
        if not stage or stage.step // STEPS % 64 == 0:
            yield
    return furthest


def noise_for(grid: Grid, chance: np.random.Generator) -> Floats1:
    """A slight slope across the board, and something for each square, so that tries differ."""
    slope = grid.coordinates @ chance.normal(0, 0.01, 2)
    return np.asarray(slope + chance.normal(0, chance.random() ** 2 / 2, len(slope)))


def objection(tour: Tour) -> str | None:
    if not (tour.parity == "odd" and tour.is_king_on_flat_board):
        return "it is for odd king tours of a flat board"
    if np.prod(tour.board.sides) > _MOST_SQUARES or not tour.missing or tour.longest < 3:
        return f"it is for tours of three squares or more, on boards of up to {_MOST_SQUARES:,}"
    return None


METHOD = Method(
    "peeling",
    "a beam search that takes squares off the board, from the last to the first",
    objection,
    answers=Tour,
    takes=only(*ENDS, Parity, Clues, Waypoints, RequiredMoves, ForbiddenMoves),
    solve=run,
)
