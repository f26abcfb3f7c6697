"""Paths by graph search, on boards that can be listed."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from tourwright.models.core.box import MoveGraph, direction_count, leap_vectors, ride_vectors
from tourwright.models.core.graph import NOWHERE, components, load_scipy, sparse_graph
from tourwright.models.core.model import Answer, Engine, Model, Options
from tourwright.models.paths.layers import Layers
from tourwright.models.paths.reachability import walled_in
from tourwright.models.problem import limits
from tourwright.models.problem.board import Board, Ints, Square
from tourwright.models.problem.notation import counted
from tourwright.models.problem.pieces import Piece
from tourwright.models.problem.problems import Distances, Path
from tourwright.models.problem.rule import Sight, only
from tourwright.models.problem.rules.moves import ForbiddenMoves

if TYPE_CHECKING:
    from scipy.sparse import csr_array

UNREACHED = -1


class Reach:
    """A graph whose size does not grow with the length of slides.

    Each unblocked line is a vertex, joined to its squares, and a slide is two hops: onto a line
    and off it. A piece that also leaps does so by way of a copy of its square, in two hops too.
    A square with a forbidden move keeps off the lines, and its copy lists every move that is left.
    """

    def __init__(
        self, board: Board, piece: Piece, walls: Iterable[tuple[Square, Square]] = ()
    ) -> None:
        self.graph = MoveGraph(board, piece)
        numbers = [[self.graph.number(square) for square in wall] for wall in walls]
        self.walls = np.array(numbers, dtype=np.int64).reshape(-1, 2)
        self.hops_a_move = 2 if ride_vectors(piece, board.dimension) else 1

    def landings(self, longest: float = math.inf) -> Iterator[tuple[int, Ints]]:
        """The graph's landings, without the forbidden moves."""
        origins, targets = self.walls.T
        for length, to in self.graph.landings(longest):
            to[origins[to[origins] == targets]] = NOWHERE
            yield length, to

    @cached_property
    def matrix(self) -> "csr_array":
        matrix = self._open_matrix()
        if not len(self.walls):
            return matrix
        walled = np.unique(self.walls[:, 0])
        listing = walled + self.graph.size if self.hops_a_move == 2 else walled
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

    def _open_matrix(self) -> "csr_array":
        from scipy.sparse import csr_array

        graph, size = self.graph, self.graph.size
        here = np.arange(size, dtype=np.int32)
        leaps = leap_vectors(graph.piece, graph.board.dimension)
        tables = [np.stack([graph.step(leap, or_stay=True) for leap in leaps] or [here], axis=1)]
        line_sizes = []
        if self.hops_a_move == 2:
            exits, vertices = [here + size], 2 * size
            for vector in ride_vectors(graph.piece, graph.board.dimension):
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

    def tree(self, origin: int) -> tuple[Ints, Ints]:
        """The vertices in the order reached, and the parent of each; negative without one."""
        from scipy.sparse.csgraph import breadth_first_order

        order, parents = breadth_first_order(self.matrix, origin)
        return order, parents

    def way_back(self, parents: Ints, square: int) -> list[int]:
        way = [square]
        while parents[way[-1]] >= 0:
            way.append(int(parents[way[-1]]))
        return way[:: self.hops_a_move]

    def distances(self, order: Ints, parents: Ints) -> Ints:
        """The fewest moves to each square of a tree, or UNREACHED."""
        position = np.empty(len(parents), dtype=np.int32)
        position[order] = np.arange(len(order))
        parent_positions = position[parents[order[1:]]]  # ascending, as the search is by levels
        level_ends = [0, 1]
        while level_ends[-1] < len(order):
            level_ends.append(1 + int(parent_positions.searchsorted(np.int32(level_ends[-1]))))
        moves = np.full(len(parents), UNREACHED)
        moves[order] = (
            np.repeat(np.arange(len(level_ends) - 1), np.diff(level_ends)) // self.hops_a_move
        )
        return moves[: self.graph.size]


def search(path: Path, options: Options, engine: Engine, effort: int | None) -> Answer:
    reach = Reach(path.board, path.piece, path.walls)
    start, end = reach.graph.number(path.start), reach.graph.number(path.end)
    order, parents = reach.tree(start)
    if start != end and parents[end] < 0:
        reached = int((order < reach.graph.size).sum())
        return Answer("infeasible", reason=walled_in(path, path.start, reached))
    shortest = reach.way_back(parents, end)[::-1]
    if path.most_moves is not None and path.most_moves < len(shortest) - 1:
        return Answer(
            "infeasible", reason=f"the shortest path has {counted(len(shortest) - 1, 'move')}"
        )
    way: list[int] | None = shortest
    if path.lengths is not None:
        patterns = sorted((p for p in path.lengths if path.allows(len(p))), key=len)
        way = next(filter(None, (_with_lengths(reach, start, end, p) for p in patterns)), None)
    elif path.moves is not None and path.looking_at(Sight.ARCS):  # it cannot always turn back
        limits.PATH_MOVES.enforce(path.moves)
        both_ways = replace(path, forbidden_moves=path.walls)  # type: ignore[call-arg]
        if (guess := search(both_ways, options, engine, effort)).squares is not None:
            return guess
        way = _with_lengths(reach, start, end, [None] * path.moves)
    elif path.moves is not None:
        limits.PATH_MOVES.enforce(path.moves)
        if (path.moves - len(shortest) + 1) % 2:
            way = _of_other_parity(reach, (order, parents), reach.tree(end), path.moves)
        way = way and _padded(reach, way, path.moves)
    if way is None:
        return Answer("infeasible")
    return Answer("optimal" if path.fewest else "feasible", reach.graph.coordinates(way))


def _padded(reach: Reach, way: list[int], moves: int) -> list[int] | None:
    """Spend the spare moves going there and back."""
    spare = (moves - len(way) + 1) // 2
    if not spare:
        return way
    aside = next((int(to[way[0]]) for _, to in reach.landings() if to[way[0]] != NOWHERE), None)
    return None if aside is None else [way[0], aside] * spare + way


def _of_other_parity(
    reach: Reach, from_start: tuple[Ints, Ints], from_end: tuple[Ints, Ints], moves: int
) -> list[int] | None:
    """The shortest walk of the other parity is two shortest paths with one move between them."""
    there, back = reach.distances(*from_start), reach.distances(*from_end)
    for _, to in reach.landings():
        total = there + 1 + back[to]
        fits = (to != NOWHERE) & (there != UNREACHED) & (total <= moves) & (total % 2 == moves % 2)
        if fits.any():
            square = int(fits.argmax())
            first_part = reach.way_back(from_start[1], square)[::-1]
            return first_part + reach.way_back(from_end[1], int(to[square]))
    return None


def _with_lengths(
    reach: Reach, start: int, end: int, pattern: Sequence[int | None]
) -> list[int] | None:
    """None is a move of any length."""
    graph = reach.graph
    limits.LISTED_MOVES.enforce(len(pattern) * graph.size)
    came_from = np.full((len(pattern) + 1, graph.size + 1), NOWHERE, dtype=np.int32)
    came_from[0, start] = start
    for move, wanted in enumerate(pattern):
        origins = np.flatnonzero(came_from[move, :-1] != NOWHERE)
        for length, to in reach.landings(longest=wanted or math.inf):
            if wanted in (None, length):
                came_from[move + 1, to[origins]] = origins
    if came_from[-1, end] == NOWHERE:
        return None
    way = [end]
    for layer in came_from[:0:-1]:
        way.append(int(layer[way[-1]]))
    return way[::-1]


def unless_searchable(problem: Path | Distances) -> str | None:
    board, piece = problem.board, problem.piece
    if not board.can_be_listed:
        return "the board is past the limit of what can be listed"
    directions = direction_count(piece, board.dimension)
    if directions > limits.DIRECTIONS.most or directions * board.size > limits.LISTED_MOVES.most:
        return "the board's moves are past the limit of what can be listed"
    return None


MODEL = Model(
    "graph",
    "breadth-first search of a board that can be listed",
    unless_searchable,
    search=search,
    backend=None,
    minimises=True,
    answers=Path,
    takes=only(ForbiddenMoves),
    preload=load_scipy,
    paths=Layers,
)
