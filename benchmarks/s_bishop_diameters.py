"""The S-bishop's diameter by side and dimension: python benchmarks/s_bishop_diameters.py [SIDE...]

Each entry is exact. The last column holds for every higher dimension too: patterns that carry
every kind of axis give the upper bound, and a pair that no shorter pattern carries the lower.
"""

import sys

import tourwright
from tourwright.models.paths.activity import always_enough, pair_beyond

DIMENSIONS = range(3, 8)


def diameter(side, axes):
    """The diameter, and a pair that far apart."""
    moves, farthest = 1, None
    while not (axes >= 4 and always_enough(moves, side, 4)):
        if (pair := pair_beyond(moves, side, axes)) is None:
            break
        moves, farthest = moves + 1, pair
    return moves, farthest


def path_length(side, pair):
    start, end = zip(*pair, strict=True)
    path = {"problem": "path", "board": [side] * len(pair), "piece": "s-bishop"}
    return len(tourwright.solve(path | {"start": start, "end": end}).moves)


def row(side):
    plane = tourwright.solve({"problem": "distances", "board": [side, side], "piece": "s-bishop"})
    found = [diameter(side, axes) for axes in DIMENSIONS]
    for moves, pair in found:
        assert path_length(side, pair) == moves
    last, pair = found[-1]
    assert always_enough(last, side, 4)
    assert path_length(side, pair + [pair[0]] * 20) == last
    return [plane.facts["diameter"], *(moves for moves, _ in found)], found


if __name__ == "__main__":
    print("side | N = 2 |", *DIMENSIONS)
    for side in map(int, sys.argv[1:]) if sys.argv[1:] else range(2, 17):
        diameters, found = row(side)
        far = next((list(zip(*pair, strict=True)) for moves, pair in found if moves > 3), "")
        print(side, "|", *diameters, far, flush=True)
