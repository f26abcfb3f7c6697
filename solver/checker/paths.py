"""The rules of a path."""

from itertools import pairwise

import numpy as np

from tourwright.models.problem.board import Ints, as_square
from tourwright.models.problem.movement.kinds import movement_of
from tourwright.models.problem.movement.movement import Movement
from tourwright.models.problem.notation import counted
from tourwright.models.problem.problems import Path
from tourwright.solver.checker.faults import Fault, fault_at, first_fault, illegal_move, wrong_ends
from tourwright.solver.checker.walk import Walk, broken


def check_path(path: Path, squares: Ints) -> Fault | Ints:
    movement = movement_of(path.board, path.piece)
    vectors = movement.vectors(squares[:-1], squares[1:])
    faults = [illegal_move(movement, squares, vectors)]
    if path.lengths is not None:
        matched = _matching_lengths(path.lengths, movement, squares)
        if isinstance(matched, Fault):
            faults.append(matched)
        else:
            vectors = matched
    faults += wrong_ends(path.board, squares, path.start, path.end)
    faults += broken(path.stated, Walk(path.board, movement, squares, squares))
    made = f"the path has {counted(len(vectors), 'move')}"
    if path.moves is not None and len(vectors) != path.moves:
        faults.append(Fault(None, "moves", f"{made}, not {path.moves}"))
    if path.max_moves is not None and len(vectors) > path.max_moves:
        faults.append(Fault(None, "max_moves", f"{made}, more than {path.max_moves}"))
    return first_fault(faults) or vectors


def _matching_lengths(
    patterns: tuple[tuple[int, ...], ...], movement: Movement, squares: Ints
) -> Fault | Ints:
    moves = list(pairwise(map(as_square, squares)))
    fitting: dict[tuple[int, ...], list[tuple[int, ...]]]
    fitting = {pattern: [] for pattern in patterns if len(pattern) == len(moves)}
    if not fitting:
        return Fault(None, "lengths", f"no allowed pattern has {counted(len(moves), 'move')}")
    for index, move in enumerate(moves):
        for pattern in list(fitting):
            if vector := movement.vector(*move, pattern[index]):
                fitting[pattern].append(vector)
            else:
                del fitting[pattern]
        if not fitting:
            return fault_at(
                movement.board, squares, index + 1, "lengths", "fits no allowed pattern"
            )
    return np.array(next(iter(fitting.values())), dtype=np.int64).reshape(squares[1:].shape)
