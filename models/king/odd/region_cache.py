"""What is known of regions, up to turns and reflections, so that equal ones are solved once."""

from collections import defaultdict
from dataclasses import replace
from itertools import product

import numpy as np

from tourwright.models.king.odd.one_region import Region
from tourwright.models.problem.board import Bools, Ints

_SYMMETRIES = list(product((False, True), (1, -1), (1, -1)))  # transposed, down, right


class RegionCache:
    def __init__(self) -> None:
        self._tours = defaultdict[object, list[Ints]](list)  # as grids of steps, from 1
        self._failures = defaultdict[object, list[tuple[Bools, Bools]]](list)

    def recall(self, region: Region) -> Ints | None:
        for steps in self._tours[_key(region)]:
            if region.entries[steps == 1] and region.exits[steps == steps.max()]:
                return np.asarray(np.argwhere(steps)[steps[steps > 0].argsort()])
        return None

    def has_failed(self, region: Region) -> bool:
        return any(
            (region.entries <= entries).all() and (region.exits <= exits).all()
            for entries, exits in self._failures[_key(region)]
        )

    def learn(self, region: Region, squares: Ints | None) -> None:
        steps = np.zeros(region.squares.shape, dtype=int)
        if squares is not None:
            steps[tuple(squares.T)] = np.arange(1, len(squares) + 1)
        grids = (region.squares, region.odd_outside, region.entries, region.exits, steps)
        for transposed, down, right in _SYMMETRIES[:1] if region.rules else _SYMMETRIES:
            shape, odd, entries, exits, turned = (
                (grid.T if transposed else grid)[::down, ::right] for grid in grids
            )
            key = _key(replace(region, squares=shape, odd_outside=odd))
            if squares is None:
                self._failures[key].append((entries, exits))
            else:
                self._tours[key].append(turned.astype(int))


def _key(region: Region) -> object:
    odd = region.odd_outside & region.squares
    grids = region.squares.shape, region.squares.tobytes(), odd.tobytes()
    return grids, region.begins_the_tour, region.missing, region.rules
