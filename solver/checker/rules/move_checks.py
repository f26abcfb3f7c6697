"""Required and forbidden moves."""

from collections.abc import Iterator, Sequence

import numpy as np

from tourwright.models.problem.board import Square
from tourwright.models.problem.rules.moves import ForbiddenMoves, Move, RequiredMoves
from tourwright.solver.checker.faults import Fault
from tourwright.solver.checker.walk import Walk, check_of


@check_of(RequiredMoves)
def makes_the_required_moves(rule: RequiredMoves, walk: Walk) -> Iterator[Fault]:
    made = _made_near(rule.value, walk)
    for move in rule.value:
        if not any(way in made for way in _ways(move)):
            yield Fault(None, rule.key, f"the required move {move.name(walk.board)} is not made")


@check_of(ForbiddenMoves)
def makes_no_forbidden_move(rule: ForbiddenMoves, walk: Walk) -> Iterator[Fault]:
    made = _made_near(rule.value, walk)
    if numbers := [made[way] for move in rule.value for way in _ways(move) if way in made]:
        yield walk.fault(min(numbers), rule, "is forbidden")


def _ways(move: Move) -> list[tuple[Square, Square]]:
    a, b = move.origin, move.target
    return [(a, b)] if move.is_directed else [(a, b), (b, a)]


def _made_near(moves: Sequence[Move], walk: Walk) -> dict[tuple[Square, Square], int]:
    """The number of each move when first made; only of those that might be among `moves`."""
    named = np.array([square for move in moves for square in (move.origin, move.target)])
    is_near = np.isin(walk.track.sum(axis=1), named.sum(axis=1))
    is_near &= np.isin(walk.track[:, 0], named[:, 0])
    made: dict[tuple[Square, Square], int] = {}
    for index in np.flatnonzero(is_near[:-1] & is_near[1:]).tolist():
        origin, target = walk.track[index : index + 2].tolist()
        made.setdefault((tuple(origin), tuple(target)), index + 1)
    return made
