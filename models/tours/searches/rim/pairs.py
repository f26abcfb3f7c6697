"""The pairs of moves that a measure counts, on a board too large to list them."""

import numpy as np

from tourwright.models.core.box import MoveGraph
from tourwright.models.problem.board import Board, Ints
from tourwright.models.problem.pieces import Piece
from tourwright.models.problem.rules.aims import Aim
from tourwright.models.tours.searches.annealing.landscape import cost_of_a_pair, pairs_of

_KEY = np.array([1 << 26, 1])  # for a square, even one that is a little off the board


class Pairs:
    """An edge is the earlier of its squares in reading order, and the number of its vector."""

    def __init__(self, piece: Piece, aim: Aim) -> None:
        assert aim.measure
        self.reach = MoveGraph(Board((1, 1)), piece).reach
        self.cost = cost_of_a_pair(aim)
        patch = MoveGraph(Board((2 * self.reach + 1,) * 2), piece)
        low, high = (patch.squares[ends] for ends in patch.edges)
        self.vectors, numbers = np.unique(high - low, axis=0, return_inverse=True)
        one, other = np.sort(pairs_of(patch, aim.measure)).T
        kinds = np.column_stack([numbers[one], numbers[other], low[other] - low[one]])
        self._kinds = np.unique(kinds, axis=0)  # two vectors, and the way from edge to edge

    def among(self, origins: Ints, numbers: Ints) -> Ints:
        """A row for each two of these edges that make a pair, by their places."""
        keys = origins @ _KEY * len(self.vectors) + numbers
        order = keys.argsort()
        one, kind = np.nonzero(numbers[:, None] == self._kinds[:, 0])
        ways = self._kinds[:, 2:] @ _KEY * len(self.vectors) + self._kinds[:, 1] - self._kinds[:, 0]
        wanted = keys[one] + ways[kind]
        other = order[keys[order].searchsorted(wanted).clip(max=len(keys) - 1)]
        return np.asarray(np.column_stack([one, other])[keys[other] == wanted])

    def count(self, is_made: Ints) -> int:
        """In a table `[vector, row, column]` of a whole board's edges."""
        _, rows, columns = is_made.shape
        total = 0
        for one, other, down, right in self._kinds.tolist():
            first, last = max(-right, 0), columns - max(right, 0)
            here = is_made[one, : rows - down, first:last]
            there = is_made[other, down:, first + right : last + right]
            total += int(np.count_nonzero(here & there))
        return total
