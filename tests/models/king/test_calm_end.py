"""The formulas behind rapid filling with 9 and 10 rows.

No calm tour is known that could test them. So real tours stand in, with their own arrivals
declared calm.
"""

from itertools import product

import numpy as np
import pytest
from helpers import solve_here

from tourwright.models.core.encoding import SatEncoding
from tourwright.models.core.formula import Formula
from tourwright.models.king.odd import calm_end
from tourwright.models.king.odd.calm_end import DEPTHS, RING, cases, is_calm, state_calm_end
from tourwright.models.problem.board import Board
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.checker.neighbours import completed_foursomes, fills_rapidly
from tourwright.solver.mathematics.open_theorem import OpenTheorem


def steps_of_a_tour(rows, columns):
    instance = {"problem": "tour", "board": [rows, columns], "piece": "king", "parity": "odd"}
    steps = np.zeros((rows, columns), dtype=int)
    steps[tuple(solve_here(instance).square_array.T)] = np.arange(rows * columns)
    return steps


def arrivals(steps):
    wide = np.pad(steps, 1, constant_values=steps.size)
    return {
        tuple(bool(wide[r + 1 + down, c + 1 + right] < step) for down, right in RING)
        for (r, c), step in np.ndenumerate(steps)
    }


def is_admitted(steps, depth):
    formula = Formula()
    order = state_calm_end(formula, len(steps), depth, is_whole=depth == steps.shape[1])
    route = order.route
    step = steps[tuple(route.graph.squares.T)]
    origins, targets = route.graph.arcs
    u, v = np.nonzero(order.pairs)
    for literals, values in (
        (route.first, step == 0),
        (route.last, step == steps.max()),
        (route.moves, step[targets] == step[origins] + 1),
        (order.before[u, v], step[u] < step[v]),
    ):
        formula.add(np.where(values, literals, -literals))
    return LocalEngine().solve(SatEncoding(formula, lambda true: [])).status == "feasible"


def test_calm_arrivals_are_those_of_the_checker():
    for visited in product((False, True), repeat=8):
        squares = np.vstack([np.array(RING)[list(visited)], (0, 0)]) + 1
        foursomes = completed_foursomes(Board((3, 3)), squares)[-1]
        pairs = sum(visited)
        assert is_calm(visited) == (pairs % 2 == 1 and not fills_rapidly(pairs, foursomes))


@pytest.mark.parametrize(
    ("rows", "columns", "depth"),
    [
        pytest.param(9, 9, 9, marks=pytest.mark.slow),
        pytest.param(9, 10, 10, marks=pytest.mark.slow),
        (10, 11, 11),
        (9, 16, 15),
        (9, 40, 15),
        (10, 17, 16),
        (10, 41, 16),
    ],
)
def test_a_reflection_of_a_tour_is_admitted_if_its_arrivals_are(rows, columns, depth, monkeypatch):
    steps = steps_of_a_tour(rows, columns)
    ((row, column),) = np.argwhere(steps == 0)
    steps = steps[:: 1 if row >= rows // 2 else -1, :: 1 if column >= columns // 2 else -1]
    assert not is_admitted(steps, depth)
    monkeypatch.setattr(calm_end, "is_calm", arrivals(steps).__contains__)
    assert is_admitted(steps, depth)


@pytest.mark.parametrize("rows", DEPTHS)
def test_the_cases_cover_every_length(rows):
    for n in range(rows, 40):
        is_covered = any(n == depth if is_whole else n > depth for depth, is_whole in cases(rows))
        assert is_covered or rows % 2 == n % 2 == 0


def test_a_board_is_refuted_and_a_shallow_end_is_not():
    assert OpenTheorem().refutes(calm_end.calm_end(7, 9, is_whole=True))
    assert not OpenTheorem().refutes(calm_end.calm_end(9, 7))
