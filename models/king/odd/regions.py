"""An odd king tour with ends, holes or ruled moves, found region by region along lanes.

Where no region will do, the search backs up and ends the one before elsewhere. Where that takes
too long it begins again with other lanes, and keeps what it has learnt of regions.
"""

import random
from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.engine import Engine
from tourwright.models.core.method import Answers, Method, Options, Task
from tourwright.models.king.formulas import PART_OPTIONS
from tourwright.models.king.odd.lanes import Lane, random_lanes
from tourwright.models.king.odd.next_regions import (
    SHORTEST,
    LanePosition,
    Surroundings,
    choices,
    rules_within,
)
from tourwright.models.king.odd.one_region import solve_region
from tourwright.models.king.odd.region_cache import RegionCache
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import only
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.models.problem.rules.parity import Parity

_LAYOUTS = 40
_PATIENCE = 18  # regions solved without getting further
_FAILURES_AT_A_PLACE = 4
_MIDDLES_TRIED = 3
_MOST_MISSING = 12


def run(tour: Tour, task: Task) -> Answers:
    if tour.fewest:  # a tour is most likely to be found at the bound itself
        least = task.bounds.least
        tour = tour.missing_within(range(least, min(least + 2, task.bounds.found)))
    cache, chance = RegionCache(), random.Random(task.engine.seed)
    layouts = (random_lanes(tour, chance) for _ in range(10 * _LAYOUTS))
    for lanes in islice(filter(None, layouts), _LAYOUTS):
        squares = yield from RegionSearch(tour, lanes, cache, task.options, task.engine).run()
        if squares is not None:
            yield Answer("feasible", squares[: tour.longest])
            return


class RegionSearch:
    def __init__(
        self, tour: Tour, lanes: list[Lane], cache: RegionCache, options: Options, engine: Engine
    ) -> None:
        self.tour, self.lanes, self.cache = tour, lanes, cache
        self.options, self.engine = options, engine
        self.is_square = tour.board.mask()
        self.visited = np.zeros_like(self.is_square)
        self.legs: list[Ints] = []
        self.patience = _PATIENCE

    def run(self) -> Generator[None, None, Ints | None]:
        """Depth first, with a pause after each slice of effort."""
        if not self._lead_in():
            return None
        seen, furthest = set[object](), (0, 0)
        waiting = [self._onward((0, 0))]
        while waiting and self.patience:
            try:
                place = next(waiting[-1])
            except StopIteration:
                waiting.pop()
                continue
            if place is None:
                yield
            elif place[0] == len(self.lanes):
                return np.vstack(self.legs)
            elif (state := (place, self.legs[0][0].tobytes(), _outline(self.legs[-1]))) not in seen:
                seen.add(state)
                waiting.append(self._onward(place))
                if place > furthest:
                    furthest, self.patience = place, _PATIENCE
                    lane = f"lane {place[0] + 1} of {len(self.lanes)}"
                    self.engine.report(f"guessing regions; {lane}")
        return None

    def _lead_in(self) -> bool:
        """A closed tour with a given end first runs straight from there to the first lane."""
        tour = self.tour
        if not tour.closed or not (given := tour.start or tour.end):
            return True
        rows, columns = self.lanes[0].part(0, SHORTEST)
        nearest = np.clip(given, (rows.start, columns.start), (rows.stop - 1, columns.stop - 1))
        gaps = nearest - given
        run = given + np.sign(gaps) * np.arange(0 if tour.start else 1, abs(gaps).max())[:, None]
        self.legs.append(run)
        self.visited[tuple(run.T)] = True
        meets_the_end = tour.end and self.visited[tour.end]
        is_clear = (self.visited <= self.is_square).all() and not meets_the_end
        is_unruled = rules_within(tour, self.visited, np.zeros(2, dtype=int)) == ()
        return bool(len(run) and is_clear and is_unruled)

    def _onward(self, place: LanePosition) -> Iterator[LanePosition | None]:
        """Add each next region in turn, and say where it leads. None is a pause.

        Known regions come first. Exits in the middle of a side come before those near a corner,
        which tend to leave the next region no way in.
        """
        look = partial(Surroundings, self.tour, self.is_square, self.visited, self.legs)
        options = list(choices(self.lanes, place, look))
        early = [
            replace(option, region=option.region.with_middle_exits())
            for option in options
            if option.onward[0] < len(self.lanes)
        ]
        options = early[:_MIDDLES_TRIED] + options
        options.sort(key=lambda option: self.cache.recall(option.region) is None)
        failures = 0
        while options and self.patience and failures < _FAILURES_AT_A_PLACE:
            option = options.pop(0)
            region = option.region
            if (squares := self.cache.recall(region)) is None:
                if self.cache.has_failed(region) or not region.exits.any():
                    continue
                self.patience -= 1
                squares = yield from solve_region(region, self.options, self.engine)
                self.cache.learn(region, squares)
                yield None
            if squares is None:
                failures += 1
                continue
            self.legs.append(squares + option.corner)
            self.visited[tuple(self.legs[-1].T)] = True
            yield option.onward
            self.visited[tuple(self.legs.pop().T)] = False
            other_exits = region.exits.copy()
            other_exits[tuple(squares[-1])] = False
            options.append(replace(option, region=replace(region, exits=other_exits)))


def _outline(leg: Ints) -> object:
    """Enough to tell apart the ways of reaching one place: the exit, and what was borrowed."""
    return leg[-1].tobytes(), leg.min(axis=0).tobytes(), leg.max(axis=0).tobytes(), leg.sum()


def objection(tour: Tour) -> str | None:
    if not (tour.parity == "odd" and tour.is_king_on_flat_board):
        return "it is for odd king tours of a flat board"
    if min(tour.board.sides) < SHORTEST or tour.longest < 1:
        return f"it needs sides of at least {SHORTEST}, and a square to visit"
    if tour.missing.start > _MOST_MISSING and not tour.can_be_cut_short:
        return f"it misses at most {_MOST_MISSING} squares"
    return None


METHOD = Method(
    "regions",
    "solves one small region after another, along lanes",
    objection,
    answers=Tour,
    takes=only(*ENDS, Parity, RequiredMoves, ForbiddenMoves),
    solve=run,
    options=PART_OPTIONS,
    backend="sat",
)
