"""Moves as line segments: which go straight on, and which meet."""

from collections.abc import Iterator

import numpy as np

from tourwright.models.core.graph import NOWHERE, Graph
from tourwright.models.problem import limits
from tourwright.models.problem.board import Bools, Ints


def lines_through_squares(graph: Graph) -> tuple[Ints, Ints]:
    """For each entry of the table of neighbours: its line's number at that square, and its side.

    A tour goes straight through a square if its two moves there lie on both sides of one line.
    """
    vectors = graph.squares[graph.neighbours] - graph.squares[:, None]
    vectors[graph.neighbours == NOWHERE] = 0
    vectors //= np.maximum(np.gcd.reduce(np.abs(vectors), axis=2), 1)[..., None]
    leading = np.take_along_axis(vectors, (vectors != 0).argmax(axis=2)[..., None], axis=2)
    undirected = (vectors * np.sign(leading)).reshape(-1, vectors.shape[2])
    lines = np.unique(undirected, axis=0, return_inverse=True)[1]
    return lines.reshape(graph.neighbours.shape), (leading[..., 0] > 0).astype(np.int64)


def _side(a: Ints, b: Ints, c: Ints) -> Ints:
    """Positive, zero or negative as c lies left of, on or right of the line from a to b."""
    return np.asarray(np.sign(((b - a) * (c - a)[..., ::-1]) @ np.array([1, -1])))


def _passes_over(a: Ints, b: Ints, square: Ints) -> Bools:
    return np.asarray((_side(a, b, square) == 0) & (((square - a) * (square - b)).sum(-1) < 0))


def meets(a: Ints, b: Ints, c: Ints, d: Ints) -> Bools:
    """Whether the move from a to b crosses, touches or overlaps each move from c to d."""
    crosses = (_side(a, b, c) * _side(a, b, d) < 0) & (_side(c, d, a) * _side(c, d, b) < 0)
    touches = _passes_over(a, b, c) | _passes_over(a, b, d)
    return np.asarray(crosses | touches | _passes_over(c, d, a) | _passes_over(c, d, b))


def meetings(graph: Graph) -> Iterator[tuple[int, Ints]]:
    """Each edge, with the later edges that it meets."""
    low, high = (graph.squares[ends] for ends in graph.edges)
    for edge, (a, b) in enumerate(zip(low, high, strict=True)):
        # Edges are sorted by their upper row, and one that begins below this one cannot meet it.
        others = slice(edge + 1, int(np.searchsorted(low[:, 0], b[0], side="right")))
        yield edge, edge + 1 + np.flatnonzero(meets(a, b, low[others], high[others]))


def crossing_pairs(graph: Graph) -> Ints:
    """A row for each two edges that meet and share no square."""
    limits.CROSSED_MOVES.enforce(len(graph.edges[0]))
    ends, pairs, count = np.column_stack(graph.edges), [np.zeros((0, 2), dtype=np.int64)], 0
    for edge, others in meetings(graph):
        apart = others[(ends[others, :, None] != ends[edge]).all(axis=(1, 2))]
        pairs.append(np.column_stack([np.full(len(apart), edge), apart]))
        limits.CROSSING_PAIRS.enforce(count := count + len(apart))
    return np.concatenate(pairs)
