"""The bound on turns from prices on moves, and the formula that counts slack."""

import random
from collections import Counter
from functools import cache

import brute
import numpy as np
import pytest
from helpers import batches, knight

import tourwright
from tourwright.models.core.box import MoveGraph
from tourwright.models.tours.bounds.prices.payments import Payments
from tourwright.models.tours.bounds.prices.programme import Programme
from tourwright.models.tours.bounds.prices.slack import METHOD, with_at_most
from tourwright.solver.backends.local_engine import LocalEngine

BOARDS = [
    ("knight", [[3, 4], [3, 5], [4, 4]]),
    ("king", [[2, 3], [2, 4]]),
    ("wazir", [[1, 6], [4, 4], [3, 5], [2, 2, 3]]),
    ({"leaper": [[0, 1], [0, 2]]}, [[1, 7], [2, 4]]),
    ({"leaper": [[1, 1], [1, 2]]}, [[3, 3], [2, 5]]),
]


@cache
def drawn(seed):
    """An instance that has a tour, its fewest turns, and the tours with so few."""
    chance = random.Random(seed)
    while True:
        piece, boards = chance.choice(BOARDS)
        sides = chance.choice(boards)
        instance = {"problem": "tour", "board": sides, "piece": piece, "minimise": "turns"}
        squares = chance.sample([list(square) for square in np.ndindex(*sides)], 4)
        instance["closed"] = chance.random() < 0.4
        instance["holes"] = squares[: chance.choice([0, 0, 1, 2])]
        ends = zip(("start", "end"), squares[2:], strict=True)
        instance |= {key: square for key, square in ends if chance.random() < 0.3}
        fewest, tours = brute.best_tours(instance)
        if tours:
            return instance, fewest, tours


def any_prices(tour, seed):
    graph, chance = MoveGraph(tour.board, tour.piece), np.random.default_rng(seed)
    halves = {vector: chance.integers(2, size=graph.size) for vector in graph.leaps}
    return Payments(graph, tour.closed, 2, lambda vector: halves[tuple(vector)])


@pytest.mark.parametrize("batch", batches(1, 25))
def test_any_prices_give_a_bound_and_a_formula_that_agree_with_brute_force(batch):
    for seed in range(batch * 12, batch * 12 + 12):
        instance, fewest, tours = drawn(seed)
        tour, engine = tourwright.load(instance), LocalEngine(seed)
        assert not METHOD.declines(tour)
        programme = Programme(tour, engine)
        best = programme.best()
        assert best.least <= fewest * best.unit, instance
        for payments in (programme.in_parts(1 + seed % 3), any_prices(tour, seed)):
            assert payments.least <= fewest * payments.unit, instance
            found = engine.solve(with_at_most(fewest, tour, payments)).squares
            assert tuple(map(tuple, found.tolist())) in tours, instance
            if payments.least <= (fewest - 1) * payments.unit:
                fewer = engine.solve(with_at_most(fewest - 1, tour, payments))
                assert fewer.status == "infeasible", instance


def test_the_drawn_instances_have_every_feature():
    keys = Counter(key for seed in range(12) for key, value in drawn(seed)[0].items() if value)
    assert all(0 < keys[key] < 12 for key in ("closed", "holes", "start", "end")), keys


@pytest.mark.parametrize(("rows", "columns"), [(12, 12), (20, 20), (62, 62), (31, 200)])
def test_the_knights_bound_is_two_turns_for_each_square_of_a_side_less_24(rows, columns):
    """Mamano's bound for a square."""
    tour = tourwright.load(knight([rows, columns], closed=True, minimise="turns"))
    best = Programme(tour, LocalEngine()).best()
    assert -(-best.least // best.unit) == 4 * (rows + columns) - 24


@pytest.mark.parametrize(
    "keys",
    [
        {"piece": "rook"},
        {"missing": 1},
        {"minimise": "crossings"},
        {"minimise": None, "maximise": "turns"},
        {"board": "5^5"},
        {"board": "1x2"},
    ],
    ids=str,
)
def test_what_prices_do_not_bound_is_declined(keys):
    assert METHOD.declines(tourwright.load(knight("6x6", minimise="turns") | keys))
