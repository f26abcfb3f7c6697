"""A puzzle with no numbers to count from, solved as a person would, by drawing lines.

An open tour is taken for a loop, with one more line from its end to its start. A strand is a run
of lines. As with numbers, the order of the deductions does not matter.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import pairwise
from typing import TypeAlias

from tourwright.models.core.geometries import graph_of
from tourwright.models.problem.board import Ints, as_square
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.moves import Move, RequiredMoves
from tourwright.solver.puzzles.difficulty import Difficulty
from tourwright.solver.puzzles.pencil import Contradiction, members

Edge: TypeAlias = tuple[int, int]

_ALL_SQUARES = -1  # every bit is set

# Why a line from {a} to {b} is drawn, or ruled out. Either may be where it leads {to}.
GIVEN = "the move between {a} and {b} is given"
NO_OTHER_WAY = "{a} has no other way left"
_FULL = "{a} already has all its moves"
_EARLY_LOOP = "the move to {to} would finish the tour too soon"
_OUT_OF_ORDER = "the move to {to} would take the waypoints out of order"
_NEEDED = "without the move between {a} and {b}, the moves that follow reach a dead end"
_FATAL = "after a move to {to}, the moves that follow reach a dead end"


def ends_of(tour: Tour) -> list[tuple[int, ...]]:
    pins = dict(tour.pins)
    return [pins[step] for step in (1, tour.longest) if step in pins]


def can_be_drawn(tour: Tour) -> bool:
    """Whether its lines alone settle it, but for the start and the direction of a loop."""
    moves = (*tour.required_moves, *tour.forbidden_moves)
    is_one_way = tour.board.is_directed or any(move.is_directed for move in moves)
    has_no_loose_end = tour.closed or len(ends_of(tour)) == 2
    return tour.is_complete and tour.board.size > 2 and has_no_loose_end and not is_one_way


def lines_of(tour: Tour, route: Ints) -> tuple[Move, ...]:
    squares = list(map(as_square, route))
    return RequiredMoves.of(pairwise(squares + squares[:1] if tour.closed else squares)).value


class LineDrawing:
    """For each square, as sets of squares: where its lines lead, and where they still may."""

    def __init__(self, tour: Tour) -> None:
        self.graph = graph = graph_of(tour.board, tour.piece)
        self.drawn, self.open = [0] * graph.size, [0] * graph.size
        walls = {(graph.number(a), graph.number(b)) for a, b in tour.walls}
        for a, near in enumerate(graph.adjacency):
            self.open[a] = sum({1 << b for b in near if (a, b) not in walls})
        self.near = self.open.copy()
        self._lacking = [2] * graph.size
        # Of a strand, kept at both its ends: the other end, its squares, and its nearest waypoint.
        self._other_end, self._length = list(range(graph.size)), [1] * graph.size
        self._waypoint: list[int | None] = [None] * graph.size
        self.causes: dict[Edge, tuple[str, int, int]] | None = {}
        if len(ends := ends_of(tour)) == 2:
            for place, at in enumerate(dict.fromkeys([ends[0], *tour.waypoints, ends[1]])):
                self._waypoint[graph.number(at)] = place
            first, last = map(graph.number, ends)
            self._join(first, last)
        for origin, target, _ in tour.required_moves:
            if {origin, target} != set(ends):
                self.draw(graph.number(origin), graph.number(target), GIVEN)

    @property
    def is_finished(self) -> bool:
        return not any(self._lacking)

    def deducing(self, level: Difficulty) -> Iterator[None]:
        """It pauses after the easy deductions, and after each trial that settles a line."""
        self._follow(range(self.graph.size))
        yield
        has_changed = level is not Difficulty.EASY
        while has_changed:
            has_changed = False
            for a in range(self.graph.size):
                for b in members(self.open[a] >> a << a):  # each line once, with a < b
                    if self.open[a] >> b & 1 and self._is_settled_by_trial(a, b, level):
                        has_changed = True
                        yield

    def draw(self, a: int, b: int, cause: str) -> list[int]:
        """Returns the squares to look at again."""
        if self.drawn[a] >> b & 1:
            return []
        if not self.open[a] >> b & 1 or self._objection(a, b):
            raise Contradiction
        self._rule_out(a, b, cause)
        self.drawn[a] |= 1 << b
        self.drawn[b] |= 1 << a
        return [a, b, *self._join(a, b)]

    def _join(self, a: int, b: int) -> list[int]:
        far_a, far_b = self._other_end[a], self._other_end[b]
        self._lacking[a] -= 1
        self._lacking[b] -= 1
        self._other_end[far_a], self._other_end[far_b] = far_b, far_a
        self._length[far_a] = self._length[far_b] = self._length[a] + self._length[b]
        if self._waypoint[a] is None:
            self._waypoint[far_a] = self._waypoint[b]
        elif self._waypoint[b] is None:
            self._waypoint[far_b] = self._waypoint[a]
        return [far_a, far_b]

    def _rule_out(self, a: int, b: int, cause: str) -> list[int]:
        self.open[a] &= ~(1 << b)
        self.open[b] &= ~(1 << a)
        if self.causes is not None:
            self.causes[a, b] = self.causes[b, a] = cause, a, b
        return [a, b]

    def _objection(self, a: int, b: int) -> str | None:
        if not (self._lacking[a] and self._lacking[b]):
            return _FULL
        if self._other_end[a] == b:
            return _EARLY_LOOP if self._length[a] < self.graph.size else None
        here, there = self._waypoint[a], self._waypoint[b]
        is_in_order = here is None or there is None or abs(here - there) == 1
        return None if is_in_order else _OUT_OF_ORDER

    def _follow(self, doubtful: Iterable[int], within: int = _ALL_SQUARES) -> None:
        """The easy deductions, at the squares `within` a set."""
        waiting = set(doubtful)
        while waiting:
            if not within >> (a := waiting.pop()) & 1:
                continue
            for b in members(self.open[a]):
                if cause := self._objection(a, b):
                    is_theirs = cause == _FULL and self._lacking[a]
                    waiting.update(self._rule_out(*((b, a) if is_theirs else (a, b)), cause))
            if (ways := self.open[a].bit_count()) < self._lacking[a]:
                raise Contradiction
            if ways == self._lacking[a]:
                for b in members(self.open[a]):
                    waiting.update(self.draw(a, b, NO_OTHER_WAY))

    def _is_settled_by_trial(self, a: int, b: int, level: Difficulty) -> bool:
        within = self.near[a] | self.near[b] if level is Difficulty.MEDIUM else _ALL_SQUARES
        if self._fails(a, b, within, is_drawn=True):
            self._follow(self._rule_out(a, b, _FATAL))
        elif self._fails(a, b, within, is_drawn=False):
            self._follow(self.draw(a, b, _NEEDED))
        else:
            return False
        return True

    def _fails(self, a: int, b: int, within: int, is_drawn: bool) -> bool:
        trial = copy(self)
        for name in ("drawn", "open", "_lacking", "_other_end", "_length", "_waypoint"):
            setattr(trial, name, getattr(self, name).copy())
        trial.causes = None
        try:
            trial._follow((trial.draw if is_drawn else trial._rule_out)(a, b, ""), within)
        except Contradiction:
            return True
        return False
