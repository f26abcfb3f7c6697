"""The prices that give the highest bound on a board without holes.

Moves that are alike, but for a reflection or a shift along a side, have one price. So the programme
has only the squares near one corner, whatever the size of the board.
"""

import math

import numpy as np

from tourwright.models.core.box import MoveGraph
from tourwright.models.core.engine import Engine
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.bounds.prices.payments import Payments, pairs_of

_FINE = 720_720  # parts of a turn; the programme's fractions are mostly whole numbers of them
_DEAREST = 20  # turns, for any variable
_RIM = 4  # in longest moves; further in, prices do not change with the distance from a side
_MOST_ROWS, _ROWS_IN_AN_EFFORT = 60_000, 4
_WHOLE_EFFORT = 3_000


def _distances(graph: MoveGraph, depth: int) -> list[Ints]:
    """For each axis, from the nearer side, as far as a price can depend on them."""
    deepest = depth + math.ceil(graph.reach / 2)
    lines = (np.arange(side) for side in graph.board.sides)
    return [np.minimum(line, line[::-1]).clip(max=deepest) for line in lines]


def depth_of_the_rim(graph: MoveGraph) -> int | None:
    """None if the programme would be too large for any."""
    reach = graph.reach
    for depth in range(min(_RIM * reach, math.isqrt(_MOST_ROWS)), reach - 1, -1):
        squares = math.prod(int(each.max()) + 1 for each in _distances(graph, depth))
        if squares * math.comb(len(graph.leaps), 2) <= _MOST_ROWS:
            return depth
    return None


class Programme:
    """Its variables are each square's least payment, an end's, and the halves of prices. Each row
    says that a way through a square, or to an end there, costs no less."""

    def __init__(self, tour: Tour, engine: Engine) -> None:
        from scipy.sparse import coo_array

        self._tour, self._engine = tour, engine
        self._graph = graph = MoveGraph(tour.board, tour.piece)
        depth, vectors = depth_of_the_rim(graph), np.array(graph.leaps)
        assert depth
        self._depth, self._reach = depth, int(vectors.max())
        counts = [np.bincount(each) for each in _distances(graph, depth)]
        squares = np.argwhere(np.ones([len(each) for each in counts]))
        copies = np.prod([each[at] for each, at in zip(counts, squares.T, strict=True)], axis=0)
        targets = squares + vectors[:, None]
        is_move = ((targets >= 0) & (targets < tour.board.sides)).all(axis=2)
        kinds = np.array([[self._kinds(squares, v), self._kinds(squares + v, -v)] for v in vectors])
        self._known, halves = np.unique(kinds, return_inverse=True)
        of_an_end, halves = len(squares), len(squares) + 1 + halves.reshape(kinds.shape)
        ways = [([i, j], is_a_turn) for i, j, is_a_turn in pairs_of(vectors)]
        if not tour.closed:
            ways += [([i], False) for i in range(len(vectors))]
        entries, self._turns = [], list[int]()
        for way, is_a_turn in ways:
            at = np.flatnonzero(is_move[way].all(axis=0))
            terms: list[tuple[Ints | int, int]] = [(at, 1), (of_an_end, 2 - len(way))]
            terms += [(halves[i, back, at], 1 if back else -1) for i in way for back in (0, 1)]
            rows = len(self._turns) + np.arange(len(at))
            entries += [np.stack(np.broadcast_arrays(rows, *term)) for term in terms]
            self._turns += [int(is_a_turn)] * len(at)
        rows, columns, values = np.hstack(entries)
        ends = 0 if tour.closed else 2
        self._gains = np.concatenate([copies, [ends], np.zeros_like(self._known)])
        shape = len(self._turns), len(self._gains)
        self._matrix = coo_array((values, (rows, columns)), shape=shape).tocsr()

    def _kinds(self, squares: Ints, vector: Ints) -> Ints:
        """Of the move from each square."""
        kinds = np.zeros(len(squares), dtype=np.int64)
        for at, change, side in zip(squares.T, vector, self._tour.board.sides, strict=True):
            near = 2 * at + change  # twice the distance of the move's middle
            far = 2 * (side - 1) - near
            distance = np.minimum(near, far).clip(0, 2 * self._depth)
            has_a_side = (near != far) & (distance < 2 * self._depth)
            inward = np.where(has_a_side, change * np.sign(far - near), abs(change))
            kinds = (kinds * (2 * self._depth + 1) + distance) * (2 * self._reach + 1) + inward
        return kinds

    def _payments(self, unit: int, values: Ints) -> Payments:
        halves, sides = values[-len(self._known) :].astype(np.int32), self._tour.board.sides
        # Far from its ends, an axis is the same everywhere.
        margin, lines = self._depth + self._reach, [np.arange(side) for side in sides]
        stand_ins = [np.where(np.minimum(x, x[::-1]) > margin, margin, x) for x in lines]
        kept, places = zip(*(np.unique(x, return_inverse=True) for x in stand_ins), strict=True)
        grid = np.stack(np.meshgrid(*kept, indexing="ij"), axis=-1).reshape(-1, len(sides))
        of_squares = np.arange(len(grid)).reshape([len(x) for x in kept])[np.ix_(*places)]
        of_squares = of_squares[self._tour.board.mask()]

        def half(vector: Ints) -> Ints:
            at = self._known.searchsorted(self._kinds(grid, vector))
            return np.asarray(halves.take(at, mode="clip")[of_squares])

        return Payments(self._graph, self._tour.closed, unit, half)

    def best(self) -> Payments:
        from scipy.optimize import linprog

        self._engine.spend(len(self._turns) // _ROWS_IN_AN_EFFORT)
        bounds = -_DEAREST, _DEAREST
        found = linprog(-self._gains, self._matrix, self._turns, bounds=bounds, method="highs-ipm")
        values = np.zeros_like(self._gains) if found.x is None else found.x
        return self._payments(_FINE, np.rint(_FINE * values))

    def in_parts(self, unit: int) -> Payments:
        """Good prices that are whole numbers of parts, of which a turn has so many."""
        from ortools.sat.python import cp_model

        model, most, matrix = cp_model.CpModel(), unit * _DEAREST, self._matrix
        variables = np.array([model.new_int_var(-most, most, "") for _ in self._gains])
        total = cp_model.LinearExpr.weighted_sum
        for row, turns in enumerate(self._turns):
            span = slice(*matrix.indptr[row : row + 2])
            terms = list(variables[matrix.indices[span]]), matrix.data[span].tolist()
            model.add(total(*terms) <= unit * turns)
        model.minimize(-total(list(variables), self._gains.tolist()))
        found = [np.zeros_like(self._gains)]
        self._engine.improve(model, _WHOLE_EFFORT, found.append, lambda bound: None)
        return self._payments(unit, found[-1])
