"""Any piece's moves in one form: so many axes change by this much, and so many by that."""

from collections import Counter
from dataclasses import dataclass

from tourwright.models.problem.board import Vector
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.pieces import Piece
from tourwright.models.problem.problems import Path


@dataclass(frozen=True)
class Way:
    """`parts` gives, for each size of change, the numbers of axes that may make it."""

    parts: dict[int, frozenset[int]]
    slides: bool

    @property
    def length(self) -> int:
        return max(self.parts)


def ways_of(piece: Piece, dimension: int) -> list[Way]:
    def parts(vector: Vector) -> dict[int, frozenset[int]]:
        return {size: frozenset([axes]) for size, axes in Counter(vector).items()}

    ways = [Way(parts(leap), False) for leap in sorted(piece.leaps) if len(leap) <= dimension]
    ways += [Way(parts(ride), True) for ride in sorted(piece.rides) if len(ride) <= dimension]
    if slide_axes := frozenset(axes for axes in piece.slide_axes if axes <= dimension):
        ways.append(Way({1: slide_axes}, True))
    if piece.king_steps:
        ways.append(Way({1: frozenset(range(1, dimension + 1))}, False))
    return ways


def move_count(path: Path) -> int:
    """The exact number of moves, which a single encoding needs."""
    counts = {len(pattern) for pattern in path.lengths or ()}
    if path.moves is None and path.max_moves is None and len(counts) == 1:
        return counts.pop()
    if path.moves is None:
        raise InputError("one model states one number of moves; add a line such as 'moves: 3'")
    return path.moves


def patterns_of(path: Path, moves: int) -> list[tuple[int, ...]] | None:
    return None if path.lengths is None else sorted({p for p in path.lengths if len(p) == moves})
