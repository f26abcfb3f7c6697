"""Counting tours without listing them, by dynamic programming over a frontier (Knuth's Simpath).

Edges are decided one at a time. All that the rest of the board needs to know is the state of the
squares between the decided edges and the others: untouched, passed through, or the end of a
strand, and then where its other end is. Equal states are merged, and their counts added.
"""

from collections.abc import Iterator
from copy import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tourwright.models.core.box import graph_of
from tourwright.models.core.model import Engine, Model
from tourwright.models.problem.limits import Limit
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import AnyRule, Sight, only
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.models.tours.variables.made import ends_of, without_walls

# A slot holds the slot of its strand's other end, its own number if untouched, or one of these.
PASSED, TO_AN_END = -1, -2  # the strand's other end is an end of the tour, behind the frontier
FREE_ENDS, MISSED = -1, -2  # the last two columns of a state
_SLOTS = Limit(60, "squares in a frontier")
_STATES = Limit(30_000_000, "states of a frontier")
_MOST_MISSED = 120
_FIRST_SAMPLED_AT = 100_000  # states
_SAMPLED_ONE_IN = 100


def count_by_frontier(tour: Tour, engine: Engine) -> Iterator[int]:
    """Lower bounds on the tours as sets of moves, and then their number.

    Raises LimitError where the frontier grows too wide.
    """
    graph = without_walls(graph_of(tour.board, tour.piece), tour)
    along_longest_axis = np.lexsort(
        graph.squares.T[np.ptp(graph.squares, axis=0).argsort(kind="stable")]
    )
    place = along_longest_axis.argsort()
    near = [sorted(place[graph.adjacency[square]].tolist()) for square in along_longest_axis]
    enters_at = np.sort([min([square, *others]) for square, others in enumerate(near)])
    width = int(np.max(enters_at.searchsorted(range(len(near)), "right") - np.arange(len(near))))
    _SLOTS.enforce(width)
    named = [int(place[graph.number(square)]) for square in (tour.start, tour.end) if square]
    origins, targets = ends_of(graph, tour.value_of(RequiredMoves) or ())
    required = {(min(pair), max(pair)) for pair in zip(place[origins], place[targets], strict=True)}
    closing = {(min(named), max(named))} if tour.closed and len(named) == 2 else set()
    if any(later not in near[square] for square, later in required | closing):
        yield 0
        return
    frontier = _Frontier(tour, width, set(named), graph.size, len(required - closing))

    def advance(frontier: _Frontier, square: int) -> None:
        frontier.enter(square)
        for later in (other for other in near[square] if other > square):
            frontier.enter(later)
            if (square, later) not in closing:
                frontier.decide(square, later, (square, later) in required)
            _STATES.enforce(len(frontier.counts))
        frontier.leave(square)
        frontier.prune({v: sum(w > square for w in near[v]) for v in frontier.slots})
        frontier.merge()

    sampled_at = _FIRST_SAMPLED_AT
    for square in range(len(near)):
        engine.report(f"square {square + 1} of {len(near)}, {len(frontier.counts):,} states")
        if len(frontier.counts) >= sampled_at:
            # Some of the states, followed to the end, give a bound to show if time runs out.
            sample, most = frontier, len(frontier.counts) // _SAMPLED_ONE_IN
            sampled_at = 3 * len(frontier.counts)
            for later in range(square, len(near)):
                advance(sample := sample.commonest(most), later)
            yield sample.total
        advance(frontier, square)
    yield frontier.total


class _Frontier:
    def __init__(self, tour: Tour, width: int, named: set[int], size: int, owed: int) -> None:
        self.missing, self.named, self.width, self.size = tour.missing.start, named, width, size
        self.owed = owed  # required moves that are still to be decided
        self.closed = tour.closed and len(named) < 2  # with both named, it is a path between them
        self.slots: dict[int, int] = {}
        self.states = np.full((1, -(-(width + 2) // 8) * 8), PASSED, dtype=np.int8)
        self.states[0, [MISSED, FREE_ENDS]] = 0, 0 if self.closed else 2 - len(named)
        self.counts: NDArray[Any] = np.ones(1, dtype=np.int64)
        self.seen: set[int] = set()
        self.total = 0

    def commonest(self, most: int) -> "_Frontier":
        """A copy with only the states that have the most ways to them.

        Each number of ends and missed squares has its share, or those that spent theirs too soon
        would crowd out the rest.
        """
        order, other = np.argsort(-self.counts, kind="stable"), copy(self)
        spent = self.states[order, MISSED].astype(int) * 3 + self.states[order, FREE_ENDS]
        kinds = np.unique(spent)
        share = most // max(len(kinds), 1)
        kept = np.concatenate([order[:0], *(order[spent == kind][:share] for kind in kinds)])
        other.states, other.counts = self.states[kept], self.counts[kept]
        other.slots, other.seen = dict(self.slots), set(self.seen)
        return other

    def enter(self, square: int) -> None:
        if square in self.seen:
            return
        self.seen.add(square)
        self.slots[square] = slot = min(set(range(self.width)) - set(self.slots.values()))
        self.states[:, slot] = slot

    def decide(self, a: int, b: int, is_required: bool) -> None:
        """Add the states that use the edge to those that do not, or put them in their place."""
        u, v = self.slots[a], self.slots[b]
        usable = (self.states[:, u] != PASSED) & (self.states[:, v] != PASSED)
        states, counts = self.states[usable], self.counts[usable]
        if is_required:
            self.states, self.counts, self.owed = self.states[:0], self.counts[:0], self.owed - 1
        far_u, far_v = states[:, u].copy(), states[:, v].copy()
        states[:, [u, v]] = PASSED
        closes, spans = far_u == v, (far_u == TO_AN_END) & (far_v == TO_AN_END)
        done = closes if self.closed else spans
        self._finish(states[done], counts[done])
        for this, that in ((far_u, far_v), (far_v, far_u)):
            rows = np.flatnonzero(this >= 0)
            states[rows, this[rows]] = that[rows]
        goes_on = ~closes & ~spans
        self.states = np.vstack([self.states, states[goes_on]])
        self.counts = np.concatenate([self.counts, counts[goes_on]])

    def leave(self, square: int) -> None:
        slot, states = self.slots.pop(square), self.states
        far = states[:, slot].copy()
        states[:, slot] = PASSED
        untouched, is_end = far == slot, (far != slot) & (far != PASSED)
        states[:, MISSED] += untouched
        if square in self.named:
            valid = far == PASSED if self.closed else is_end
        else:
            states[:, FREE_ENDS] -= is_end
            valid = (states[:, FREE_ENDS] >= 0) & (states[:, MISSED] <= self.missing)
        done = valid & (far == TO_AN_END)
        self._finish(states[done], self.counts[done])
        rows = np.flatnonzero(is_end & (far >= 0))
        states[rows, far[rows]] = TO_AN_END
        self.states, self.counts = states[valid & ~done], self.counts[valid & ~done]

    def _finish(self, states: NDArray[np.int8], counts: NDArray[Any]) -> None:
        """A strand has become a whole tour: no other may exist, and the rest is missed."""
        if self.owed:
            return
        slots = states[:, : self.width]
        untouched = slots == np.arange(self.width)
        whole = ((slots == PASSED) | untouched).all(axis=1)
        whole &= (
            untouched.sum(axis=1) + states[:, MISSED] + self.size - len(self.seen) == self.missing
        )
        for square in self.named if self.closed else ():
            whole &= (
                ~untouched[:, self.slots[square]] if square in self.slots else square in self.seen
            )
        self.total += sum(counts[whole].tolist())

    def prune(self, undecided: dict[int, int]) -> None:
        """Drop the states whose squares lack more moves than ends and missed squares can excuse."""
        states = self.states
        excuses = states[:, FREE_ENDS] + 2 * (self.missing - states[:, MISSED].astype(np.int16))
        for square, slot in self.slots.items():
            if undecided[square] < 2 and square not in self.named:
                needs = (states[:, slot] != PASSED).astype(np.int8) + (states[:, slot] == slot)
                excuses -= np.maximum(needs - undecided[square], 0)
        self.states, self.counts = states[excuses >= 0], self.counts[excuses >= 0]

    def merge(self) -> None:
        if not len(self.counts):
            return
        if self.counts.dtype != object and self.counts.max() > 2**50:
            self.counts = self.counts.astype(object)
        words = self.states.view(np.uint64)
        order = np.lexsort(words.T)
        words = words[order]
        firsts = np.flatnonzero(np.append(True, (words[1:] != words[:-1]).any(axis=1)))
        self.states, self.counts = (
            self.states[order[firsts]],
            np.add.reduceat(self.counts[order], firsts),
        )


def objection(tour: Tour) -> str | None:
    if tour.longest < 3 or (tour.start and tour.start == tour.end):
        return "it is for tours of three squares or more"
    return (
        f"it misses at most {_MOST_MISSED} squares" if tour.missing.start > _MOST_MISSED else None
    )


def takes(rule: AnyRule) -> bool:
    return only(*ENDS, RequiredMoves, ForbiddenMoves)(rule) and rule.looks_at <= Sight.EDGES


MODEL = Model(
    "frontier",
    "counts tours without listing them, square by square",
    objection,
    backend=None,
    answers=Tour,
    takes=takes,
    count=count_by_frontier,
)
