"""Which tours count as the same: the symmetries and reversals that keep an instance's rules."""

from itertools import islice

import numpy as np

from tourwright.models.graph import MoveGraph
from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints
from tourwright.models.problem.kinds import Tour
from tourwright.models.symmetries import board_symmetries
from tourwright.models.tours.symmetry import keeping_the_turn

Numbers = tuple[int, ...]  # a tour, as the numbers of its squares


class Orbits:
    """For tours of one length. A closed tour that no rule pins is taken from its lowest square."""

    def __init__(self, tour: Tour, strict: bool) -> None:
        self.tour, self.graph = tour, MoveGraph(tour.board, tour.piece)
        length = self.graph.size - tour.missing.start
        pins = [(step - 1, square) for step, square in tour.clues]
        pins += [
            (step, square) for step, square in ((0, tour.start), (length - 1, tour.end)) if square
        ]
        self._pins = {(step, self.graph.number(square)) for step, square in pins}
        self.floats = tour.closed and not pins and not tour.parity
        images = list(
            islice(board_symmetries(self.graph), limits.SYMMETRIES.most + 1 if strict else 48)
        )
        limits.SYMMETRIES.enforce(len(images))
        self.images = list(keeping_the_turn(tour, self.graph, images))
        steps = np.arange(length)
        retimings = [steps] if tour.parity else [steps, steps[::-1]]
        if tour.closed and pins and not tour.parity:  # it may be read from another square
            retimings = [np.roll(order, shift) for order in retimings for shift in range(length)]
        self._group = [
            (image, order)
            for image in self.images
            for order in retimings
            if {(step, int(image[v])) for step, v in self._pins} == self._retimed(order)
        ]

    def _retimed(self, order: Ints) -> set[tuple[int, int]]:
        return {(int(order[step]) if step < len(order) else step, v) for step, v in self._pins}

    @property
    def is_reversible(self) -> bool:
        """Whether every tour, read backwards, is a tour too."""
        return not self.tour.parity and len(self._pins) <= self.tour.closed

    def _normal(self, numbers: Ints) -> Numbers:
        return tuple((np.roll(numbers, -numbers.argmin()) if self.floats else numbers).tolist())

    def orbit(self, squares: Ints) -> list[Numbers]:
        """The tour itself first."""
        numbers = self.graph.numbers[tuple(squares.T)]
        return list(
            dict.fromkeys(self._normal(image[numbers[order]]) for image, order in self._group)
        )

    def backwards(self, numbers: Numbers) -> Numbers:
        step = min(self._pins)[0] if self.tour.closed and self._pins else None
        reverse = np.array(numbers[::-1])
        return self._normal(reverse if step is None else np.roll(reverse, 2 * step + 1))
