"""A part is a set of edges, with a table of the ways in which a Hamiltonian cycle can use them.

Its border is the vertices that have other edges too. The cycle meets the part in paths that end
on the border and cover every vertex inside. The rest of the graph sees only how many edges each
vertex of the border has spent, and which ends are paired. That is a state; one way to reach it is
as good as another, so the table keeps one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from tourwright.models.problem.board import Bools, Ints
from tourwright.models.tours.reductions import merge_kernel as kernel
from tourwright.models.tours.reductions.forcing import Edge, NoCycle
from tourwright.models.tours.reductions.merge_kernel import DEGREES, LEFT, RIGHT, SECOND, STATE

Span: TypeAlias = tuple[int, int]  # the least and the most edges that are taken at a vertex

MOST_STATES = 200_000  # in one table, which bounds its memory
USUAL_GROWTH = 4  # a merged table seldom has more states than this times those of its halves
_HIGHEST_RANK = 64  # of the pairings of 14 ends
_TAKEN, _NOT_TAKEN = 0x01, 0x10  # the states of one edge
_FREE_EDGE = np.array([[_TAKEN, 0, 0, 0], [_NOT_TAKEN, 0, 0, 0]], dtype=np.int64)
_FORCED_EDGE = _FREE_EDGE[:1]
_AS_BITS = (0, 1, 1 | 1 << SECOND)  # a degree, at place 0
_DEGREE = {bits: degree for degree, bits in enumerate(_AS_BITS)}


@dataclass(eq=False, slots=True)
class Part:
    table: Ints
    border: dict[int, Span]  # in the order of their places in a state
    inside: int = 0  # vertices
    halves: "tuple[Part, Part] | None" = None

    def edges(self, rows: Ints) -> Iterator[tuple[Edge, Bools]]:
        """Each edge, and whether each of these states takes it."""
        waiting = [(self, rows)]
        while waiting:
            part, rows = waiting.pop()
            if part.halves:
                left, right = part.halves
                waiting += (left, part.table[rows, LEFT]), (right, part.table[rows, RIGHT])
            else:
                u, v = part.border
                yield (u, v), part.table[rows, STATE] == _TAKEN

    def taken(self, row: int) -> list[Edge]:
        return [edge for edge, is_taken in self.edges(np.array(row)) if is_taken]


def edge_part(u: int, v: int, is_forced: bool) -> Part:
    span = (int(is_forced), 1)
    return Part(_FORCED_EDGE if is_forced else _FREE_EDGE, {u: span, v: span})


def merged(left: Part, right: Part, outside: dict[int, Span], size: int) -> Part | None:
    """Both as one part, or None if it has too many states. Raises NoCycle if it has none.

    `outside` is the new border, with what the other parts take at each of its vertices. If a
    cycle closes through all `size` vertices, the part has them inside, and that one state.
    """
    vertices = [*outside, *((left.border.keys() | right.border.keys()) - outside.keys())]
    needed = allowed = 0
    for place, v in enumerate(vertices):
        least, most = outside.get(v, (0, 0))
        if most < 2:
            needed |= _AS_BITS[2 - most] << place
        if least < 2:
            allowed |= _AS_BITS[2 - least] << place
    reached = left.inside + right.inside + len(vertices)
    places = {v: place for place, v in enumerate(vertices)}
    halves = _moved(left, places), _moved(right, places)
    for room in _rooms(len(left.table), len(right.table)):
        table = np.empty((room, 4), dtype=np.int64)
        seen = np.zeros(2 << room.bit_length(), dtype=np.int64)
        outcome, rows = kernel.combine(
            *halves, len(vertices), needed, allowed, reached == size, table, seen
        )
        if outcome != kernel.TOO_MANY:
            break
    if outcome == kernel.CLOSED:
        return Part(table[:1], {}, size, (left, right))
    if outcome == kernel.TOO_MANY:
        return None
    if not rows:
        raise NoCycle
    order = table[:rows, DEGREES].argsort(kind="stable")
    rows, in_all, in_some = kernel.thin(table, order, np.empty(_HIGHEST_RANK, dtype=np.int64))
    border = {
        v: (_DEGREE[in_all >> place & _AS_BITS[2]], _DEGREE[in_some >> place & _AS_BITS[2]])
        for place, v in enumerate(outside)
    }
    return Part(table.take(order[:rows], axis=0), border, reached - len(border), (left, right))


def _rooms(left: int, right: int) -> list[int]:
    """Rows to try for a new table. Few pairs fit as a rule, and fresh memory is slow."""
    most = min(left * right, MOST_STATES)
    return sorted({min(USUAL_GROWTH * (left + right), most), most})


def _moved(part: Part, places: dict[int, int]) -> Ints:
    moved = np.empty((2, len(part.table)), dtype=np.int64)
    kernel.move(part.table, np.array([places[v] for v in part.border], dtype=np.int64), moved)
    return moved
