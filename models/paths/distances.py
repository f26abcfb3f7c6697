"""Distance tables: by search on a board that can be listed, and by automaton for the S-bishop."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.facts import DistanceTable, Facts
from tourwright.models.core.method import Method, Task, in_one_turn
from tourwright.models.paths.activity import Activity, pair_beyond, patterns_up_to
from tourwright.models.paths.breadth_first import why_not_searchable
from tourwright.models.paths.move_matrix import UNREACHED, MoveMatrix, matrix_of
from tourwright.models.problem import limits, pieces
from tourwright.models.problem.board import Ints, Square
from tourwright.models.problem.problems import Distances

_SYMMETRIES_USED = 4_000
_LONGEST_SIDE = 10  # beyond it three moves are not always enough


def _table(
    pairs: Counter[int], unreachable: int, farthest: Sequence[Sequence[int]] | None
) -> Answer:
    listed = {str(moves): count for moves, count in sorted(pairs.items()) if moves > 0 and count}
    pair = list(map(list, farthest)) if farthest else None
    table = DistanceTable(max(map(int, listed), default=0), listed, unreachable, pair)
    return Answer("feasible", facts=Facts(table=table))


def distances_from_start(problem: Distances) -> dict[Square, int]:
    """Of each square that can be reached, for a view of a small board."""
    assert problem.start is not None
    matrix = matrix_of(problem.board, problem.piece)
    moves = matrix.distances_from(matrix.graph.number(problem.start)).tolist()
    pairs = zip(matrix.graph.squares.tolist(), moves, strict=True)
    return {tuple(square): count for square, count in pairs if count != UNREACHED}


def _origins(matrix: MoveMatrix, start: Square | None) -> tuple[Ints, Ints]:
    """The squares to search from, and how many each stands for: its images under symmetries."""
    if start is not None:
        return np.array([matrix.graph.number(start)]), np.array([1])
    lowest = np.arange(matrix.graph.size)
    for image in islice(matrix.graph.symmetries(), _SYMMETRIES_USED):
        lowest = np.minimum(lowest, image)
    while (lowest[lowest] != lowest).any():
        lowest = lowest[lowest]
    return np.unique(lowest, return_counts=True)


def by_search(problem: Distances, task: Task) -> Answer:
    matrix = matrix_of(problem.board, problem.piece)
    origins, copies = _origins(matrix, problem.start)
    pairs, diameter, farthest = Counter[int](), 0, None
    for done, (origin, weight) in enumerate(zip(origins.tolist(), copies.tolist(), strict=True)):
        if done % 50 == 0:
            task.engine.report(f"searched from {done:,} of {len(origins):,} squares")
        moves = matrix.distances_from(origin)
        counts = np.bincount(moves - UNREACHED) * weight
        pairs.update(dict(enumerate(counts.tolist(), UNREACHED)))
        if moves.max() > diameter:
            diameter = int(moves.max())
            farthest = matrix.graph.coordinates([origin, int(moves.argmax())]).tolist()
    return _table(pairs, pairs[UNREACHED], farthest)


def by_automaton(problem: Distances, task: Task) -> Answer:
    """Count the pairs within two moves, and prove that all the others are three apart."""
    side, axes = problem.board.sides[0], problem.board.dimension
    limits.TABULATED_AXES.enforce(axes)
    if pair_beyond(3, side, 3, or_more=True) is not None:
        return Answer("unknown", reason="some squares are more than three moves apart")
    activity = Activity(side, patterns_up_to(2, side), mirrored_too=True)
    moves_in = np.count_nonzero(activity.patterns, axis=1)
    pairs, ends = Counter[int](), {}
    for states, count, end in activity.pairs_served(problem.start or [None] * axes):
        moves = int(moves_in[activity.served(states)].min(initial=3))
        pairs[moves] += count
        ends[moves] = end
    if problem.start is not None:
        return _table(pairs, 0, [problem.start, list(ends[max(ends)])])
    farthest = pair_beyond(max(pairs) - 1, side, axes)
    return _table(pairs, 0, farthest and list(zip(*farthest, strict=True)))


def _why_no_automaton(problem: Distances) -> str | None:
    board = problem.board
    is_cube = len(set(board.sides)) == 1 and not board.holes and not board.wrapped_axes
    is_s_bishop = problem.piece == pieces.named("s-bishop", board.dimension)
    if not (is_s_bishop and is_cube and board.dimension >= 3):
        return "it is for the S-bishop on a plain cube of three dimensions or more"
    return None if 2 <= board.sides[0] <= _LONGEST_SIDE else f"it is for sides 2 to {_LONGEST_SIDE}"


SEARCH = Method(
    "all-pairs",
    "breadth-first search from every square, or from the start",
    why_not_searchable,
    solve=in_one_turn(by_search),
    can_refute=True,
    answers=Distances,
    takes_graphs=True,
)
AUTOMATON = Method(
    "automaton",
    "counts S-bishop pairs axis by axis",
    _why_no_automaton,
    solve=in_one_turn(by_automaton),
    can_refute=True,
    answers=Distances,
)
