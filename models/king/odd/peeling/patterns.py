"""The eight squares round a square, as the bits of a byte."""

import numpy as np

from tourwright.models.problem.board import Ints

# Clockwise, so that a quarter-turn of the board turns the byte by two bits.
DIRECTIONS = np.array([(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)])
BITS = np.arange(256)[:, None] >> np.arange(8) & 1


def _classes() -> Ints:
    turns = [np.roll(BITS, 2 * quarters, axis=1) for quarters in range(4)]
    images = [*turns, *(np.roll(turned[:, ::-1], 1, axis=1) for turned in turns)]
    least = (np.array(images) @ (1 << np.arange(8))).min(axis=0)
    return np.unique(least, return_inverse=True)[1]


def _parts() -> Ints:
    touch = np.abs(DIRECTIONS[:, None] - DIRECTIONS).max(axis=2) <= 1
    joined = touch * BITS[:, :, None] * BITS[:, None, :]
    return np.asarray((np.linalg.matrix_power(joined, 8) > 0) @ (1 << np.arange(8)))


CLASS_OF = _classes()  # of each pattern: there are 51, up to turns and reflections
PART_OF = _parts()  # for each pattern and direction, the squares in it that are joined to that one
