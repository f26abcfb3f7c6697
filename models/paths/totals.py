"""Long paths in CP-SAT: count how often each axis makes each change, and order the moves after.

Edges, holes and walls are left out of the count, so it gives a bound. A path that meets the bound
is optimal. Where no order of the counted moves is legal, the `axes` model decides.

On a plain board of short sides, `tallying` goes first, as it counts like axes together.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from tourwright.models.core.answer import Answer, Status
from tourwright.models.core.engine import Engine
from tourwright.models.core.method import Method, Task, in_one_turn
from tourwright.models.paths import axes, tallying
from tourwright.models.paths.reachability import SPARE_MOVES
from tourwright.models.paths.ways import ways_of
from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints, Vector
from tourwright.models.problem.objectives import FewestMoves
from tourwright.models.problem.problems import Path
from tourwright.models.problem.rule import only
from tourwright.models.problem.rules.moves import ForbiddenMoves

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

_MOST_COUNTS = 200_000
_ORDERS_TRIED = 30
Changes = tuple[tuple[int, int], ...]  # a move, as (axis, change) for its active axes


def leaps_of(path: Path) -> Iterator[Vector]:
    """Every move, as sorted sizes of change. A slide is a leap of any length that fits."""
    longest = max(path.board.sides) - 1
    for way in ways_of(path.piece, path.board.dimension):
        for repeats in range(1, longest // way.length + 1) if way.slides else [1]:
            if len(way.parts) == 1:
                yield from ((way.length * repeats,) * n for n in sorted(way.parts[way.length]))
            else:
                yield tuple(
                    s * repeats for s, n in sorted(way.parts.items()) for _ in range(min(n))
                )


def count_moves(path: Path, leaps: list[Vector], moves: range) -> tuple["CpModel", Ints]:
    """With a row (leap, size, axis, ups, downs) for each size of each leap on each axis.

    Its ups and downs are the indices of variables.
    """
    from ortools.sat.python import cp_model

    model, board, most = cp_model.CpModel(), path.board, moves.stop - 1
    made = [model.new_int_var(0, most, f"made{leap}") for leap in leaps]
    rows, change = [], [cp_model.LinearExpr.sum([]) for _ in board.sides]
    for index, leap in enumerate(leaps):
        busy = [cp_model.LinearExpr.sum([]) for _ in board.sides]
        for size, copies in Counter(leap).items():
            uses = []
            for axis, side in enumerate(board.sides):
                fits = size < side or axis in board.wrapped_axes
                up, down = (
                    model.new_int_var(0, most if fits else 0, way) for way in ("up", "down")
                )
                rows.append((index, size, axis, up.index, down.index))
                change[axis] += size * (up - down)
                busy[axis] += up + down
                uses += [up, down]
            model.add(cp_model.LinearExpr.sum(uses) == copies * made[index])
        for uses_of_axis in busy:
            model.add(uses_of_axis <= made[index])
    for axis, side in enumerate(board.sides):
        reach = most * max(map(max, leaps), default=0) // side + 1
        laps = model.new_int_var(-reach, reach, "laps") if axis in board.wrapped_axes else 0
        model.add(change[axis] == path.end[axis] - path.start[axis] + side * laps)
    model.add_linear_constraint(cp_model.LinearExpr.sum(made), moves.start, most)
    model.minimize(cp_model.LinearExpr.sum(made))
    return model, np.array(rows, dtype=np.int64).reshape(-1, 5)


def _most_countable(leaps: list[Vector], dimension: int) -> int:
    """CP-SAT's integers must hold each sum, even with every term at its largest."""
    return limits.CP_SAT_SUM.most // (8 * dimension * max(sum(map(sum, leaps)), 1))


def as_moves(leap: Vector, rows: Ints, chance: random.Random) -> Counter[Changes]:
    """Group one leap's changes into moves. König's theorem says that a matching always serves
    every axis that is busy in all the moves left."""
    from scipy.optimize import linear_sum_assignment

    sizes = sorted(set(leap))
    uses = rows[:, 3:].reshape(len(sizes), -1, 2)[np.argsort(list(Counter(leap)))].copy()
    slots = np.searchsorted(sizes, leap)
    left, moves = int(uses.sum()) // len(leap), Counter[Changes]()
    noise = np.random.default_rng(chance.getrandbits(32))
    while left:
        busy = uses.sum(axis=(0, 2))
        worth = (busy == left) * len(leap) + noise.random((len(leap), len(busy)))
        _, chosen = linear_sum_assignment(np.where(uses[slots].any(axis=2), -worth, np.inf))
        downs = (uses[slots, chosen] * (noise.random((len(leap), 2)) + 0.01)).argmax(axis=1)
        idle = np.delete(busy, chosen).max(initial=0)
        copies = int(min(uses[slots, chosen, downs].min(), left - idle))
        uses[slots, chosen, downs] -= copies
        changes = np.array(leap) * (1 - 2 * downs)
        moves[tuple(zip(chosen.tolist(), changes.tolist(), strict=True))] += copies
        left -= copies
    return moves


def in_some_order(
    path: Path, moves: Counter[Changes], chance: random.Random
) -> list[Vector] | None:
    """Draw the moves at random, which keeps near the straight line, passing over illegal ones."""
    board, squares = path.board, [path.start]

    def landing(changes: Changes) -> Vector | None:
        at = list(squares[-1])
        for axis, change in changes:
            at[axis] += change
            if axis in board.wrapped_axes:
                at[axis] %= board.sides[axis]
            if not 0 <= at[axis] < board.sides[axis]:
                return None
        origin, target = squares[-1], tuple(at)
        is_barred = target in board.holes or (origin, target) in path.walls
        return None if is_barred or target == origin else target

    drawn = list(moves.elements())
    chance.shuffle(drawn)
    while drawn:
        for index in range(len(drawn) - 1, -1, -1):
            if square := landing(drawn[index]):
                squares.append(square)
                drawn[index] = drawn[-1]
                drawn.pop()
                break
        else:
            return None
    return squares


def search(path: Path, task: Task) -> Answer:
    engine = task.engine
    leaps, chance = sorted(set(leaps_of(path))), random.Random(engine.seed)
    asked = path.most_moves
    enough = sum(path.board.sides) + 4 * path.board.dimension * max(map(sum, leaps), default=0) ** 2
    wanted = enough if asked is None else asked
    most = min(wanted, _most_countable(leaps, path.board.dimension))
    left, doubt = range(path.moves or 0, most + 1), None
    if tallying.suits(path):
        answer = tallying.shortest(path, leaps, most, engine)
        if answer.status != "unknown":
            is_best = answer.squares is not None and path.fewest
            return replace(answer, status="optimal") if is_best else answer
        left = range(answer.least or 0, left.stop)
    for _ in range(SPARE_MOVES):
        status: Status = "infeasible"
        if left:
            model, rows = count_moves(path, leaps, left)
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
        answer = _realised(replace(path, moves=count, max_moves=None), by_leap, engine, chance)
        if answer.squares is not None:
            return replace(
                answer, status="optimal" if path.fewest and not doubt else "feasible", reason=doubt
            )
        if answer.status == "unknown":
            doubt = doubt or f"a path of {count:,} moves was neither found nor refuted"
        left = range(count + 1, left.stop)
        if asked is None and not doubt and left.start >= path.board.size:
            return Answer("infeasible")  # a shortest path repeats no square
    return _gave_up(path, left.start)


def _realised(
    path: Path, by_leap: list[tuple[Vector, Ints]], engine: Engine, chance: random.Random
) -> Answer:
    for _ in range(_ORDERS_TRIED):
        moves = sum((as_moves(leap, rows, chance) for leap, rows in by_leap), Counter[Changes]())
        if squares := in_some_order(path, moves, chance):
            return Answer("feasible", squares)
    return axes.decided(path, engine)


def _gave_up(path: Path, least: int) -> Answer:
    return Answer("unknown", reason=FewestMoves(path).gave_up(least))


def objection(problem: Path) -> str | None:
    board, piece = problem.board, problem.piece
    if problem.lengths is not None:
        return "it does not order moves by length"
    if piece.slides and (board.holes or board.wrapped_axes):
        return "it cannot tell where a slide is blocked or comes round"
    ways = ways_of(piece, board.dimension)
    leaps = sum(
        math.prod(map(len, way.parts.values())) * (max(board.sides) if way.slides else 1)
        for way in ways
    )
    if leaps * board.dimension > _MOST_COUNTS or (piece.slides and max(board.sides) > 64):
        return "the piece has too many different moves to count each"
    return None


def _load_scipy(path: Path) -> None:
    if not tallying.suits(path):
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
