"""Four strips that fit together: their lines close no cycle, and each corner can be filled.

If every move changes the colour of its square, a strip carries a current of moves from dark squares
to light, which is the same all along it. A corner's **charge** is what its squares lack in moves,
the dark ones' less the light ones', and it must be zero. For another piece it must be even.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

from tourwright.models.problem.board import Bools, Ints, Vector
from tourwright.models.tours.searches.chance import Chance
from tourwright.models.tours.searches.rim.strips import Strips

TOP, BOTTOM, LEFT, RIGHT = range(4)
CORNERS = list(product((TOP, BOTTOM), (LEFT, RIGHT)))
_KEPT = 300  # strips for a side
_NOISE = 1.0  # in the cost of a whole side


@dataclass(frozen=True)
class Shape:
    direction: Vector  # of the lines; neither part is negative
    depths: tuple[int, int]  # of the top and the bottom strip, and of the other two
    repeats: int  # a period is so many of the shortest that the two kinds of side have in common

    def seen_from(self, side: int) -> tuple[Vector, int, int]:
        """The direction, the depth and the period of its strip."""
        a, b = self.direction if side < LEFT else self.direction[::-1]
        return (a, b), self.depths[side >= LEFT], self.repeats * max(b, 1)


def colours(squares: Ints) -> Ints:
    return np.asarray(1 - 2 * (squares.sum(axis=-1) % 2))


class Sides:
    """The bottom and the right side have the strips of the other two, turned half round."""

    def __init__(
        self, sides: Vector, shape: Shape, vectors: Ints, top: Strips, left: Strips
    ) -> None:
        self.shape, self._sides, self._reach = shape, np.array(sides), int(vectors.max())
        self.least_corner = max(shape.depths) + self._reach
        self.changes_colour = bool((vectors.sum(axis=1) % 2).all())
        self._strips = [top, top, left, left]
        for side in range(4):
            self._keep_the_cheapest(side)
        a, b = shape.direction
        self._last_line = a * (sides[1] - 1) - b * (sides[0] - 1)  # through the bottom right
        self._facing = (LEFT, RIGHT) if self._last_line < 0 else (TOP, BOTTOM)
        joined = ((TOP, RIGHT), (BOTTOM, LEFT), self._facing)
        self._endless = {pair: self._is_endless(*pair) for pair in joined}
        self._charges = {corner: self._charges_of(corner) for corner in CORNERS}

    def _keep_the_cheapest(self, side: int) -> None:
        """As many of each current."""
        strips, corner = self._strips[side], next(each for each in CORNERS if side in each)
        currents = self._reduced(self._given_by_a_side(side, corner))
        order = np.lexsort((strips.costs, currents))
        ranks = np.arange(len(order)) - currents[order].searchsorted(currents[order])
        kept = order[ranks.argsort(kind="stable")[:_KEPT]]
        self._strips[side] = Strips(strips.moves[kept], strips.shifts[kept], strips.costs[kept])

    def _reduced(self, charges: Ints) -> Ints:
        return charges if self.changes_colour else charges % 2

    def _from_the_side(self, side: int, squares: Ints) -> Ints:
        """The coordinates in its strip."""
        turned = self._sides - 1 - squares if side in (BOTTOM, RIGHT) else squares
        return turned if side < LEFT else turned[..., ::-1]

    def _moves(self, side: int) -> Ints:
        """The strips' moves as the board has them."""
        moves = self._strips[side].moves * (-1 if side in (BOTTOM, RIGHT) else 1)
        return moves if side < LEFT else moves[..., ::-1]

    def _from_the_corner(self, corner: tuple[int, int], squares: Ints) -> Ints:
        """It is its own inverse."""
        return np.where(np.isin(corner, (BOTTOM, RIGHT)), self._sides - 1 - squares, squares)

    def _block(self, corner: tuple[int, int], side: int) -> Ints:
        return self._from_the_corner(corner, np.argwhere(np.ones((side, side))))

    def _around(self, corner: tuple[int, int]) -> Ints:
        squares = self._block(corner, self.least_corner + self._reach)
        return np.asarray(squares[~self._is_in(corner, squares)])

    def _is_in(self, corner: tuple[int, int], squares: Ints) -> Bools:
        return np.asarray(self._from_the_corner(corner, squares).max(axis=-1) < self.least_corner)

    def _given(self, corner: tuple[int, int], squares: Ints, moves: Ints) -> Ints:
        targets = squares[:, None] + moves
        return np.asarray((colours(targets) * self._is_in(corner, targets)).sum(axis=(-1, -2)))

    def _given_by_a_side(self, side: int, corner: tuple[int, int]) -> Ints:
        squares, moves = self._around(corner), self._moves(side)
        rows, columns = self._from_the_side(side, squares).T
        inside = rows < moves.shape[1]
        return self._given(
            corner, squares[inside], moves[:, rows[inside], columns[inside] % moves.shape[2]]
        )

    def _charges_of(self, corner: tuple[int, int]) -> Ints:
        """For each strip of its one side, and each of its other."""
        around = self._around(corner)
        on_lines = around[(self._from_the_corner(corner, around) >= self.shape.depths).all(axis=1)]
        by_lines = self._given(corner, on_lines, np.outer((1, -1), self.shape.direction))
        one, other = (self._given_by_a_side(side, corner) for side in corner)
        wanted = 2 * colours(self._block(corner, self.least_corner)).sum()
        return np.asarray(wanted - by_lines - one[:, None] - other)

    def _is_endless(self, *sides: int) -> Bools:
        from tourwright.models.tours.searches.rim import rim_kernel as kernel

        tables = []
        for side in sides:
            shifts, sign = self._strips[side].shifts, 1 if side in (TOP, RIGHT) else -1
            lines = np.arange(shifts.shape[1]) - self._last_line * (side in (BOTTOM, RIGHT))
            tables.append(np.ascontiguousarray(sign * shifts[:, sign * lines % max(len(lines), 1)]))
        ones, others = tables
        is_endless = np.ones((len(ones), len(others)), dtype=bool)
        if ones.size and others.size:  # a side that runs along the lines meets none
            kernel.mark_endless(ones, others, is_endless)
        return is_endless

    def choose(self, charges: Ints, chance: Chance) -> list[int] | None:
        """The cheapest strips, give or take a little, that leave the corners with these charges."""
        fits = {
            corner: self._reduced(self._charges[corner] - charge) == 0
            for corner, charge in zip(CORNERS, charges, strict=True)
        }
        for pair, is_endless in self._endless.items():
            fits[pair] = fits.get(pair, is_endless) & is_endless
        if not all(table.any() for table in fits.values()):
            return None
        fits |= {(b, a): table.T for (a, b), table in fits.items()}
        costs = []
        for side, strips in enumerate(self._strips):
            length = self._sides[int(side < LEFT)] - 2 * self.least_corner
            noise = chance.gumbel(scale=_NOISE, size=len(strips.costs))
            costs.append(strips.costs * length / strips.moves.shape[2] - noise)
        # Given the two sides that face each other, the other two can be chosen apart.
        one, other = self._facing
        ones, others = np.nonzero(fits[one, other])
        chosen, totals = {one: ones, other: others}, costs[one][ones] + costs[other][others]
        for side in {TOP, BOTTOM, LEFT, RIGHT} - {one, other}:
            order = costs[side].argsort()
            fit = fits[one, side].take(order, 1)[ones] & fits[other, side].take(order, 1)[others]
            chosen[side] = order[fit.argmax(axis=1)]
            totals = np.where(fit.any(axis=1), totals + costs[side][chosen[side]], np.inf)
        best = totals.argmin()
        return [int(chosen[side][best]) for side in range(4)] if totals[best] < np.inf else None

    def laid(self, chosen: list[int]) -> Ints:
        """`[first or second, row, column]`: how much further on each square's partners are, in
        reading order. The corners are not right."""
        strides = self._sides[1], 1
        steps = np.empty((2, *self._sides), dtype=np.int32)
        steps[0] = np.dot(self.shape.direction, strides)
        steps[1] = -steps[0, 0, 0]
        for side, strip in enumerate(chosen):
            view = steps[:, ::-1, ::-1] if side in (BOTTOM, RIGHT) else steps
            view = view if side < LEFT else view.swapaxes(1, 2)
            pattern = np.moveaxis(self._moves(side)[strip] @ strides, 2, 0)
            view[:, : pattern.shape[1]] = pattern.take(range(view.shape[2]), axis=2, mode="wrap")
        return steps
