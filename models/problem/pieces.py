"""Pieces. Every one is symmetric: a move stands for all its permutations and sign changes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from tourwright.models.problem.board import Vector

LEAPERS = {
    "wazir": (1,),
    "ferz": (1, 1),
    "knight": (1, 2),
    "camel": (1, 3),
    "zebra": (2, 3),
    "giraffe": (1, 4),
    "antelope": (3, 4),
}
NAMES = [
    *("king", "rook", "bishop", "queen", *LEAPERS),
    *(f"{axes}-{piece}" for piece in ("bishop", "queen") for axes in "23ns"),
]


@dataclass(frozen=True)
class Piece:
    """A piece moves in any of four ways. Vectors are sorted, positive and without zeros."""

    name: str = field(compare=False)
    leaps: frozenset[Vector] = frozenset()
    rides: frozenset[Vector] = frozenset()
    slide_axes: frozenset[int] = frozenset()  # the same distance along this many axes
    king_steps: bool = False  # one step along any non-empty set of axes

    @property
    def slides(self) -> bool:
        return bool(self.rides or self.slide_axes)

    @property
    def is_king(self) -> bool:
        return self.king_steps and not self.slides and all(max(leap) == 1 for leap in self.leaps)


def _normalised(vectors: Iterable[Iterable[int]]) -> frozenset[Vector]:
    return frozenset(tuple(sorted(abs(x) for x in vector if x)) for vector in vectors)


def leaper(vectors: Iterable[Iterable[int]]) -> Piece:
    leaps = _normalised(vectors)
    return Piece(f"{_listed(leaps)}-leaper", leaps=leaps)


def rider(vectors: Iterable[Iterable[int]]) -> Piece:
    rides = _normalised(vectors)
    unit = frozenset(ride for ride in rides if max(ride) == 1)
    slide_axes = frozenset(map(len, unit))
    return Piece(f"{_listed(rides)}-rider", rides=rides - unit, slide_axes=slide_axes)


def _listed(vectors: frozenset[Vector]) -> str:
    padded = ((0,) * (2 - len(vector)) + vector for vector in sorted(vectors))
    return "".join(f"({','.join(map(str, vector))})" for vector in padded)


def compound(parts: list[Piece]) -> Piece:
    return Piece(
        " + ".join(part.name for part in parts),
        frozenset().union(*(part.leaps for part in parts)),
        frozenset().union(*(part.rides for part in parts)),
        frozenset().union(*(part.slide_axes for part in parts)),
        any(part.king_steps for part in parts),
    )


def named(name: str, dimension: int) -> Piece | None:
    """
    >>> sorted(named("s-bishop", 4).slide_axes), sorted(named("n-queen", 4).slide_axes)
    ([2, 3, 4], [1, 4])
    """
    if name == "king":
        return KING
    if name in LEAPERS:
        return Piece(name, leaps=frozenset([LEAPERS[name]]))
    if name == "rook":
        return Piece(name, slide_axes=frozenset([1]))
    match = re.fullmatch(r"(?:([1-9][0-9]{0,6}|n|s)-)?(bishop|queen)", name)
    if not match:
        return None
    prefix = match[1] or "2"
    if prefix == "s":
        axes = set(range(2, max(dimension, 2) + 1))
    else:
        axes = {dimension if prefix == "n" else int(prefix)}
    return Piece(name, slide_axes=frozenset(axes | {1} if match[2] == "queen" else axes))


KING = Piece("king", king_steps=True)
NO_PIECE = Piece("route")  # on a graph, whose edges are the moves
