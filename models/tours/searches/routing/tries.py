"""One try at a course: a first walk, and then repairs of a window at a time."""

import math
from collections.abc import Iterator

import numpy as np

from tourwright.models.core.engine import Engine
from tourwright.models.core.kernel_types import Floats1
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.tours.searches.chance import Chance
from tourwright.models.tours.searches.routing import beliefs, growth, negotiation, trellis, windows
from tourwright.models.tours.searches.routing.course import UNBOUNDED, Course

_ROUNDS = 500  # of negotiation
_STEPS_FOR_A_CELL = (200, 1_000, 6_000)  # of annealing, which ends only once it has cooled
_SOON_REPAIRED = 0.01  # a cost for each cell, below which no slower annealing is tried
_SWEEPS_OF_ALL = 200
_LEAST_SWEEPS, _CELLS_FOR_A_SWEEP = 20, 4  # of a window
_MESSAGES = 1_500_000  # the most in a trellis
_SMALLEST_WINDOW, _WINDOW_GROWTH = 16, 1.6  # cells
_SLACK, _MOST_SLACK = 4, 24  # steps by which a part may grow
_LOOSE = 0.5  # of the repairs may give a whole leg a wrong length
_FAULT = 1e-3  # the weight of a cell that is unused, or that is used once more
_WRONG_STEP, _WRONG_STEP_IF_EXACT = 1e-2, 1e-9  # and of a step too many or too few in a leg
_SPARE = 0.3  # and of a cell that may be unused
_PULL, _PULL_REACH = 0.5, 6  # of one fault on another, for each move
_PENALTY, _PENALTY_KEPT = 0.7, 0.9993  # on a fault at a cell, in each repair
_SHUNNED, _MOST_SHUNNED = 0.3, 8  # from a penalty to the logarithm of a weight
_TEMPERATURE = 7.0  # the mean rise in cost that a repair may bring
_TURNED = 0.2  # of the repairs choose the direction of a required move afresh
_CHARGED_FOR_A_GAIN = 0.2  # of a window's effort
_MESSAGES_OF_A_LAYER = 40
_MESSAGES_IN_AN_EFFORT, _STEPS_IN_AN_EFFORT, _CELLS_IN_AN_EFFORT = 8_000, 600, 400


class Try:
    """Its cost is UNBOUNDED until it has a walk."""

    def __init__(self, course: Course, engine: Engine, chance: Chance) -> None:
        self.course, self._engine, self._chance = course, engine, chance
        self.walk, self.cost, self.effort = course.anchors, UNBOUNDED, 0.0
        self._cells, self._can_repair = len(course.is_anchor), False
        self._is_exact = False  # whether repairs keep the lengths of legs
        self._no_ties = np.full((2, len(course.cells)), -1)
        self._penalties = np.zeros(self._cells)  # they drive on a fault that stays in one place

    def _seed(self) -> int:
        return int(self._chance.integers(2**31))

    def _spend(self, effort: float) -> None:
        self._engine.spend(int(self.effort + effort) - int(self.effort))
        self.effort += effort

    def _negotiate(self, rounds: int) -> int:
        """Returns the number of cells that are still shared."""
        self._engine.compile(negotiation)
        self.walk, shared, work = negotiation.negotiated(self.course, rounds, self._seed())
        self._spend(work / _CELLS_IN_AN_EFFORT)
        return shared

    def grow(self, scale: float) -> Iterator[None]:
        """From short legs that share no cell. This suits long legs."""
        if self._negotiate(_ROUNDS) or not len(self.walk):
            return
        self._engine.compile(growth)
        short_legs = self.walk
        for steps_for_a_cell in _STEPS_FOR_A_CELL:
            steps = int(scale * steps_for_a_cell * self._cells)
            self.walk, self.cost, steps = growth.grown(self.course, short_legs, steps, self._seed())
            self._spend(steps / _STEPS_IN_AN_EFFORT)
            if self.cost <= _SOON_REPAIRED * self._cells:
                return
            yield None

    def propagate(self, scale: float) -> Iterator[None]:
        """All legs at once. This suits short ones."""
        self._negotiate(rounds=1)
        if len(self.walk):
            slack = min(_SLACK + 2 * self._cells // len(self.course.anchors), _MOST_SLACK)
            faults, sweeps = np.full(self._cells, _FAULT), int(scale * _SWEEPS_OF_ALL)
            is_free = ~self.course.is_anchor
            self.walk, self.cost = self._settled(is_free, faults, slack, -1, sweeps, 0)
            self._is_exact = True
        yield None

    def repairs(self, patience: float) -> Iterator[None]:
        """Until so much effort brings no new lowest cost. All sizes of window have equal shares."""
        if not 0 < self.cost < UNBOUNDED:
            return
        self._engine.compile(windows)
        count = math.ceil(math.log(max(self._cells / _SMALLEST_WINDOW, 1), _WINDOW_GROWTH))
        sizes = _SMALLEST_WINDOW * _WINDOW_GROWTH ** np.arange(count + 1)
        spent, expected = np.zeros(len(sizes)), (sizes / _SMALLEST_WINDOW) ** 2.3
        lowest, since = self.cost, self.effort
        while self.cost and self.effort < since + patience:
            index, effort, cost = (spent + expected).argmin(), self.effort, self.cost
            self._repair(int(sizes[index]))
            expected[index] = self.effort - effort
            spent[index] += expected[index] * (_CHARGED_FOR_A_GAIN if self.cost < cost else 1)
            if self.cost < lowest:
                lowest, since = self.cost, self.effort
            yield None

    def _repair(self, size: int) -> None:
        is_anchor, chance = self.course.is_anchor, self._chance
        remoteness, slope = windows.around_a_fault(self.course, self.walk, self._seed())
        self._spend(1 + 3 * self._cells / _CELLS_IN_AN_EFFORT)
        nearest, is_free = remoteness.argsort(), np.zeros_like(is_anchor)
        is_free[nearest[~is_anchor[nearest]][:size]] = True
        before, penalties = self._faults_of(self.walk), self._penalties
        faulty = nearest[:size][before[nearest[:size]] > 0]
        penalties *= _PENALTY_KEPT
        penalties[faulty[:1]] += _PENALTY
        shunned = np.minimum(_SHUNNED * penalties[: len(slope)], _MOST_SHUNNED)
        faults = _FAULT * np.exp(-_PULL * slope.clip(-_PULL_REACH, _PULL_REACH) - shunned)
        give = _SLACK if not self._is_exact and chance.random() < _LOOSE else 0
        sweeps = _LEAST_SWEEPS + size // _CELLS_FOR_A_SWEEP
        walk, cost = self._settled(is_free, faults, _SLACK, give, sweeps, self.cost - 1)
        rise = cost - self.cost + ((self._faults_of(walk) - before) * penalties).sum()
        if not cost or rise <= chance.exponential(_TEMPERATURE):
            self.walk, self.cost = walk, cost

    def _faults_of(self, walk: Ints) -> Ints:
        """At each cell."""
        surplus = np.bincount(self.course.cells[walk], minlength=self._cells) - 1
        return np.asarray(np.maximum(surplus, 0) if self.course.most_unused else np.abs(surplus))

    def _ties(self, is_free: Bools) -> Ints:
        """A direction for each required move that is made, or that this window could make."""
        course, chance = self.course, self._chance
        if not len(course.required):
            return self._no_ties
        ways, after = course.required.reshape(-1, 2, 2), self._no_ties[0].copy()
        after[self.walk[:-1]] = self.walk[1:]
        is_made = after[ways[..., 0]] == ways[..., 1]
        are_free = is_free[cells := course.cells[ways[:, 0]]]
        may_change = are_free.any(axis=1) & (are_free | course.is_anchor[cells]).all(axis=1)
        may_turn = are_free.all(axis=1) & (chance.random(len(ways)) < _TURNED)
        is_kept = is_made.any(axis=1) & ~may_turn
        chosen = np.where(is_kept, is_made.argmax(axis=1), chance.integers(2, size=len(ways)))
        origins, targets = ways[np.arange(len(ways)), chosen][is_kept | may_change].T
        ties = self._no_ties.copy()
        ties[0, origins], ties[1, targets] = targets, origins
        return ties

    def _settled(
        self, is_free: Bools, faults: Floats1, slack: int, give: int, sweeps: int, enough: int
    ) -> tuple[Ints, int]:
        if not self._can_repair:
            self._engine.compile(trellis)
            self._engine.compile(beliefs)
            self._can_repair = True
        course, walk = self.course, self.walk
        room = _MESSAGES // course.neighbours.shape[1] + 4 * len(course.cells)
        ties = self._ties(is_free) if give >= 0 else self._no_ties
        ways = trellis.trellis_of(course, walk, is_free, ties, slack, give, room)
        if not len(ways.legs):
            return walk, UNBOUNDED
        unused = shared = faults
        if give >= 0 and course.most_unused and self._cells - len(walk) <= course.most_unused:
            unused, shared = faults / _FAULT * _SPARE, faults * _FAULT
        wrong = _WRONG_STEP_IF_EXACT if self._is_exact else _WRONG_STEP
        walk, cost, sweeps = beliefs.settled(
            course, walk, ways, unused, shared, wrong, 2 * slack + 2, sweeps, enough, self._seed()
        )
        messages = ways.onward.size + _MESSAGES_OF_A_LAYER * len(ways.layers)
        self._spend(sweeps * messages / _MESSAGES_IN_AN_EFFORT)
        return walk, cost
