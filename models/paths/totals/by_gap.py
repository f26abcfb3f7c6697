"""The fewest moves of a piece that changes a few of many axes at once.

Most axes take a shortest walk, so only short walks are listed, and longer ones as they are needed.
The relaxed programme gives a bound, and a solution of listed walks that meets it is made a path.
Where no order of its steps is found, the `axes` model decides.
"""

import random
from dataclasses import replace

import numpy as np

from tourwright.models.core.answer import Answer, Status
from tourwright.models.core.engine import Engine
from tourwright.models.paths import axes
from tourwright.models.paths.move_shapes import shapes_of
from tourwright.models.paths.totals.gap_programme import GapProgramme
from tourwright.models.paths.totals.interleaving import interleaved, walkers_of
from tourwright.models.paths.totals.walks import Group, groups_of
from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints, Vector
from tourwright.models.problem.problems import Path

_LONGEST_SIDE = 64
_MOST_AXES = 8  # in a move; a wider one leaves so many steps spare that walks are long
_MOST_STEPS_TRIED = 1_000_000  # in listing the walks that are one step longer
_MOST_WALKS = 30_000
_MOST_EFFORT = 100_000  # for one programme
_BOUNDS_TRIED = 12
_SOLUTIONS_TRIED = 8
_ORDERS_TRIED = 10


def suits(path: Path) -> bool:
    board = path.board
    is_plain = not (board.holes or board.wrapped_axes or path.walls)
    shapes = shapes_of(path.piece, board.dimension)
    is_narrow = all(shape.most_axes <= _MOST_AXES for shape in shapes)
    return is_plain and is_narrow and path.moves is None and max(board.sides) <= _LONGEST_SIDE


def shortest(path: Path, leaps: list[Vector], most: int, engine: Engine) -> Answer:
    """A shortest path, or else the `least` moves that are not refuted, up to one over the most."""
    groups = groups_of(path, sorted({size for leap in leaps for size in leap}))
    chance, least = random.Random(engine.seed), 0
    depths = {}
    for group in groups:
        if (steps := group.least_steps()) is None:
            name = path.piece.name
            return Answer("infeasible", reason=f"on some axis no steps of the {name} join the ends")
        depths[group] = max(steps, 1)
    is_deep_enough = False
    for _ in range(_BOUNDS_TRIED):
        if not leaps or least > most or not (is_deep_enough or _deepened(depths)):
            break
        programme = GapProgramme(groups, leaps, range(least, most + 1), is_relaxed=True)
        status, values = _best(programme, engine)
        if status != "optimal":
            return Answer("unknown", least=most + 1 if status == "infeasible" else least)
        least = sum(int(values[made.index]) for made in programme.made.values())
        limits.PATH_MOVES.enforce(least)
        limits.ROUTE_COORDINATES.enforce(least * path.board.dimension)
        engine.report(f"at least {least:,} moves")
        is_listed = not any(values[count.index] for count in programme.unlisted.values())
        if is_listed and (squares := _as_path(path, programme, values, chance)) is not None:
            return Answer("feasible", squares)
        programme = GapProgramme(groups, leaps, range(least, least + 1), is_relaxed=False)
        if (squares := _any_path(path, programme, engine, chance)) is not None:
            return Answer("feasible", squares)
        is_deep_enough = is_listed
        if is_listed:  # the fault is in the order, which the programme does not see
            answer = axes.decided(replace(path, moves=least, max_moves=None), engine)
            if answer.status != "infeasible":
                return replace(answer, least=least) if answer.squares is None else answer
            least += 1
    return Answer("unknown", least=least)


def _deepened(depths: dict[Group, int]) -> bool:
    """List the walks of one more step, unless they are too many."""
    for group in depths:
        depths[group] += 1
        while group.depth < depths[group]:
            if group.cost_of_deepening() * len(depths) > _MOST_STEPS_TRIED:
                return False
            group.deepen()
    return sum(len(group.walks()) for group in depths) <= _MOST_WALKS


def _best(programme: GapProgramme, engine: Engine) -> tuple[Status, Ints]:
    """By branch and bound, which proved these bounds up to twenty times sooner than `optimum`."""
    found: list[Ints] = [np.zeros(0, dtype=np.int64)]
    status = engine.improve(programme.model, _MOST_EFFORT, found.append, lambda bound: None)
    return status, found[-1]


def _any_path(
    path: Path, programme: GapProgramme, engine: Engine, chance: random.Random
) -> Ints | None:
    for _ in range(_SOLUTIONS_TRIED):
        status, values = _best(programme, engine)
        if status != "optimal":
            break
        if (squares := _as_path(path, programme, values, chance)) is not None:
            return squares
        programme.exclude(values)
    return None


def _as_path(
    path: Path, programme: GapProgramme, values: Ints, chance: random.Random
) -> Ints | None:
    taking = {key: int(values[x.index]) for key, x in programme.taking.items() if values[x.index]}
    made = {leap: int(values[x.index]) for leap, x in programme.made.items()}
    for _ in range(_ORDERS_TRIED):
        walkers = walkers_of(taking, chance)
        if walkers and (squares := interleaved(path, walkers, made, chance)) is not None:
            return squares
    return None
