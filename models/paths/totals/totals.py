"""The method `totals`. A path that meets the bound of a count is optimal.

On a plain board of short sides, `by_gap` goes first, as it counts like axes together.
"""

import math
import random
from collections.abc import Iterator
from dataclasses import replace

from tourwright.models.core.answer import Answer, Status
from tourwright.models.core.method import Method, Task, in_one_turn
from tourwright.models.paths.move_shapes import shapes_of
from tourwright.models.paths.reachability import SPARE_MOVES
from tourwright.models.paths.totals import by_axis, by_gap
from tourwright.models.problem import limits
from tourwright.models.problem.board import Vector
from tourwright.models.problem.objectives import FewestMoves
from tourwright.models.problem.problems import Path
from tourwright.models.problem.rule import only
from tourwright.models.problem.rules.moves import ForbiddenMoves

_MOST_COUNTS = 200_000


def leaps_of(path: Path) -> Iterator[Vector]:
    """Every move, as sorted sizes of change. A slide is a leap of any length that fits."""
    longest = max(path.board.sides) - 1
    for shape in shapes_of(path.piece, path.board.dimension):
        for repeats in range(1, longest // shape.length + 1) if shape.slides else [1]:
            if len(shape.parts) == 1:
                size = shape.length * repeats
                yield from ((size,) * axes for axes in sorted(shape.parts[shape.length]))
            else:
                parts = sorted(shape.parts.items())
                yield tuple(size * repeats for size, axes in parts for _ in range(min(axes)))


def search(path: Path, task: Task) -> Answer:
    engine = task.engine
    leaps, chance = sorted(set(leaps_of(path))), random.Random(engine.seed)
    asked = path.most_moves
    enough = sum(path.board.sides) + 4 * path.board.dimension * max(map(sum, leaps), default=0) ** 2
    wanted = enough if asked is None else asked
    most = min(wanted, by_axis.most_countable(leaps, path.board.dimension))
    left, doubt = range(path.moves or 0, most + 1), None
    if by_gap.suits(path):
        answer = by_gap.shortest(path, leaps, most, engine)
        if answer.status != "unknown":
            is_best = answer.squares is not None and path.fewest
            return replace(answer, status="optimal") if is_best else answer
        left = range(answer.least or 0, left.stop)
    for _ in range(SPARE_MOVES):
        status: Status = "infeasible"
        if left:
            model, rows = by_axis.count_moves(path, leaps, left)
            status, values = engine.optimum(model)
        if status == "infeasible" and most < wanted:
            raise limits.CP_SAT_SUM.error(f"it can count only {most:,} leaps as long as these")
        if status != "feasible":
            return Answer(status) if asked is not None and not doubt else _gave_up(path, left.start)
        rows[:, 3:] = values[rows[:, 3:]]
        by_leap = [(leap, rows[rows[:, 0] == index]) for index, leap in enumerate(leaps)]
        count = sum(int(own[:, 3:].sum()) // len(leap) for leap, own in by_leap)
        limits.PATH_MOVES.enforce(count)
        limits.ROUTE_COORDINATES.enforce(count * path.board.dimension)
        engine.report(f"at least {count:,} moves")
        of_that_length = replace(path, moves=count, max_moves=None)
        answer = by_axis.as_path(of_that_length, by_leap, engine, chance)
        if answer.squares is not None:
            is_best = path.fewest and not doubt
            return replace(answer, status="optimal" if is_best else "feasible", reason=doubt)
        if answer.status == "unknown":
            doubt = doubt or f"a path of {count:,} moves was neither found nor refuted"
        left = range(count + 1, left.stop)
        if asked is None and not doubt and left.start >= path.board.size:
            return Answer("infeasible")  # a shortest path repeats no square
    return _gave_up(path, left.start)


def _gave_up(path: Path, least: int) -> Answer:
    return Answer("unknown", reason=FewestMoves(path).gave_up(least))


def objection(problem: Path) -> str | None:
    board, piece = problem.board, problem.piece
    if problem.lengths is not None:
        return "it does not order moves by length"
    if piece.slides and (board.holes or board.wrapped_axes):
        return "it cannot tell where a slide is blocked or comes round"
    shapes = shapes_of(piece, board.dimension)
    leaps = sum(
        math.prod(map(len, shape.parts.values())) * (max(board.sides) if shape.slides else 1)
        for shape in shapes
    )
    if leaps * board.dimension > _MOST_COUNTS or (piece.slides and max(board.sides) > 64):
        return "the piece has too many different moves to count each"
    return None


def _load_scipy(path: Path) -> None:
    if not by_gap.suits(path):
        import scipy.optimize  # noqa: F401


METHOD = Method(
    "totals",
    "counts the moves of each shape, then orders them",
    objection,
    solve=in_one_turn(search),
    can_refute=True,
    backend="cp-sat",
    answers=Path,
    takes=only(ForbiddenMoves),
    preload=_load_scipy,
)
