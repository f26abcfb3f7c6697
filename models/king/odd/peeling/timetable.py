"""From the clues alone: the odds that each square comes before each step."""

from bisect import bisect

import numpy as np

from tourwright.models.core.kernel_types import Floats1
from tourwright.models.king.odd.peeling.grid import STEP, Grid
from tourwright.models.problem.board import Ints

_MOST_ENTRIES = 1_000_000  # so a large board has only some of its steps
_SCALINGS = 20
_SURE = 1e-4


class Timetable:
    """Between two clues the king is taken to wander at random. Sinkhorn's scaling then makes each
    square as much visited as any other."""

    def __init__(self, grid: Grid) -> None:
        steps = np.arange(1, grid.length + 1, 1 + grid.length**2 // _MOST_ENTRIES)
        self._steps = steps = steps[~np.isin(steps, grid.clue_steps)]
        free = np.flatnonzero(grid.is_square & (grid.table[STEP] == 0))
        weights = np.array([_wandering(grid, step, free) for step in steps.tolist()])
        self._chances = np.zeros((len(steps) + 1, len(grid.is_square)))
        if weights.size:
            for _ in range(_SCALINGS):
                weights /= weights.sum(axis=1, keepdims=True)
                weights /= weights.sum(axis=0)
            self._chances[1:, free] = weights.cumsum(axis=0)

    def log_odds_before(self, step: int) -> Floats1:
        chances = self._chances[np.searchsorted(self._steps, step)].clip(_SURE, 1 - _SURE)
        return np.asarray(np.log(chances / (1 - chances)))


def _wandering(grid: Grid, step: int, squares: Ints) -> Floats1:
    """It is pulled by the clue before and the clue after, and stays within their reach."""
    place, strain = bisect(grid.clue_steps, step), np.zeros(len(squares))
    for clue in grid.clue_steps[max(place - 1, 0) : place + 1]:
        wait, squared = abs(step - clue), grid.squared_distances(clue)[squares]
        strain += np.where(grid.gaps(clue)[squares] > wait, 1e6, squared / (2 * wait))
    return np.asarray(np.exp(strain.min() - strain) + 1e-11)
