"""The rules of a bounce: each step follows from the one before."""

import numpy as np

from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Bounce
from tourwright.solver.checker.faults import Fault, fault_at, first_fault, first_true, wrong_ends


def check_bounce(bounce: Bounce, squares: Ints) -> Fault | Ints:
    board, steps = bounce.board, np.diff(squares, axis=0)
    far = np.array(board.sides) - 1
    arriving = np.vstack([bounce.direction, steps])
    leaving = np.where(squares == 0, 1, np.where(squares == far, -1, arriving))
    in_corner = ((squares == 0) | (squares == far)).all(axis=1)
    as_at_start = ((squares == squares[0]) & (leaving == leaving[0])).all(axis=1)
    stop = first_true((in_corner | as_at_start)[1:])
    faults = wrong_ends(board, squares, bounce.start, None)
    if (wrong := first_true((steps != leaving[:-1]).any(axis=1))) is not None:
        faults.append(fault_at(board, squares, wrong + 1, "bounce", "is not where the bishop goes"))
    if stop is None:
        faults.append(Fault(None, "bounce", "the route stops before a corner or a full cycle"))
    elif stop + 1 < len(steps):
        faults.append(fault_at(board, squares, stop + 2, "bounce", "comes after the bounce's end"))
    return first_fault(faults) or steps
