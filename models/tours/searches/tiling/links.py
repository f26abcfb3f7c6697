"""A tour in the making: each square has at most one square after it, and one before it.

Giving every square both is a matching problem, so a gap is mended by an augmenting path, however
far the nearest remedy lies. What results is a cover by cycles; swaps then join those into one.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from tourwright.models.core.graph import NOWHERE, Graph, Partition, components
from tourwright.models.problem.board import Ints
from tourwright.models.tours.geometry.joining import worth_trying
from tourwright.models.tours.searches.chance import Chance


class Links:
    """`after` and `before` hold NOWHERE where a link is lacking, or is not wanted.

    A square that is `held` keeps the square after it. Every array has a last entry for NOWHERE.
    """

    def __init__(self, graph: Graph, chance: Chance) -> None:
        self.graph, self.chance = graph, chance
        self.after = np.full(graph.size + 1, NOWHERE, dtype=np.int32)
        self.before = self.after.copy()
        self.is_in = np.arange(graph.size + 1) < graph.size
        self.held = np.zeros(graph.size + 1, dtype=bool)
        self.wants_after, self.wants_before = self.is_in.copy(), self.is_in.copy()

    def link(self, origins: ArrayLike, targets: ArrayLike) -> None:
        """In place of the links that they had."""
        origins, targets = np.asarray(origins), np.asarray(targets)
        self.unlink(origins)
        self.unlink(self.before[targets])
        self.after[origins], self.before[targets] = targets, origins

    def unlink(self, origins: ArrayLike) -> None:
        origins = np.asarray(origins)
        self.before[self.after[origins]] = NOWHERE
        self.after[origins] = NOWHERE

    def leave_out(self, squares: Ints) -> None:
        self.unlink(squares)
        self.unlink(self.before[squares])
        self.is_in[squares] = self.wants_after[squares] = self.wants_before[squares] = False

    def turn_round(self, squares: Ints) -> None:
        """For whole pieces."""
        self.after[squares], self.before[squares] = self.before[squares], self.after[squares]

    @property
    def tails(self) -> Ints:
        """The squares that lack one after them."""
        return np.flatnonzero(self.wants_after & (self.after == NOWHERE))

    @property
    def heads(self) -> Ints:
        return np.flatnonzero(self.wants_before & (self.before == NOWHERE))

    def mend(self, spare: int = 0, reach: float = math.inf) -> None:
        """Until only `spare` tails are left, or no more can be mended within `reach` exchanges."""
        for may_turn_back in (False, True):  # a cycle of two squares is the last resort
            while len(tails := self.tails) > spare:
                if not self._augment(tails, reach, may_turn_back):
                    break

    def _augment(self, tails: Ints, reach: float, may_turn_back: bool) -> bool:
        """Grow a tree from every tail at once: it takes a square, whose owner takes another."""
        taken_by = np.full(len(self.after), NOWHERE, dtype=np.int32)
        is_open = self.wants_before & ~self.held[self.before]
        seekers, roots = tails, np.arange(len(tails))
        is_served, heads = np.zeros(len(tails), dtype=bool), []
        while len(seekers) and reach > 0:
            near = self.graph.neighbours[seekers]
            is_choice = is_open[near]
            if not may_turn_back:
                is_choice &= near != self.before[seekers, None]
            rows, slots = np.nonzero(is_choice)
            shuffled = self.chance.permutation(len(rows))
            rows, wanted = rows[shuffled], near[rows, slots][shuffled]
            taken_by[wanted] = seekers[rows]
            has_won = taken_by[wanted] == seekers[rows]
            wanted, roots = wanted[has_won], roots[rows[has_won]]
            is_open[wanted] = False
            is_head = self.before[wanted] == NOWHERE
            served, firsts = np.unique(roots[is_head], return_index=True)
            heads.append(wanted[is_head][firsts])
            is_served[served] = True
            goes_on = ~is_served[roots]
            seekers, roots, reach = self.before[wanted[goes_on]], roots[goes_on], reach - 1
        targets = np.concatenate(heads)
        while len(targets):
            origins = taken_by[targets]
            given_up = self.after[origins]
            self.after[origins], self.before[targets] = targets, origins
            targets = given_up[given_up != NOWHERE]
        return bool(is_served.any())

    def pieces(self) -> Ints:
        """A label for each square, from 0; NOWHERE for those left out."""
        linked = np.flatnonzero(self.after != NOWHERE)
        labels = components(linked, self.after[linked], len(self.after))
        is_used = np.bincount(labels[self.is_in], minlength=len(labels)) > 0
        return np.where(self.is_in, (is_used.cumsum(dtype=np.int32) - 1)[labels], NOWHERE)

    def crossings(self, pieces: Ints) -> tuple[Ints, Ints]:
        """Some moves from one piece to another that could become links, in a random order."""
        origins, targets = [], []
        can_leave = self.wants_after & ~self.held
        can_enter = self.wants_before & ~self.held[self.before]
        for near in self.graph.neighbours.T:
            crosses = can_leave[:-1] & can_enter[near] & (pieces[:-1] != pieces[near])
            origins.append(np.flatnonzero(crosses).astype(np.int32))
            targets.append(near[crosses])
        shuffled = self.chance.permutation(sum(map(len, origins)))
        return np.concatenate(origins)[shuffled], np.concatenate(targets)[shuffled]

    def swap(self, pieces: Ints, origins: Ints, targets: Ints) -> bool:
        """Join pieces: where u -> p and q -> v lie in two, take u -> v and q -> p instead.

        If u is a tail or v a head, the other piece is opened, and the one move is enough.
        """
        p, q = self.after[origins], self.before[targets]
        fits = (p == NOWHERE) | (q == NOWHERE)
        for near in self.graph.neighbours.T:
            fits |= near[q] == p
        swaps = np.column_stack([origins, targets, p, q])[fits]
        sets, has_joined = Partition(int(pieces.max()) + 1), False
        for u, v, p, q in swaps[np.sort(worth_trying(swaps, pieces))].tolist():
            if self.after[u] == p and self.before[v] == q and sets.unite(pieces[u], pieces[v]):
                self.after[u], self.before[v], self.after[q], self.before[p] = v, u, p, q
                self.after[NOWHERE] = self.before[NOWHERE] = NOWHERE
                has_joined = True
        return has_joined

    def walk(self, first: int) -> Ints:
        """The squares of its piece from this one on."""
        after, order = self.after.data, [first]
        square = after[first]
        while square not in (first, NOWHERE):
            order.append(square)
            square = after[square]
        return np.array(order, dtype=np.int32)
