"""Odd king tours sought from the last square to the first."""

import random
from itertools import pairwise

import brute
import numpy as np
import pytest
from helpers import king, solve_here
from scipy import ndimage

import tourwright
from tourwright.models.core.answer import Answer
from tourwright.models.king.odd.peeling.costs import stored_costs
from tourwright.models.king.odd.peeling.grid import Grid
from tourwright.models.king.odd.peeling.stages import Peeler
from tourwright.solver.planning.plain_routes import fitting_image


def peeler_of(tour, visited):
    return Peeler(Grid(tour, visited, dict(tour.pins)), stored_costs())


@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 800), marks=pytest.mark.slow)])
def test_a_beam_that_drops_nothing_finds_a_tour_if_there_is_one(seeds):
    plain, verdicts = king([4, 4]), set()
    routes = [route for missing in (2, 4) for route in brute.tours(plain | {"missing": missing})]
    for seed in seeds:
        route = (chance := random.Random(seed)).choice(routes)
        holes = [[r, c] for r in range(4) for c in range(4) if (r, c) not in route]
        other = list(route if seed % 2 else chance.sample(route, len(route)))
        at, moves = chance.randrange(len(route) - 1), list(pairwise(route))
        origin, target = chance.choice(moves)[:: chance.choice([1, -1])]
        rules = {
            "clues": {at + 1: other[at]},
            "waypoints": other[at:][::4],
            "required_moves": [{"from": origin, "to": target}],
            "forbidden_moves": [chance.choice([[origin, target], {"from": origin, "to": target}])],
        }
        instance = plain | {"holes": holes} | dict(chance.sample(list(rules.items()), 1))
        tour = tourwright.load(instance)
        peeler = peeler_of(tour, tour.board.mask())
        stage = peeler.first_stage()
        while stage and stage.step > 1:
            stage = peeler.after(stage, 5_000, np.zeros(len(peeler.grid.is_square)))
        assert bool(stage) == bool(brute.tours(instance)), seed
        assert not stage or tourwright.check(instance, peeler.tour().tolist()).valid
        verdicts.add(bool(stage))
    assert verdicts == {True, False}


def test_it_knows_when_the_squares_left_fall_apart():
    from tourwright.models.king.odd.peeling.peeling_kernel import take

    chance, tour, verdicts = np.random.default_rng(0), tourwright.load(king("7x9")), []
    for _ in range(500):
        parts, _ = ndimage.label(chance.random((7, 9)) < 0.55, np.ones((3, 3)))
        squares = parts == np.bincount(parts[parts > 0]).argmax()
        grid, taken = Grid(tour, squares, {}), tuple(chance.choice(np.argwhere(squares)))
        left, is_joined = np.packbits(grid.is_square, bitorder="little")[None], np.empty(1, bool)
        take(left, np.array([grid.number(taken)]), grid.offsets, is_joined)
        squares[taken] = False
        verdicts.append(ndimage.label(squares, np.ones((3, 3)))[1] <= 1)
        assert is_joined[0] == verdicts[-1]
    assert 50 < sum(verdicts) < 450


@pytest.mark.parametrize(
    "instance",
    [
        king("15x15", clues={1: "a1", 120: "h8"}),
        king("13x14", start="g7"),
        king("11x13", missing=1, end="a1"),  # the missed square must be on an edge
        king("12x14", missing=3, end="f6"),
        pytest.param(king("13x13", closed=True), marks=pytest.mark.slow),
        pytest.param(king("12x12", closed=True, missing=1, start="b5"), marks=pytest.mark.slow),
        king("13x12", waypoints=["c3", "k10"], required_moves=[["d4", "e5"]]),
        pytest.param(
            king("61x40", holes=[[30, 20], [33, 20]], start=[9, 9]), marks=pytest.mark.slow
        ),
    ],
    ids=str,
)
def test_it_finds_tours_that_no_blocks_give(instance):
    assert solve_here(instance, "peeling").status == "feasible"


def test_it_leads_the_plan_and_goes_on_to_the_fewest_missing():
    result = solve_here(king("14x14", missing="fewest", start="g7"))
    assert (result.status, len(result.squares)) == ("optimal", 195)
    assert result.facts.get("found_by", result.model) == "peeling"


@pytest.mark.parametrize(
    "rules",
    [
        {"end": "f6"},
        {"clues": {200: "a1"}},
        {"clues": {1: "a1"}, "start": "b2"},
        {"clues": {1: "a1", 9: "a1"}},
        {"missing": 118, "clues": {1: "a1", 2: "a2"}, "waypoints": ["c1", "d1"]},
    ],
    ids=str,
)
def test_it_gives_up_on_rules_that_cannot_hold(rules):
    assert solve_here(king("11x11", **rules), "peeling").status == "unknown"


def test_an_image_of_the_stored_tour_is_tried_whatever_the_rules():
    plain = king("15x17")
    mirrored = [[14 - row, column] for row, column in solve_here(plain).squares]
    clues = dict(list(enumerate(mirrored, 1))[4::20])
    (a, b), c = map(tuple, mirrored[50:52]), tuple(mirrored[200])
    instance = plain | {"clues": clues, "constraints": [f"step[{a}] + step[{b}] < step[{c}]"]}
    result = solve_here(instance)
    assert result.squares == mirrored and "stored_blocks" in result.facts
    names = [
        each.name for each in tourwright.list_models(instance, from_scratch=True) if each.in_plan
    ]
    assert "blocks" not in names


def test_no_image_is_taken_for_a_tour_or_for_a_refutation():
    from_a_corner = next(iter(brute.tours(king([3, 4], missing=1, start=[0, 0]))))
    answers = [Answer("feasible", from_a_corner), Answer("infeasible")]
    for start, fits in [([2, 3], True), ([1, 1], False)]:
        tour = tourwright.load(king([3, 4], missing=1, start=start))
        found = list(fitting_image(iter(answers), tour))
        assert [answer.squares[0].tolist() for answer in found] == [start] * fits
    assert not list(fitting_image(iter(answers[1:]), tour))


@pytest.mark.parametrize(
    "instance",
    [
        king("2x2", closed=True, missing="fewest"),
        king([1, 5], holes=[[0, 1], [0, 3]], missing="fewest"),
        king([1, 5], missing=2, waypoints=["b1", "c1", "d1", "e1"]),
    ],
    ids=str,
)
def test_it_offers_no_tour_of_a_length_that_is_not_allowed(instance):
    assert solve_here(instance, "peeling").status == "unknown"
