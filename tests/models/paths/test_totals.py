import random
from itertools import pairwise

import brute
import pytest
from helpers import batches, solve_here

from tourwright import load
from tourwright.models.paths.reachability import unreachable
from tourwright.models.paths.totals import by_gap, totals
from tourwright.solver.backends.local_engine import LocalEngine

PIECES = ["bishop", "queen", "rook", "knight", "camel", "ferz"]
PIECES += [{"rider": [[1, 1, 1]]}, {"rider": [[1, 1, 1], [0, 1]]}]  # the 3-bishop and its queen
PIECES += [{"rider": [[1, 2]]}, {"leaper": [[2, 4], [0, 2]]}, {"leaper": [[1, 1, 2], [0, 3]]}]


def path(board, piece, start, end):
    return {"problem": "path", "board": board, "piece": piece, "start": start, "end": end}


@pytest.mark.parametrize("batch", batches(1, 40))
def test_bounds_and_paths_agree_with_breadth_first_search(batch):
    chance, found, reachable = random.Random(batch), 0, 0
    for piece in PIECES:
        dimension = chance.randint(3, 5)
        sides = [chance.randint(2, {3: 9, 4: 5, 5: 4}[dimension]) for _ in range(dimension)]
        start = [chance.randrange(side) for side in sides]
        table = brute.moves(path(sides, piece, start, start))
        near = brute.neighbours(path(sides, piece, start, start))
        distances = brute.distances(table, tuple(start))
        for end in chance.sample(sorted(table), 4):
            problem = load(path(sides, piece, start, list(end)))
            if unreachable(problem):
                assert end not in distances
                continue
            leaps = sorted(set(totals.leaps_of(problem)))
            answer = by_gap.shortest(problem, leaps, 100, LocalEngine(batch))
            if answer.squares is not None:
                squares = list(map(tuple, answer.squares))
                assert (squares[0], squares[-1]) == (tuple(start), end)
                assert all(b in near[a] for a, b in pairwise(squares))
                assert len(squares) - 1 == distances[end]
                found += 1
            elif end in distances:
                assert answer.status == "unknown"
                assert answer.least <= distances[end]
            reachable += end in distances
    assert found >= 0.8 * reachable


@pytest.mark.parametrize(
    ("piece", "side", "ends", "moves"),
    [
        ("bishop", 8, [(0, 7)] * 1000, 500),
        ("bishop", 8, [(0, 6)] + [(3, 3)] * 99, 2),  # one move cannot take both steps of 3
        ("bishop", 8, [(0, 7)] + [(3, 4)] * 99, 51),  # no two steps of 1 make 7
        ("queen", 8, [(0, 1), (0, 2), (0, 3)] + [(3, 3)] * 97, 2),  # 3 = 1 + 2
        # Three moves have the right steps, but in no order.
        ("3-queen", 20, [(7, 5), (13, 3), (1, 14), (3, 13), (11, 4)] + [(10, 10)] * 7, 4),
        ("3-bishop", 8, [(0, 2)] * 100, 34),
        ("knight", 8, [(0, 7)] + [(3, 4)] * 99, 100),  # each axis has an odd number of steps of 1
    ],
)
def test_many_axes(piece, side, ends, moves):
    start, end = map(list, zip(*ends, strict=True))
    result = solve_here(path([side] * len(ends), piece, start, end))
    assert (result.status, len(result.moves)) == ("optimal", moves)


def test_an_axis_that_no_steps_cross():
    result = solve_here(path([3] + [8] * 99, "zebra", [0] * 100, [1] + [0] * 99))
    assert result.status == "infeasible"
    assert "no steps of the zebra" in result.reason
