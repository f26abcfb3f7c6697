"""Count in CP-SAT how often each axis makes each change, and order the moves after.

Edges, holes and walls are left out of the count, so it gives only a bound. Where no order of the
counted moves is legal, the `axes` model decides.
"""

import random
from collections import Counter
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.engine import Engine
from tourwright.models.paths import axes
from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints, Vector
from tourwright.models.problem.problems import Path

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

_ORDERS_TRIED = 30
Changes: TypeAlias = tuple[tuple[int, int], ...]  # a move, as (axis, change) for its active axes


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
                up = model.new_int_var(0, most if fits else 0, "up")
                down = model.new_int_var(0, most if fits else 0, "down")
                rows.append((index, size, axis, up.index, down.index))
                change[axis] += size * (up - down)
                busy[axis] += up + down
                uses += [up, down]
            model.add(cp_model.LinearExpr.sum(uses) == copies * made[index])
        for uses_of_axis in busy:
            model.add(uses_of_axis <= made[index])
    longest = max(map(max, leaps), default=0)
    for axis, side in enumerate(board.sides):
        reach = most * longest // side + 1
        laps = model.new_int_var(-reach, reach, "laps") if axis in board.wrapped_axes else 0
        model.add(change[axis] == path.end[axis] - path.start[axis] + side * laps)
    model.add_linear_constraint(cp_model.LinearExpr.sum(made), moves.start, most)
    model.minimize(cp_model.LinearExpr.sum(made))
    return model, np.array(rows, dtype=np.int64).reshape(-1, 5)


def most_countable(leaps: list[Vector], dimension: int) -> int:
    """CP-SAT's integers must hold each sum, even with every term at its largest."""
    return limits.CP_SAT_SUM.most // (8 * dimension * max(sum(map(sum, leaps)), 1))


def _as_moves(leap: Vector, rows: Ints, chance: random.Random) -> Counter[Changes]:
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


def _in_some_order(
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


def as_path(
    path: Path, by_leap: list[tuple[Vector, Ints]], engine: Engine, chance: random.Random
) -> Answer:
    for _ in range(_ORDERS_TRIED):
        moves = sum((_as_moves(leap, rows, chance) for leap, rows in by_leap), Counter[Changes]())
        if squares := _in_some_order(path, moves, chance):
            return Answer("feasible", squares)
    return axes.decided(path, engine)
