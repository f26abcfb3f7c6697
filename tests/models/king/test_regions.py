"""Odd king tours that no stored blocks give, solved region by region."""

import random

import numpy as np
import pytest
from helpers import king, solve_here

import tourwright
from tourwright.models.king.odd.lanes import random_lanes


@pytest.mark.parametrize(
    "instance",
    [
        king("16x17", closed=True),
        pytest.param(king("20x21", closed=True, missing="fewest"), marks=pytest.mark.slow),
        pytest.param(king("33x32", closed=True), marks=pytest.mark.slow),
        pytest.param(king("20x20", missing=1, start="a20"), marks=pytest.mark.slow),
        pytest.param(king("20x90", missing=1, closed=True, start=[0, 89]), marks=pytest.mark.slow),
        pytest.param(king("67x39", holes=[[66, 31]]), marks=pytest.mark.slow),
        pytest.param(
            king("25x24", forbidden_moves=[["k9", "k10"]], required_moves=[["d4", "e5"]]),
            marks=pytest.mark.slow,
        ),
    ],
    ids=str,
)
def test_odd_tours_by_regions(instance):
    result = solve_here(instance, "regions")
    assert result.squares is not None
    assert result.stats["variables"] < 20_000  # the whole board would have far more


def test_lanes_cover_the_board_once_and_hold_the_ends():
    laid = 0
    for seed in range(200):
        chance = random.Random(seed)
        sides = [chance.randint(6, 70) for _ in "ab"]
        ends = {
            key: [chance.randrange(side) for side in sides]
            for key in chance.sample(["start", "end"], seed % 3)
        }
        if lanes := random_lanes(tourwright.load(king(sides, **ends)), chance):
            laid += 1
            covered = np.zeros(sides, dtype=int)
            for number, lane in enumerate(lanes, 1):
                assert not covered[lane.part(0)].any()
                covered[lane.part(0)] = number
            assert covered.all()
            assert all(
                covered[tuple(at)] == (1 if key == "start" else len(lanes))
                for key, at in ends.items()
            )
    assert laid > 100
