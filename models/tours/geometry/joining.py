"""Covers of a board by cycles, and the edge swaps that join them.

A cover has a row for each square: its two partners, with NOWHERE at the end of a path, or twice
for a square left out.
"""

from collections.abc import Collection, Iterator
from itertools import product

import numpy as np

from tourwright.models.core.edges import EdgeGraph
from tourwright.models.core.graph import NOWHERE, Graph, Partition, components
from tourwright.models.problem.board import Ints

_SWAPS_KEPT = 8  # for each two pieces; one is needed, but its edges may have been used up


def cover_of(a: Ints, b: Ints, size: int) -> Ints:
    squares, partners = np.concatenate([a, b]), np.concatenate([b, a])
    order = squares.argsort(kind="stable")
    squares, partners = squares[order], partners[order]
    cover = np.full((size, 2), NOWHERE, dtype=np.int32)
    cover[squares, (np.diff(squares, prepend=-1) == 0).astype(int)] = partners
    return cover


def pieces_of(cover: Ints) -> Ints:
    squares, slots = np.nonzero(cover > np.arange(len(cover))[:, None])
    return components(squares, cover[squares, slots], len(cover))


def join(graph: Graph, cover: Ints, kept: Collection[tuple[int, int]] = ()) -> None:
    """While two pieces have edges u-p and v-q with moves u-v and p-q, use those instead.

    No edge that is `kept` is given up; each is listed in both directions.
    """
    swaps_of = _swaps_by_arcs if isinstance(graph, EdgeGraph) else _swaps_by_table
    joined = True
    while joined:
        joined, pieces = False, pieces_of(cover)
        if not pieces.any():
            return
        sets = Partition(int(pieces.max()) + 1)
        swaps = np.vstack([*swaps_of(graph, cover, pieces)])
        for u, v, p, q in swaps[worth_trying(swaps, pieces)].tolist():
            is_free = (u, p) not in kept and (v, q) not in kept
            if is_free and p in cover[u] and q in cover[v] and sets.unite(pieces[u], pieces[v]):
                for square, old, new in ((u, p, v), (v, q, u), (p, u, q), (q, v, p)):
                    cover[square, int(cover[square, 1] == old)] = new
                joined = True


def worth_trying(swaps: Ints, pieces: Ints) -> Ints:
    """The numbers of the first few rows (u, v, p, q) for each two pieces, pair by pair."""
    pairs = np.sort(pieces[swaps[:, :2]]).astype(np.int64) @ (len(pieces), 1)
    order = pairs.argsort(kind="stable")
    rank = np.arange(len(order)) - pairs[order].searchsorted(pairs[order])
    return np.asarray(order[rank < _SWAPS_KEPT])


def _swaps_by_table(graph: Graph, cover: Ints, pieces: Ints) -> Iterator[Ints]:
    for targets in graph.neighbours.T:
        u = np.flatnonzero((targets != NOWHERE) & (pieces < pieces[targets]))
        v = targets[u]
        for i, j in product(range(2), repeat=2):
            p, q = cover[u, i], cover[v, j]
            fits = (p != NOWHERE) & (q != NOWHERE) & (graph.neighbours[p] == q[:, None]).any(axis=1)
            yield np.column_stack([u[fits], v[fits], p[fits], q[fits]])


def _swaps_by_arcs(graph: Graph, cover: Ints, pieces: Ints) -> Iterator[Ints]:
    """One hub would make every row of a table as long as its own."""
    origins, targets = graph.arcs
    is_between = pieces[origins] < pieces[targets]
    u, v = origins[is_between], targets[is_between]
    p, q = cover[u].T[[0, 0, 1, 1]].ravel(), cover[v].T[[0, 1, 0, 1]].ravel()
    fits = (p != NOWHERE) & (q != NOWHERE) & (graph.find_edge(p, q) != NOWHERE)
    yield np.column_stack([np.tile(u, 4), np.tile(v, 4), p, q])[fits]


def walk(cover: Ints, start: int) -> Ints:
    """The squares of one piece in order, from an end of it or from any square of a cycle."""
    partners, order = cover.tolist(), [start]
    previous, square = start, max(partners[start])
    while square not in (start, NOWHERE):
        order.append(square)
        previous, square = square, sum(partners[square]) - previous
    return np.array(order)
