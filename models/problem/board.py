"""A board: a box of squares in any dimension, less its holes, perhaps wrapped.

Every other kind of board is a subclass, which keeps its squares in such a box. It overrides what
it says differently, and has its own `Movement` for the checker and its own `Graph` for methods.
"""

import math
import operator
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from string import ascii_lowercase
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tourwright.models.problem import limits
from tourwright.models.problem.notation import abridged, counted, file_letters

Square: TypeAlias = tuple[int, ...]
Vector: TypeAlias = tuple[int, ...]
Label: TypeAlias = int | str
Walls: TypeAlias = frozenset[tuple[Square, Square]]
Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]

_AXES_SHOWN = 12


def as_square(coordinates: Iterable[int]) -> Square:
    return tuple(map(operator.index, coordinates))


class Words(NamedTuple):
    """What a kind of board calls itself and its parts."""

    board: str = "board"
    square: str = "square"
    squares: str = "squares"
    move: str = "move"
    part: str = "piece"  # that is left when some squares are removed

    def counted(self, amount: int) -> str:
        return f"{amount:,} {self.square if amount == 1 else self.squares}"


class Tiling(NamedTuple):
    """How cells lie on a page: x to the right and y down, with touching cells 1 apart."""

    next_row: tuple[float, float]  # where [1, 0] lies; [0, 1] lies at (1, 0)
    corners: tuple[tuple[float, float], ...]  # from a cell's centre, clockwise
    touching: tuple[Vector, ...]  # the cell beyond the side that begins at each corner

    def centres(self, points: ArrayLike) -> Floats:
        """An x and a y for each row and column, which need not be whole."""
        return np.asarray(np.dot(points, [self.next_row, (1, 0)]), dtype=float)


@dataclass(frozen=True)
class Board:
    words: ClassVar[Words] = Words()
    tiling: ClassVar[Tiling] = Tiling(
        (0, 1),
        ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)),
        ((-1, 0), (0, 1), (1, 0), (0, -1)),
    )
    has_coordinates: ClassVar[bool] = True  # and so a piece, which moves by vectors
    has_diagonals: ClassVar[bool] = True
    grid_words: ClassVar[str | None] = None  # for a family of any size, unless they are squares
    is_directed: ClassVar[bool] = False  # whether a move may have no way back
    # Why what holds for a box of squares may not hold here.
    why_no_box: ClassVar[str | None] = None

    sides: tuple[int, ...]
    holes: frozenset[Square] = frozenset()
    wrapped_axes: frozenset[int] = frozenset()

    @property
    def dimension(self) -> int:
        return len(self.sides)

    @cached_property
    def size(self) -> int:
        """The number of squares, holes left out."""
        return math.prod(side**n for side, n in Counter(self.sides).items()) - len(self.holes)

    @property
    def is_box(self) -> bool:
        return self.why_no_box is None

    @property
    def is_planar(self) -> bool:
        """Whether each move is one straight line on a page."""
        return self.dimension == 2 and not self.wrapped_axes

    @property
    def is_flat(self) -> bool:
        return self.is_box and self.is_planar

    @property
    def is_rectangle(self) -> bool:
        return self.is_flat and not self.holes

    @property
    def can_be_listed(self) -> bool:
        few_axes = self.dimension <= limits.LISTED_AXES.most
        return few_axes and math.prod(self.sides) <= limits.LISTED_SQUARES.most

    @cached_property
    def wraps(self) -> Bools:
        return np.isin(np.arange(self.dimension), list(self.wrapped_axes))

    @cached_property
    def hole_array(self) -> Ints:
        return np.fromiter(chain.from_iterable(self.holes), np.int64).reshape(-1, self.dimension)

    def __contains__(self, square: Square) -> bool:
        if len(square) != self.dimension or square in self.holes:
            return False
        return all(0 <= x < side for x, side in zip(square, self.sides, strict=True))

    def why_not_on(self, squares: Iterable[Square]) -> str | None:
        stray = next((square for square in squares if square not in self), None)
        return None if stray is None else f"{list(stray)} is not a square of {self.in_words}"

    def require_listing(self) -> None:
        limits.LISTED_AXES.enforce(self.dimension)
        limits.LISTED_SQUARES.enforce(math.prod(self.sides))

    def mask(self) -> Bools:
        """An array of the board's shape, true on squares and false on holes."""
        self.require_listing()
        mask = np.ones(self.sides, dtype=bool)
        mask[tuple(self.hole_array.T)] = False
        return mask

    def drawn_mask(self) -> Bools:
        """True on what a picture shows: the squares, and the holes that it fills in."""
        return np.ones_like(self.mask())

    @property
    def walls(self) -> Walls:
        """Each (origin, target) that is no move, though its reverse is."""
        return frozenset()

    @property
    def undirected(self) -> "Board":
        """With a way back from each move."""
        return self

    @property
    def former_walls(self) -> Walls:
        """The `walls` of the directed board that this was made from."""
        return frozenset()

    def is_twisted(self, axis: int) -> bool:
        return False

    def folded(self, points: Ints) -> Ints:
        """Rows of coordinates, brought back over the edges that are joined."""
        return np.where(self.wraps, points % self.sides, points)

    def parts_of(self, vector: Vector) -> Vector:
        """What a piece keeps of a change of coordinates: how far it goes in each direction."""
        return vector

    def patch(self, sides: tuple[int, ...]) -> "Board":
        """A board of the same grid, with no holes and no joined edges."""
        return Board(sides)

    def transposed(self) -> Self:
        """In two dimensions."""
        holes = frozenset(hole[::-1] for hole in self.holes)
        wrapped = frozenset(1 - axis for axis in self.wrapped_axes)
        return replace(self, sides=self.sides[::-1], holes=holes, wrapped_axes=wrapped)

    def why_no_turn(self, order: int) -> str | None:
        """Why it has no turn of which so many make a full circle."""
        if self.dimension != 2:
            return "needs two dimensions; remove the key"
        if order not in (2, 4):
            return "needs a hexagonal grid; try half-turn or quarter-turn"
        is_oblong = order == 4 and self.sides[0] != self.sides[1]
        return "needs a square board; try half-turn" if is_oblong else None

    def turned(self, squares: Ints, order: int) -> Ints:
        """Where that turn takes each square, which may be a hole."""
        (rows, columns), (r, c) = self.sides, squares.T
        return np.column_stack([rows - 1 - r, columns - 1 - c] if order == 2 else [c, rows - 1 - r])

    def name_of(self, square: Iterable[int]) -> str:
        """A chess name in two dimensions and a modest width, or else coordinates."""
        at = [int(x) for x in square]
        is_inside = all(0 <= x < side for x, side in zip(at, self.sides, strict=False))
        if len(at) == self.dimension == 2 and is_inside and self.sides[1] <= len(ascii_lowercase):
            return f"{file_letters(at[1])}{self.sides[0] - at[0]}"
        return f"[{abridged(map(str, at), _AXES_SHOWN)}]"

    @property
    def places(self) -> dict[Label, int]:
        """Where squares have labels and no coordinates: the place of each label, in order."""
        return {}

    def named(self, name: str) -> Square | None:
        """The coordinates of a chess name, on the board or off it.

        >>> Board((8, 8)).named("b1")
        (7, 1)
        """
        match = re.fullmatch(r"([a-z]{1,4})([0-9]{1,15})", name.lower())
        if not match:
            return None
        column = 0
        for letter in match[1]:
            column = column * 26 + ascii_lowercase.index(letter) + 1
        return self.sides[0] - int(match[2]), column - 1

    @property
    def edge_labels(self) -> tuple[list[str], list[str]]:
        """Of the rows and of the columns: ranks and files, or coordinates on a wide board."""
        rows, columns = map(range, self.sides)
        if len(columns) > len(ascii_lowercase):
            return list(map(str, rows)), list(map(str, columns))
        return [str(len(rows) - row) for row in rows], list(map(file_letters, columns))

    @property
    def in_words(self) -> str:
        return f"the {self} board"

    @property
    def inner_holes(self) -> frozenset[Square]:
        """Those that its name does not imply."""
        return self.holes

    @property
    def wrapping(self) -> str | None:
        """Which of its edges are joined."""
        if not (axes := sorted(self.wrapped_axes)):
            return None
        if len(axes) == self.dimension:
            return "wrapped as a ring" if self.dimension == 1 else "wrapped as a torus"
        if self.dimension == 2:
            return "wrapped top to bottom" if axes == [0] else "wrapped left to right"
        return f"wrapped along {'axis' if len(axes) == 1 else 'axes'} {abridged(map(str, axes), 8)}"

    @property
    def description(self) -> str:
        holes = self.inner_holes and f"with {counted(len(self.inner_holes), 'hole')}"
        return " ".join(str(part) for part in (self, self.wrapping, holes) if part)

    def has_no_tour(self, is_closed: bool, length: int | None) -> str | None:
        """That there is none of this length, or of any, where the field has words for it."""
        return None

    def written(self, square: Square) -> object:
        """The square as instance files and results write it."""
        return square

    def read(self, written: object) -> Square | None:
        """The square that is written so, if there is one."""
        if isinstance(written, tuple) and all(isinstance(x, int) for x in written):
            return written if written in self else None
        return None

    def written_all(self, squares: Ints) -> list[Any]:
        """In JSON's types."""
        return list(squares.tolist())

    def written_keys(self) -> dict[str, Any]:
        """Those of an instance that state it, alike for equal boards; None for any to leave out."""
        wrap = self.wraps.tolist() if self.wrapped_axes else None
        return {"board": self.sides, "holes": sorted(self.inner_holes) or None, "wrap": wrap}

    def drawing_keys(self) -> dict[str, Any]:
        """Any of those keys that can also say how it is drawn."""
        return {}

    def __str__(self) -> str:
        """
        >>> print(Board((7, 9)), Board((8,) * 100))
        7x9 8^100
        """
        if self.dimension != 2 and len(set(self.sides)) == 1:
            return f"{self.sides[0]}^{self.dimension}"
        shown = "x".join(map(str, self.sides[:_AXES_SHOWN]))
        return f"{shown}x..." if self.dimension > _AXES_SHOWN else shown
