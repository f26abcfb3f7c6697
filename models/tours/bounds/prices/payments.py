"""What the squares pay. The bound rests on this file alone."""

from collections.abc import Callable, Iterator
from itertools import combinations

import numpy as np

from tourwright.models.core.box import MoveGraph
from tourwright.models.core.graph import NOWHERE
from tourwright.models.problem.board import Ints

_NEVER = 1 << 29  # far above any price, and three of them fit in 32 bits


def pairs_of(vectors: Ints) -> list[tuple[int, int, bool]]:
    """Each two ways out of a square, and whether they make a turn."""
    directions = vectors // np.gcd.reduce(np.abs(vectors), axis=1)[:, None]
    turns = (directions[:, None] != -directions).any(axis=2)
    return [(i, j, bool(turns[i, j])) for i, j in combinations(range(len(vectors)), 2)]


class Payments:
    """For a leaper's complete tours of two squares or more. A turn costs `unit`.

    `half(vector)` has a number for the move from each square. The move's price is that less the
    number of the move back, so the two prices of an edge cancel.
    """

    def __init__(
        self, graph: MoveGraph, closed: bool, unit: int, half: Callable[[Ints], Ints]
    ) -> None:
        self.unit, self._vectors = unit, np.array(graph.leaps)
        self._prices = np.empty((len(graph.leaps), graph.size), dtype=np.int32)
        for row, vector in zip(self._prices, graph.leaps, strict=True):
            targets, forth = graph.step(vector), np.array(vector)
            row[:] = np.where(targets == NOWHERE, _NEVER, half(forth) - half(-forth)[targets])
        cheapest = np.full(graph.size, _NEVER // 2, dtype=np.int32)
        for _, _, paid in self._of_pairs():
            np.minimum(cheapest, paid, out=cheapest)
        self._of_an_end = 0  # an end pays at least so much more than its square's least
        if not closed:
            alone, has_a_pair = self._prices.min(axis=0), cheapest < _NEVER // 2
            self._of_an_end = int((alone - cheapest)[has_a_pair].min(initial=_NEVER // 2))
            np.minimum(cheapest, alone - self._of_an_end, out=cheapest)
        self._cheapest = cheapest
        self.least = int(cheapest.sum(dtype=np.int64)) + 2 * self._of_an_end

    def _of_pairs(self) -> Iterator[tuple[int, int, Ints]]:
        for i, j, is_a_turn in pairs_of(self._vectors):
            yield i, j, self._prices[i] + self._prices[j] + self.unit * is_a_turn

    def slacks_of_pairs(self) -> Iterator[tuple[int, int, Ints]]:
        """For each two vectors, what each square then pays beyond its share of `least`."""
        return ((i, j, paid - self._cheapest) for i, j, paid in self._of_pairs())

    def slacks_of_ends(self) -> Ints:
        """The same for each vector, as the one move of an end."""
        return np.asarray(self._prices - self._cheapest - self._of_an_end)
