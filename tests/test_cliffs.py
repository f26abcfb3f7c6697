"""Questions that lie one rule away from an easy one. How fast they go is for the benchmarks."""

import json
import os
import random

import numpy as np
import pytest
from helpers import king, knight, run, saved, solve_here

import tourwright
from tourwright.models.core.answer import Answer
from tourwright.models.king.odd.lanes import random_lanes
from tourwright.models.tours.counting import simpath
from tourwright.models.tours.searches import beam
from tourwright.models.tours.searches.beam import Beam
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.planning.conflicts import explained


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
    result = solve_here(instance, from_scratch=True)
    assert result.squares is not None and result.facts.get("found_by", result.model) == "regions"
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


@pytest.mark.parametrize(
    ("instance", "known"),
    [
        (knight("10x10", uncrossed=True), 62),
        (king("7x8", parity="even"), 48),
        (knight("8x8", piece="camel", closed=True), 32),
    ],
    ids=str,
)
def test_play_comes_near_the_longest(instance, known):
    tour = tourwright.load(instance | {"missing": "fewest"})
    squares = Beam(tour).longest(512, random.Random(0))
    assert tourwright.check(tour, {"squares": squares})
    assert len(squares) >= 0.9 * known


def test_a_board_too_large_to_state_still_has_a_best_so_far(monkeypatch):
    monkeypatch.setattr(beam, "_WIDEST", 1_000_000)
    result = solve_here(knight("70x70", parity="odd", missing="fewest", start=[60, 60]))
    assert (result.status, result.squares[0]) == ("feasible", [60, 60])
    assert "limit" in result.reason


@pytest.mark.parametrize(
    "instance",
    [
        knight("100x100", parity="odd", start=[0, 0], end=[20, 21]),
        knight("3x1000", uncrossed=True),
        king("120x120", parity="even", wrap=True),
        knight("50x50", piece="rook", parity="odd"),
    ],
    ids=str,
)
def test_play_on_a_part_of_the_board(instance):
    tour = tourwright.load(instance | {"missing": "fewest"})
    squares = Beam(tour, 1_500).longest(256, random.Random(0))
    assert tourwright.check(tour, {"squares": squares})
    assert len(squares) > 5


def test_one_component_of_a_board_is_toured():
    assert (
        len(solve_here(knight("8x8", piece="camel", closed=True, missing=32), "cycles").squares)
        == 32
    )


def test_a_conflict_that_is_not_narrowed_says_so():
    clues = {20: [2, 2], 24: [6, 6], 100: [2, 6], 104: [6, 2]}
    result = solve_here(knight("13x13", piece="king", clues=clues), "steps")
    assert result.reason == "no such tour exists"
    result = explained(result.problem, Answer("infeasible", reason="none"), LocalEngine())
    assert (result.facts.conflict.conflict_is_minimal, "may not be minimal" in result.reason) == (
        False,
        True,
    )


@pytest.mark.parametrize(
    "model",
    [
        "cycles",
        "cycles:glucose",
        "cycles:kissat",
        "tiles",
        "order",
        "steps",
        "circuit",
        "backtrack",
    ],
)
def test_seeds_give_different_tours_and_repeat(model):
    tour = knight("4x4", piece="king", closed=True)
    tours = [str(solve_here(tour, model, seed).squares) for seed in (0, 1, 2, 3, 4, 4)]
    assert (len(set(tours)) >= 4, tours[-1]) == (True, tours[-2])


def test_thirty_seeds_give_thirty_knights_tours():
    assert (
        len({str(solve_here("knight-closed-8x8", None, seed).squares) for seed in range(30)}) == 30
    )


def test_the_time_limit_covers_reading(tmp_path):
    rows = [" ".join(map(str, range(700 * row + 1, 700 * row + 701))) for row in range(700)]
    done = run("solve", saved(tmp_path, knight(rows)), "--time-limit", 0.2, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"]) == (3, "unknown")
    assert result["reason"] == "the time limit of 0.2 s ran out while the instance was being read"


@pytest.mark.parametrize("compiled", [True, False])
def test_a_counter_raises_its_bound_as_it_goes(monkeypatch, compiled):
    monkeypatch.setattr(simpath, "_WORTH_COMPILING", 0)
    monkeypatch.setattr(simpath.Slots, "fits_a_word", compiled)
    monkeypatch.setattr(simpath, "_FIRST_SAMPLED_AT", 1_000)
    monkeypatch.setattr(simpath, "_SAMPLED_ONE_IN", 5)
    *bounds, total = simpath.count_by_frontier(
        tourwright.load(knight("6x6", closed=True)), LocalEngine()
    )
    assert 20 < max(bounds) <= total == 9862


def test_a_small_solve_loads_no_scipy(tmp_path):
    done = run("solve", "knight-closed-8x8", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert ("pysat" in done.stderr, "scipy" in done.stderr) == (True, False)
