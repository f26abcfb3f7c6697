"""Rearrange a tour until given squares come at given steps, waypoints in their order, and
constraints on the steps of a few squares hold.

A tour is cut between steps, at gaps: gap i lies before step i. Two rearrangements keep it a tour:
a stretch is read backwards, or A B C D E becomes A D C B E. Each round looks at many of both, and
takes one that leaves the stretches between those squares least wrong in length.
"""

from collections.abc import Iterator

import numpy as np

from tourwright.models.core.graph import NOWHERE, Graph
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.moves import RequiredMoves
from tourwright.models.tours.constraints.conditions import timing_truths
from tourwright.models.tours.constraints.margins import margins, squares_in
from tourwright.models.tours.constraints.terms import within
from tourwright.models.tours.geometry.numbering import ends_of
from tourwright.models.tours.searches.chance import Chance

_TEMPERATURE = 0.3
_POWER = 0.75  # under 1, so that putting one stretch right is worth making another worse
_WEIGHT_GAINED, _WEIGHT_KEPT = 0.1, 0.98  # in a round, by a stretch that is still wrong
_EXCHANGES_SAMPLED = 20_000
GAPS_SAMPLED = 20_000
_MOST_ENTRIES = 10_000_000  # in an array with a row for each rearrangement


class Retimer:
    def __init__(
        self, tour: Tour, graph: Graph, runs: list[tuple[int, int]], chance: Chance
    ) -> None:
        self.tour, self.graph, self.chance = tour, graph, chance
        self.steps, timed = np.array(sorted(runs), dtype=np.int64).reshape(-1, 2).T
        self.needed = np.array([*timed, *map(graph.number, tour.waypoints)], dtype=np.int64)
        self.truths = timing_truths(tour)
        self.named = squares_in(within(self.truths))
        self.squares = np.array([*self.needed, *self.named])
        self.weights = np.ones(len(self._errors(self.squares, graph.size)))
        required = tour.required_moves
        self.required = ends_of(graph, required)
        one_way = [m for m in required if m.is_directed or RequiredMoves((m,)).arcs & tour.walls]
        self.one_way = ends_of(graph, one_way)[0]

    def retimed(self, order: Ints, rounds: int) -> Iterator[Ints | None]:
        """None after each round; and last the order, if it comes right."""
        tour = self.tour
        if not np.isin(self.needed, order).all() or len(order) <= self.steps.max(initial=0):
            return
        if tour.closed and not (tour.start or tour.end):
            step = self.steps[0] if len(self.steps) else 0
            first = self.needed[0] if len(self.needed) else self.chance.choice(order)
            order = np.roll(order, step - np.flatnonzero(order == first)[0])
        for _ in range(rounds):
            place = np.full(self.graph.size + 1, NOWHERE)
            place[order] = np.arange(len(order))
            if not self._errors(place[self.squares], len(order)).any():
                yield order
                return
            order = self._improved(order, place)
            yield None

    def _errors(self, places: Ints, length: int) -> Ints:
        """By how many steps each stretch or truth is wrong, for each row of the squares' places."""
        timed, waypoints, named = np.split(places, [len(self.steps), len(self.needed)], axis=-1)
        between_clues = np.abs(np.diff(timed - self.steps, prepend=0, append=0))
        backwards = np.maximum(-np.diff(waypoints), 0)
        errors = [between_clues, backwards]
        if self.truths:
            steps = dict(zip(self.named, named.T + 1, strict=True))
            each = margins(self.truths, steps, length, self.tour.closed)
            errors.append(np.maximum(-np.stack(each, axis=-1), 0))
        return np.concatenate(errors, axis=-1)

    def _improved(self, order: Ints, place: Ints) -> Ints:
        can_cut = self._cuttable(order, place)
        now = place[self.squares]
        a, b = self._sample(np.array(self._reversals(order, place, can_cut)), len(now))
        inside = (a[:, None] <= now) & (now < b[:, None])
        reversed_at = np.where(inside, (a + b - 1)[:, None] - now, now)
        exchanges = self._exchanges(order, place, can_cut), self._shifts(order, place, can_cut)
        gaps = self._sample(np.hstack(exchanges), len(now))
        i, k, j, m = gaps[:, :, None]
        shifts = np.select(
            [now < i, now < k, now < j, now < m], [0, m - k, m - j - (k - i), i - j], 0
        )
        errors = self._errors(np.vstack([reversed_at, now + shifts]), len(order))
        if not len(errors):
            return order
        costs, is_wrong = errors**_POWER @ self.weights, self._errors(now, len(order)) > 0
        self.weights = 1 + (self.weights - 1) * _WEIGHT_KEPT + _WEIGHT_GAINED * is_wrong
        best = int((costs - _TEMPERATURE * self.chance.gumbel(size=len(costs))).argmin())
        if best < len(a):
            first, beyond = a[best], b[best]
            return np.concatenate([order[:first], order[first:beyond][::-1], order[beyond:]])
        parts = np.split(order, gaps[:, best - len(a)])
        return np.concatenate([parts[index] for index in (0, 3, 2, 1, 4)])

    def _cuttable(self, order: Ints, place: Ints) -> Bools:
        """For each gap. The first and the last can be cut only at an end that is free."""
        can_cut = np.ones(len(order) + 1, dtype=bool)
        a, b = (place[ends] for ends in self.required)
        can_cut[np.maximum(a, b)[np.abs(a - b) == 1]] = False
        can_cut[0] = not (self.tour.closed or self.tour.start)
        can_cut[-1] = not (self.tour.closed or self.tour.end)
        return can_cut

    def _moves(self, order: Ints, place: Ints, rows_each: int = 1) -> tuple[Ints, Ints]:
        """Pairs of steps x < y whose squares are a move apart; where they are many, a sample.

        The caller will look up so many rows of neighbours for each.
        """
        steps = np.arange(len(order))
        if len(order) > GAPS_SAMPLED:
            steps = self.chance.choice(len(order), GAPS_SAMPLED)
        near = place[self.graph.neighbours[order[steps]]]
        rows, slots = np.nonzero(near > steps[:, None] + 1)
        x, y = self._sample(np.array([steps[rows], near[rows, slots]]), rows_each * near.shape[1])
        return x, y

    def _sample(self, candidates: Ints, entries_each: int) -> Ints:
        """The columns; or, if they would need too many entries, some of them."""
        count, most = candidates.shape[1], _MOST_ENTRIES // entries_each + 1
        return candidates if count <= most else candidates[:, self.chance.choice(count, most)]

    def _joins(self, order: Ints, x: Ints, y: Ints) -> Bools:
        """Whether each step x can be followed by step y. Beyond the ends anything can."""
        is_outside = (x < 0) | (y >= len(order))
        near = self.graph.neighbours[order.take(x, mode="clip")]
        return np.asarray(is_outside | (near == order.take(y, mode="clip")[:, None]).any(axis=1))

    def _reversals(self, order: Ints, place: Ints, can_cut: Bools) -> tuple[Ints, Ints]:
        """The gaps round each stretch that can be read backwards."""
        x, y = self._moves(order, place)
        from_the_start = y[x == 0]
        fits = self._joins(order, x + 1, y + 1)
        a = np.concatenate([x[fits] + 1, np.zeros_like(from_the_start)])
        b = np.concatenate([y[fits] + 1, from_the_start])
        fixed = np.sort(place[self.one_way])
        is_free = can_cut[a] & can_cut[b] & (fixed.searchsorted(a) == fixed.searchsorted(b))
        return a[is_free], b[is_free]

    def _shifts(self, order: Ints, place: Ints, can_cut: Bools) -> Ints:
        """Exchanges in which C is empty: a stretch that the tour can skip is put in elsewhere."""
        x, y = self._moves(order, place, rows_each=self.graph.neighbours.shape[1])
        first, beyond = x + 1, y
        gaps = place[self.graph.neighbours[order[first]]] + 1
        rows, slots = np.nonzero((gaps > 0) & ((gaps < first[:, None]) | (gaps > beyond[:, None])))
        gaps = np.array([first[rows], beyond[rows], gaps[rows, slots]])
        fits = can_cut[gaps].all(axis=0) & self._joins(order, gaps[1] - 1, gaps[2])
        return np.asarray(np.sort(gaps[:, fits], axis=0)[[0, 1, 1, 2]])

    def _exchanges(self, order: Ints, place: Ints, can_cut: Bools) -> tuple[Ints, Ints, Ints, Ints]:
        """Gaps i < k < j < m such that i to j could be cut out as a cycle, and so could k to m."""
        x, y = self._moves(order, place)
        # Steps x to y close into a cycle; the tour must be able to go round them.
        fits = self._joins(order, x - 1, y + 1) & can_cut[x] & can_cut[y + 1]
        low, high = x[fits], y[fits] + 1
        by_low = low.argsort()
        low, high = low[by_low], high[by_low]
        begins, ends = low.searchsorted(low, "right"), low.searchsorted(high)
        spanning = np.flatnonzero(begins < ends)
        if not len(spanning):
            return low[:0], low[:0], low[:0], low[:0]
        first = self.chance.choice(spanning, min(_EXCHANGES_SAMPLED, 10 * len(order)))
        second = self.chance.integers(begins[first], ends[first])
        interleaves = high[second] > high[first]
        first, second = first[interleaves], second[interleaves]
        return low[first], low[second], high[first], high[second]
