"""A rectangle whose edges are joined with a half twist."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from tourwright.models.problem.board import Board, Ints


@dataclass(frozen=True)
class TwistedBoard(Board):
    """A piece that goes round a twisted axis comes back with the other axis reversed.

    >>> strip = TwistedBoard((3, 5), wrapped_axes=frozenset([1]), twisted_axes=frozenset([1]))
    >>> strip.folded(np.array([[0, 5], [0, -2], [0, 10]])).tolist()
    [[2, 0], [2, 3], [0, 0]]
    """

    why_no_box: ClassVar[str] = "it needs edges that are joined plainly, and these are twisted"

    twisted_axes: frozenset[int] = frozenset()  # each is wrapped too

    @property
    def laps(self) -> tuple[int, ...]:
        """How far a piece goes round each axis before it is back, and not as its mirror image.

        Only then does a slide end. If it ended at its square, it could not always be reversed.
        """
        sides = enumerate(self.sides)
        return tuple(2 * side if self.is_twisted(axis) else side for axis, side in sides)

    def is_twisted(self, axis: int) -> bool:
        return axis in self.twisted_axes

    def folded(self, points: Ints) -> Ints:
        squares = super().folded(points)
        for axis in self.twisted_axes:
            is_reversed, other = points[..., axis] // self.sides[axis] % 2 == 1, 1 - axis
            mirrored = self.sides[other] - 1 - squares[..., other]
            squares[..., other] = np.where(is_reversed, mirrored, squares[..., other])
        return squares

    def transposed(self) -> Self:
        twisted = frozenset(1 - axis for axis in self.twisted_axes)
        return replace(super().transposed(), twisted_axes=twisted)

    @property
    def wrapping(self) -> str:
        if len(self.twisted_axes) == 2:
            return "wrapped as a projective plane"
        surface = "Klein bottle" if len(self.wrapped_axes) == 2 else "Möbius strip"
        edges = "top to bottom" if 0 in self.twisted_axes else "left to right"
        return f"twisted {edges} as a {surface}"

    def written_keys(self) -> dict[str, Any]:
        wrap = ["twisted" if a in self.twisted_axes else a in self.wrapped_axes for a in (0, 1)]
        return {**super().written_keys(), "wrap": wrap}
