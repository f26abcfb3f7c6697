"""The moves of a board as a sparse matrix, for SciPy's searches."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from tourwright.models.core.box import MoveGraph
from tourwright.models.core.geometries import graph_of
from tourwright.models.core.graph import NOWHERE, Graph, components, sparse_graph
from tourwright.models.paths.move_sets import wall_numbers
from tourwright.models.problem.board import Board, Ints, Walls
from tourwright.models.problem.pieces import Piece

if TYPE_CHECKING:
    from scipy.sparse import csr_array

UNREACHED = -1


class MoveMatrix:
    """For any graph. The first rows of `sparse` are the squares."""

    hops_per_move = 1

    def __init__(self, graph: Graph, walls: Walls) -> None:
        self.graph, self.walls = graph, wall_numbers(graph, walls)

    def arcs(self, length: int | None = None) -> Iterator[tuple[Ints, Ints]]:
        """The moves that are not forbidden, as origins and targets, some at a time."""
        yield self._open_arcs

    @cached_property
    def _open_arcs(self) -> tuple[Ints, Ints]:
        origins, targets = self.graph.arcs
        walled = self.graph.find(self.graph.arcs, *self.walls.T)
        return np.delete(origins, walled), np.delete(targets, walled)

    @cached_property
    def sparse(self) -> "csr_array":
        return sparse_graph(*self._open_arcs, self.graph.size)

    def distances_from(self, origin: int) -> Ints:
        return self.distances(*self.tree(origin))

    def tree(self, origin: int) -> tuple[Ints, Ints]:
        """The vertices in the order reached, and the parent of each; negative without one."""
        from scipy.sparse.csgraph import breadth_first_order

        order, parents = breadth_first_order(self.sparse, origin)
        return order, parents

    def way_back(self, parents: Ints, square: int) -> list[int]:
        way = [square]
        while parents[way[-1]] >= 0:
            way.append(int(parents[way[-1]]))
        return way[:: self.hops_per_move]

    def distances(self, order: Ints, parents: Ints) -> Ints:
        """The fewest moves to each square of a tree, or UNREACHED.

        A graph may be thousands of levels deep, so each round looks twice as far up the tree.
        """
        root, is_below = order[0], parents >= 0
        ancestors, moves = np.where(is_below, parents, root).astype(np.intp), is_below.astype(int)
        while (further := moves[ancestors]).any():
            moves += further
            ancestors = ancestors[ancestors]
        moves[~is_below], moves[root] = UNREACHED, 0
        return moves


class _VectorMatrix(MoveMatrix):
    """Its moves have lengths."""

    graph: MoveGraph

    def arcs(self, length: int | None = None) -> Iterator[tuple[Ints, Ints]]:
        walled, beyond = self.walls.T
        for own, to in self.graph.landings(length or math.inf):
            if length in (None, own):
                to[walled[to[walled] == beyond]] = NOWHERE
                origins = np.flatnonzero(to != NOWHERE)
                yield origins, to[origins]


class _LineMatrix(_VectorMatrix):
    """A graph whose size does not grow with the length of slides.

    Each unblocked line is a vertex, joined to its squares, and a slide is two hops: onto a line
    and off it. A piece that also leaps does so by way of a copy of its square, in two hops too.
    A square with a forbidden move keeps off the lines, and its copy lists every move that is left.
    """

    def __init__(self, graph: MoveGraph, walls: Walls) -> None:
        super().__init__(graph, walls)
        self.hops_per_move = 2 if graph.rides else 1

    @cached_property
    def sparse(self) -> "csr_array":
        matrix = self._open_matrix()
        if not len(self.walls):
            return matrix
        walled = np.unique(self.walls[:, 0])
        listing = walled + self.graph.size if self.hops_per_move == 2 else walled
        hops = matrix.tocoo()
        kept = ~np.isin(hops.row, [walled, listing])
        table = np.column_stack([to for _, to in self.graph.landings(origins=walled)])
        rows = walled.searchsorted(self.walls[:, 0])
        walls, slots = np.nonzero(table[rows] == self.walls[:, 1:])
        table[rows[walls], slots] = NOWHERE
        rows, slots = np.nonzero(table != NOWHERE)
        origins = np.concatenate([hops.row[kept], walled, listing[rows]])
        targets = np.concatenate([hops.col[kept], listing, table[rows, slots]])
        return sparse_graph(origins, targets, matrix.shape[0])

    def distances(self, order: Ints, parents: Ints) -> Ints:
        """A box has few levels for its size, so it is quicker to find where each ends."""
        position = np.empty(len(parents), dtype=np.int32)
        position[order] = np.arange(len(order))
        parent_positions = position[parents[order[1:]]]  # ascending, as the search is by levels
        level_ends = [0, 1]
        while level_ends[-1] < len(order):
            level_ends.append(1 + int(parent_positions.searchsorted(np.int32(level_ends[-1]))))
        moves = np.full(len(parents), UNREACHED)
        levels = np.repeat(np.arange(len(level_ends) - 1), np.diff(level_ends))
        moves[order] = levels // self.hops_per_move
        return moves[: self.graph.size]

    def _open_matrix(self) -> "csr_array":
        from scipy.sparse import csr_array

        graph, size = self.graph, self.graph.size
        here = np.arange(size, dtype=np.int32)
        leaps = graph.leaps
        tables = [np.stack([graph.step(leap, or_stay=True) for leap in leaps] or [here], axis=1)]
        line_sizes = []
        if self.hops_per_move == 2:
            exits, vertices = [here + size], 2 * size
            for vector in graph.rides:
                if vector > tuple(-x for x in vector):
                    step = graph.step(vector)
                    lines = components(here[step != NOWHERE], step[step != NOWHERE], size)
                    exits.append(lines + vertices)
                    tables.append(lines.argsort(kind="stable").astype(np.int32))
                    line_sizes.append(np.bincount(lines))
                    vertices += len(line_sizes[-1])
            tables.insert(0, np.stack(exits, axis=1))
        widths = [np.full(size, table.shape[1]) for table in tables if table.ndim == 2]
        starts = np.cumsum(np.concatenate([[0], *widths, *line_sizes]), dtype=np.int32)
        targets = np.concatenate(tables, axis=None) if line_sizes else tables[0].ravel()
        weights = np.broadcast_to(1.0, len(targets))  # never read, so they need no memory
        return csr_array((weights, targets, starts), shape=(len(starts) - 1,) * 2)


def matrix_of(board: Board, piece: Piece, walls: Walls = frozenset()) -> MoveMatrix:
    graph, walls = graph_of(board, piece), walls | board.walls
    if not isinstance(graph, MoveGraph):
        return MoveMatrix(graph, walls)
    return _LineMatrix(graph, walls) if graph.keeps_directions else _VectorMatrix(graph, walls)
