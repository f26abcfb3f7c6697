"""Tolls: a bound on the length of a parity tour.

A square that joins a set of squares pays the toll dN - 2 dF, for the dN neighbour pairs and dF
foursomes that it completes. Only the king on a flat board counts foursomes. No toll is negative,
and in whatever order the squares of a board come, they pay the same between them: N - 2F.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from tourwright.models.core.box import MoveGraph
from tourwright.models.core.graph import NOWHERE, Graph
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.bounds.obstacles import Bound


def foursomes(tour: Tour) -> Ints:
    """[square, corner]: the three other squares of that 2x2 block, or NOWHERE."""
    if not tour.is_king_on_flat_board:
        return np.zeros((0, 4, 3), dtype=np.int32)
    graph = MoveGraph(tour.board, tour.piece)
    corners = (((r, 0), (0, c), (r, c)) for r, c in product((1, -1), repeat=2))
    return np.stack([np.column_stack(list(map(graph.step, steps))) for steps in corners], axis=1)


def least_tolls(tour: Tour) -> tuple[int, int]:
    """What a step pays at least, from the third on; and what the last step does.

    A toll has the parity of dN. It is 0 only where dF = 4, and there the king cannot move on.
    """
    if tour.parity is None:
        return 0, 0
    if tour.parity == "odd":
        return 1, 1
    return 2, 0 if tour.is_king_on_flat_board and min(tour.board.sides) >= 3 else 2


def total_toll(tour: Tour, graph: Graph) -> int:
    """N - 2F."""
    corners = int((foursomes(tour) != NOWHERE).all(axis=2).sum())
    return int(graph.degrees.sum()) // 2 - corners // 2


def even_tolls(tour: Tour, total: int) -> Iterator[Bound]:
    """Valid for an even tour of any piece on any board whose squares pay `total`."""
    toll, last_toll = least_tolls(tour)
    longest = max(3 + (total - 1 - last_toll) // toll, 2)
    if longest < tour.board.size:
        sums = (
            f"the {tour.board.words.board} has {total:,} neighbour pairs, and each move after the"
            " first completes 2 or more"
        )
        if tour.is_king_on_flat_board:
            sums = (
                f"the board's neighbour pairs less twice its foursomes make {total:,}, and each"
                " move after the first, but for a last one into a full ring, adds 2 or more to"
                " that count"
            )
        reason = f"{sums}, so an even tour has at most {tour.board.words.counted(longest)}"
        yield Bound(tour.board.size - longest, reason)
