"""The S-bishop's diameter by side and dimension: python benchmarks/s_bishop_diameters.py [SIDE...]

Each entry is exact, and the last one holds for every higher dimension too.
"""

import sys
from itertools import product

import numpy as np

import tourwright
from tourwright.models.paths.activity import Activity, pair_beyond, patterns_up_to
from tourwright.models.paths.patterns import carrying_patterns

DIMENSIONS = range(3, 8)


def shortest_path(side, pair):
    start, end = zip(*pair, strict=True)
    path = {"problem": "path", "board": [side] * len(pair), "piece": "s-bishop"}
    return tourwright.solve(path | {"start": start, "end": end}).move_array


def searched_diameter(side, axes):
    table = {"problem": "distances", "board": [side] * axes, "piece": "s-bishop"}
    return tourwright.solve(table, model="all-pairs").facts["diameter"]


def four_moves_suffice(side):
    """For every N >= 4. Begin with patterns that carry any axis; add one for each pair missed."""
    kinds = np.array([(side, a, b) for a, b in product(range(side), repeat=2)])
    universal = np.vstack(list(carrying_patterns(kinds, range(1, side), 4)))
    patterns = universal[:: len(universal) // 40 + 1]
    while pair := Activity(side, patterns).unserved_pair(4, or_more=True):
        lengths = np.abs(shortest_path(side, pair)).max(axis=1, initial=0)
        if len(lengths) > 4:
            return False
        patterns = np.vstack([patterns, np.pad(lengths, (0, 4 - len(lengths)))])
    return True


def stays_far(side, pair, moves):
    """Some further axis, added again and again, changes nothing more and never helps."""
    activity = Activity(side, patterns_up_to(moves, side))
    states = activity.start
    for kind in pair:
        states = activity.after(states, np.array([activity.kinds.index(kind)]))[0]
    for kind in np.arange(len(activity.kinds))[:, None]:
        padded = [states]
        for _ in range(2 * moves + 1):
            padded.append(activity.after(padded[-1], kind)[0])
        if (padded[-1] == padded[-2]).all() and not activity.served(np.array(padded)).any():
            return True
    return False


def farthest(side, axes, bound):
    """The diameter, given a bound for N >= 4, and a pair that far apart."""
    for moves in range(bound, 0, -1):
        if pair := pair_beyond(moves - 1, side, axes):
            assert len(shortest_path(side, pair)) == moves
            assert axes >= 4 or searched_diameter(side, axes) == moves
            return moves, pair
    raise AssertionError


def row(side):
    bound = next(k for k in (2, 3, 4) if k == 4 or pair_beyond(k, side, 3, or_more=True) is None)
    assert bound < 4 or four_moves_suffice(side)
    found = [farthest(side, axes, bound) for axes in DIMENSIONS]
    assert found[-1][0] == bound and stays_far(side, found[-1][1], bound - 1)
    beyond_three = next((list(zip(*pair, strict=True)) for moves, pair in found if moves > 3), "")
    return [searched_diameter(side, 2), *(moves for moves, _ in found)], beyond_three


if __name__ == "__main__":
    print("side | N = 2", *DIMENSIONS, "| the first pair four moves apart")
    for side in map(int, sys.argv[1:]) if sys.argv[1:] else range(2, 17):
        diameters, pair = row(side)
        print(side, "|", *diameters, "|", pair, flush=True)
