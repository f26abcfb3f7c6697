"""Lay parallel lines and four strips, join them into a tour at the corners, and anneal those.

Many shapes of strip are tried a little, and the better ones more. It proves nothing.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from operator import attrgetter

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.box import leap_vectors
from tourwright.models.core.engine import LOADING_A_KERNEL, Engine
from tourwright.models.core.geometries import graph_of
from tourwright.models.core.method import Answers, Method, Task
from tourwright.models.core.model import encoded
from tourwright.models.problem.board import Ints, Vector
from tourwright.models.problem.objectives import aim_of
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import AnyRule
from tourwright.models.problem.rules.aims import Maximise
from tourwright.models.tours.formulas import cycles
from tourwright.models.tours.geometry.numbering import from_start_to_end
from tourwright.models.tours.searches.annealing import annealer
from tourwright.models.tours.searches.annealing.annealer import Annealer
from tourwright.models.tours.searches.rim.contraction import Contraction
from tourwright.models.tours.searches.rim.pairs import Pairs
from tourwright.models.tours.searches.rim.sides import LEFT, TOP, Shape, Sides
from tourwright.models.tours.searches.rim.strips import cheap_strips
from tourwright.models.tours.searches.rim.windows import named_squares, windows_of

_REPEATS = (2, 3, 4, 6)
_DEEPEST = 5  # in longest moves
_PROBING_STEPS = 2_000  # for each square
_STRIP_STEPS, _CORNER_STEPS = 20_000, 1_500  # for each square, in the first round
_SLOWER = 16  # the last cooling of a round
_WIDER = 4  # than it must be, a corner is at most
_JOINING = 2_000  # effort
_SQUARES_IN_AN_EFFORT = 2_000  # laid
_CHECKED_IN_A_DRAFT = 200_000  # squares; a larger board's tours are shown less often
_FINALISTS = 3
_PATIENCE = 3  # rounds that bring nothing
_LONGEST_MOVE, _MOST_NAMED, _MOST_FREE = 6, 1_000, 10_000


@dataclass
class _Draft:
    """A tour of which only the free squares can change."""

    contraction: Contraction
    annealer: Annealer
    fixed_cost: int
    vertices: Ints

    @property
    def cost(self) -> int:
        return self.fixed_cost + self.annealer.cost

    def cool(self, steps: int) -> None:
        for vertices in self.annealer.cooled(self.vertices, steps * len(self.vertices)):
            if vertices is not None:
                self.vertices = vertices


_cost = attrgetter("cost")


class Search:
    def __init__(self, tour: Tour, engine: Engine) -> None:
        assert tour.aim
        self._tour, self._engine, self._chance = tour, engine, np.random.default_rng(engine.seed)
        self._pairs = Pairs(tour.piece, tour.aim)
        self.best: _Draft | None = None
        self._deepest = min(
            min(tour.board.sides) // 2 - self._pairs.reach, _DEEPEST * self._pairs.reach
        )
        self._shapes = sorted(self._all_shapes(), key=lambda shape: shape.repeats)

    def _all_shapes(self) -> Iterator[Shape]:
        """Lines of a vector with a common factor would lie on each other."""
        rows, columns = self._tour.board.sides
        for a, b in self._pairs.vectors.tolist():
            if b < 0 or math.gcd(a, b) > 1 or (a > b and rows == columns):
                continue
            if (top := self._least_depth((a, b))) and (left := self._least_depth((b, a))):
                spares = 0, 1, self._pairs.reach
                deeper = {
                    (min(top + spare, self._deepest), min(left + spare, self._deepest))
                    for spare in spares
                }
                yield from (Shape((a, b), *rest) for rest in product(sorted(deeper), _REPEATS))

    def _least_depth(self, direction: Vector) -> int | None:
        period = 2 * max(direction[1], 1)
        for depth in range(self._pairs.reach, self._deepest + 1):
            strips = cheap_strips(
                self._pairs, direction, depth, period, _PROBING_STEPS, self._engine, 0
            )
            if len(strips.costs):
                return depth
        return None

    def _sides(self, shape: Shape, steps: int) -> Sides:
        top, left = (
            cheap_strips(self._pairs, *shape.seen_from(side), steps, self._engine, seed)
            for side, seed in zip((TOP, LEFT), self._chance.integers(2**31, size=2), strict=True)
        )
        return Sides(self._tour.board.sides, shape, self._pairs.vectors, top, left)

    def _draft(self, sides: Sides, steps: int) -> _Draft | None:
        tour = self._tour
        corner = sides.least_corner + int(self._chance.integers(_WIDER + 1))
        windows = windows_of(tour, corner, corner // 2, self._chance)
        self._engine.spend(100 + tour.board.size // _SQUARES_IN_AN_EFFORT)
        chosen = sides.choose(windows.charges, self._chance)
        if chosen is None or np.count_nonzero(windows.is_free) > _MOST_FREE:
            return None
        contraction = Contraction(tour, self._pairs, sides.laid(chosen), windows)
        if not (contraction.is_sound and (small := contraction.tour())):
            return None
        joined = self._engine.solve(encoded(small, cycles.MODEL.with_options()), _JOINING)
        if joined.squares is None:
            return None
        land, fixed_cost = contraction.landscape(small)
        corners = Annealer(small, self._engine, land)
        draft = _Draft(contraction, corners, fixed_cost, np.asarray(joined.squares))
        draft.cool(steps)
        return draft

    def round(self, slowness: int) -> Iterator[None]:
        """It pauses after each draft."""
        costs, drafts = dict[Sides, int](), list[_Draft]()
        entrants: Iterable[Sides] = (self._sides(s, slowness * _STRIP_STEPS) for s in self._shapes)
        tries = 2
        while entrants:
            for sides in entrants:
                for _ in range(tries):
                    if draft := self._draft(sides, slowness * _CORNER_STEPS):
                        costs[sides] = min(costs.get(sides, draft.cost), draft.cost)
                        drafts = sorted([*drafts, draft], key=_cost)[:_FINALISTS]
                        self.best = min(self.best or draft, draft, key=_cost)
                    yield None
            entrants = sorted(costs, key=costs.__getitem__)[: len(costs) // 2]
            costs, tries = {sides: costs[sides] for sides in entrants}, 2 * tries
        for draft in drafts:
            draft.cool(slowness * _SLOWER * _CORNER_STEPS)
            self.best = min(self.best or draft, draft, key=_cost)
            yield None

    def rounds(self) -> Iterator[None]:
        """Each is twice as slow as the last."""
        slowness, idle = 1, 0
        while idle < _PATIENCE:
            before = self.best.cost if self.best else math.inf
            yield from self.round(slowness)
            if not self.best:
                return
            slowness, idle = 2 * slowness, 0 if self.best.cost < before else idle + 1

    def squares(self, draft: _Draft) -> Ints:
        graph = graph_of(self._tour.board, self._tour.piece)
        path = graph.numbers_of(draft.contraction.expanded(draft.vertices[:, 0]))
        return from_start_to_end(graph, self._tour, path)


def run(tour: Tour, task: Task) -> Answers:
    from tourwright.models.tours.searches.rim import rim_kernel as kernel

    task.engine.compile(kernel)
    task.engine.spend(LOADING_A_KERNEL)
    search, shown = Search(tour, task.engine), math.inf
    between = 1 + tour.board.size // _CHECKED_IN_A_DRAFT
    for drafts, _ in enumerate(search.rounds()):
        is_due = drafts % between == 0 or shown == math.inf
        if is_due and search.best and search.best.cost < shown:
            shown = search.best.cost
            yield Answer("feasible", search.squares(search.best))
        else:
            yield None
    if search.best and search.best.cost < shown:
        yield Answer("feasible", search.squares(search.best))


def objection(tour: Tour) -> str | None:
    if not aim_of(tour):
        return "it is for 'minimise'"
    if not (tour.board.is_flat and tour.is_complete) or tour.piece.slides:
        return "it is for a leaper's tours of a flat board that miss no square"
    vectors = leap_vectors(tour.piece, 2)
    if not any(math.gcd(*vector) == 1 for vector in vectors):
        return "it needs a move whose two lengths have no common factor"
    if (reach := max(map(max, vectors))) > _LONGEST_MOVE:
        return f"it is for moves of at most {_LONGEST_MOVE} rows"
    if min(tour.board.sides) < 5 * reach:
        return "the board is too narrow to have lines inside a rim"
    is_crowded = len(named_squares(tour)[0]) > _MOST_NAMED
    return "there are too many holes and ruled moves" if is_crowded else None


def takes(rule: AnyRule) -> bool:
    return annealer.takes(rule) and type(rule) is not Maximise


METHOD = Method(
    "rim",
    "parallel lines inside a repeating rim, for few turns or crossings on a large board",
    objection,
    answers=Tour,
    takes=takes,
    solve=run,
)
