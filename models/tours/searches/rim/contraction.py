"""A board whose sides and lines are laid, as a small graph: each fixed path is one vertex."""

from collections.abc import Iterable

import numpy as np

from tourwright.models.core.geometries import graph_of
from tourwright.models.core.graph import NOWHERE
from tourwright.models.problem.board import Ints, Square
from tourwright.models.problem.graph_board import GraphBoard
from tourwright.models.problem.pieces import NO_PIECE
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.moves import Move
from tourwright.models.tours.searches.annealing.landscape import Landscape, landscape_of
from tourwright.models.tours.searches.rim.pairs import Pairs
from tourwright.models.tours.searches.rim.windows import Windows


class Contraction:
    """A cell is a place in the board's box, in reading order. The free squares are the first
    vertices, and the paths follow. Two more link the ends of an open tour, since annealing could
    not bring those from corner to corner."""

    def __init__(self, tour: Tour, pairs: Pairs, steps: Ints, windows: Windows) -> None:
        from tourwright.models.tours.searches.rim import rim_kernel as kernel

        self._whole, self._pairs, self._steps = tour, pairs, steps
        self._strides = np.array([tour.board.sides[1], 1])
        is_free = windows.is_free
        self._free = np.flatnonzero(is_free & tour.board.mask())
        steps[:, is_free] = 0
        partners: Ints = np.add(steps.reshape(2, -1), np.arange(is_free.size, dtype=np.int32))
        slots, fixed = np.nonzero(is_free.ravel()[partners] & ~is_free.ravel())
        stubs = np.column_stack([partners[slots, fixed], fixed])
        self._order = np.empty(is_free.size - np.count_nonzero(is_free), dtype=np.int64)
        paths = np.empty((len(stubs), 3), dtype=np.int64)
        paths = paths[: kernel.follow(partners, is_free.ravel(), stubs, self._order, paths)]
        self._path_ends, self._firsts = self._vertices(paths[:, :2]), np.append(0, paths[:, 2])
        self._first_link = len(self._free) + len(paths)
        self._ends = [self._vertices(squares @ self._strides) for squares in windows.ends]
        # It is not if the fixed squares close a cycle, by themselves or with one free square.
        self.is_sound = bool(
            self._firsts[-1] == len(self._order) and (paths[:, 0] != paths[:, 1]).all()
        )

    def _vertices(self, cells: Ints) -> Ints:
        places = self._free.searchsorted(cells).clip(max=len(self._free) - 1)
        return np.where(self._free[places] == cells, places, NOWHERE)

    def _vertex(self, square: Square) -> Square:
        return (int(self._vertices(square @ self._strides)),)

    def _squares(self, cells: Ints) -> Ints:
        return np.column_stack(np.divmod(cells, self._strides[0]))

    def _moves(self, moves: Iterable[Move]) -> list[Move]:
        return [Move(self._vertex(move.origin), self._vertex(move.target)) for move in moves]

    def _free_edges(self) -> tuple[Ints, Ints, Ints]:
        """Their two vertices, and the numbers of their vectors."""
        targets = self._squares(self._free)[:, None] + self._pairs.vectors
        is_inside = ((targets >= 0) & (targets < self._whole.board.sides)).all(axis=2)
        high = np.where(is_inside, self._vertices(targets @ self._strides), NOWHERE)
        for move in self._moves(self._whole.forbidden_moves):
            (low,), (banned,) = sorted((move.origin, move.target))
            high[low, high[low] == banned] = NOWHERE
        lows, numbers = np.nonzero(high != NOWHERE)
        return lows, high[lows, numbers], numbers

    def tour(self) -> Tour | None:
        """None if the rules ask for a move that cannot be made."""
        whole, (low, high, _) = self._whole, self._free_edges()
        paths = np.arange(len(self._free), self._first_link)
        kept = np.column_stack([self._path_ends.ravel(), paths.repeat(2)]).tolist()
        edges = np.column_stack([low, high]).tolist()
        for link, ends in enumerate(self._ends, self._first_link):
            edges += [(link, end) for end in ends.tolist() if end != NOWHERE]
        if self._ends:
            kept.append((self._first_link, self._first_link + 1))
        moves = list(whole.required_moves)
        if whole.closed and whole.start and whole.end:
            moves.append(Move(whole.end, whole.start))
        required = self._moves(moves)
        if not all(sorted((*move.origin, *move.target)) in edges for move in required):
            return None
        required += [Move((a,), (b,)) for a, b in kept]
        board = GraphBoard(range(self._first_link + len(self._ends)), edges + kept)
        return Tour(board, NO_PIECE, closed=True, required_moves=required)

    def landscape(self, tour: Tour) -> tuple[Landscape, int]:
        """Of its own tour; and the cost of the pairs that are fixed."""
        pairs, graph = self._pairs, graph_of(tour.board, tour.piece)
        is_made = np.zeros((len(pairs.vectors), self._steps[0].size), dtype=bool)
        for made, stride in zip(is_made, pairs.vectors @ self._strides, strict=True):
            for steps in self._steps.reshape(2, -1):
                made |= steps == stride
                made[:-stride] |= steps[stride:] == -stride
        squares, margin = self._squares(self._free), 2 * pairs.reach
        around = np.argwhere(np.ones((2 * margin + 1,) * 2)) - margin
        is_near = np.zeros(is_made.shape[1], dtype=bool)
        is_near.put(self._free[:, None] + around @ self._strides, True, mode="clip")
        near = np.flatnonzero(is_near)
        fixed_numbers, places = np.nonzero(is_made[:, near])
        low, high, numbers = self._free_edges()
        origins = np.vstack([squares[low], self._squares(near[places])])
        edges = np.append(graph.find_edge(low, high), np.full(len(places), NOWHERE))
        found = np.sort(edges[pairs.among(origins, np.append(numbers, fixed_numbers))])
        land = landscape_of(tour, graph, found[found[:, 0] != NOWHERE], pairs.cost)
        with_fixed = found[(found[:, 0] == NOWHERE) & (found[:, 1] != NOWHERE), 1]
        land.fixed_partners[:] = np.bincount(with_fixed, minlength=len(land.fixed_partners))
        beside = graph.neighbours[len(squares) :, 0].clip(max=len(squares) - 1)
        land = land._replace(squares=np.vstack([squares, squares[beside]]))
        return land, pairs.cost * pairs.count(is_made.reshape(-1, *self._whole.board.sides))

    def expanded(self, vertices: Ints) -> Ints:
        """The squares of a tour of the graph."""
        if self._ends:
            vertices = np.roll(vertices, -int((vertices == self._first_link).argmax()))
            vertices = vertices[1:-1] if vertices[1] < self._first_link else vertices[:1:-1]
        parts = []
        for before, vertex in zip(np.roll(vertices, 1).tolist(), vertices.tolist(), strict=True):
            if (path := vertex - len(self._free)) < 0:
                parts.append(self._free[vertex : vertex + 1])
            else:
                cells = self._order[self._firsts[path] : self._firsts[path + 1]]
                parts.append(cells if self._path_ends[path, 0] == before else cells[::-1])
        return self._squares(np.concatenate(parts))
