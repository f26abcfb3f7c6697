"""The compiled half of `backtrack`, called directly: the model gives small jobs to plain Python."""

import random
from dataclasses import replace

import brute
import numpy as np
import pytest
from helpers import LONGEST, batches, king, knight, methods_run, solve_here

import tourwright
from tourwright.models.core.geometries import graph_of
from tourwright.models.tours.bounds import tolls
from tourwright.models.tours.searches.backtrack import (
    backtracking as model,
    bitboards,
    branches,
    compiled,
    search_kernel as kernel,
)
from tourwright.models.tours.searches.backtrack.backtracking import is_compiled
from tourwright.models.tours.searches.backtrack.interpreted import InterpretedSearch
from tourwright.solver.backends.local_engine import LocalEngine

UNTABULATED = ("uncrossed", "symmetry", "required_moves", "rapidly_filling", "waypoints")


def in_threads(tour, seed, breaks_symmetry):
    return compiled.CompiledSearch(tour, LocalEngine(seed, workers=1 + seed % 3), breaks_symmetry)


def longest(instance, seed=0, search=in_threads, breaks_symmetry=True):
    tour, best = tourwright.load(instance), 0
    for squares in search(tour, seed, breaks_symmetry).ever_longer():
        if squares is not None:
            assert tourwright.check(tour, {"squares": squares}) and len(squares) > best, instance
            best = len(squares)
    return best


def with_a_parity(chance):
    instance = {k: v for k, v in brute.random_tour(chance).items() if k not in UNTABULATED}
    return instance | {"parity": chance.choice(["odd", "even"])}


@pytest.mark.parametrize("batch", batches(1, 3))
def test_against_brute_force(batch):
    for seed in range(batch * 300, batch * 300 + 300):
        instance = with_a_parity(random.Random(seed))
        assert is_compiled(tourwright.load(instance))
        expected = max(map(len, brute.tours(instance)), default=0)
        assert longest(instance, seed % 4, breaks_symmetry=seed % 5 > 0) == expected, instance


@pytest.mark.parametrize("batch", batches(1, 50))
def test_against_plain_python_with_a_table_that_overflows(batch, monkeypatch):
    monkeypatch.setattr(branches, "FIRST_ROWS", 128)
    monkeypatch.setattr(branches, "MOST_ROWS", 1024)
    monkeypatch.setattr(branches, "POSITIONS_IN_A_SLICE", 50)
    for seed in range(batch * 6, batch * 6 + 6):
        chance = random.Random(seed)
        parity = chance.choice(["even", "even", "odd"])
        sides = chance.choice([(5, 5), (4, 6), (3, 24), (2, 40)] if parity == "even" else [(4, 4)])
        square = lambda: [chance.randrange(side) for side in sides]  # noqa: B023, E731
        instance = king(list(sides), parity=parity, missing="fewest", holes=[square()])
        rules = {"closed": True, "start": square(), "end": square(), "clues": {5: square()}}
        instance |= {key: value for key, value in rules.items() if chance.random() < 0.25}
        named = [instance.get("start"), instance.get("end"), *instance.get("clues", {}).values()]
        if chance.random() < 0.5 or instance["holes"][0] in named:
            del instance["holes"]
        assert longest(instance, seed) == longest(instance, 0, InterpretedSearch, False), instance


@pytest.mark.parametrize(
    ("instance", "size", "length", "tours"),
    [case for case in LONGEST if "rapidly_filling" not in case[0] and case[1] < 30],
    ids=str,
)
def test_known_longest_tours(instance, size, length, tours):
    assert longest(instance | {"missing": "fewest"}, seed=size) == length


def test_positions_are_told_apart_exactly_and_survive_a_larger_table():
    seen, larger = (np.zeros((rows, 2), dtype=np.uint64) for rows in (128, 1024))
    visited = tuple(bitboards.words([[3, 70, 127]])[0])
    assert all(kernel.remember(seen, visited, square) for square in range(0, 128, 2))
    kernel.copy_positions(seen, larger, 0, 1)
    is_new = [kernel.remember(larger, visited, square) for square in range(128)]
    assert is_new == [False, True] * 64


def test_tolls_add_up_alike_in_any_order():
    tour = tourwright.load(king("5x6", parity="even", holes=["b2", "f5"]))
    graph, foursomes = graph_of(tour.board, tour.piece), tolls.foursomes(tour)
    for seed in range(20):
        order, paid = np.random.default_rng(seed).permutation(graph.size).tolist(), []
        for step, square in enumerate(order):
            earlier = set(order[:step])
            completed = sum(set(others) <= earlier for others in foursomes[square].tolist())
            paid.append(len(earlier & set(graph.adjacency[square])) - 2 * completed)
        assert (sum(paid), min(paid)) == (tolls.total_toll(tour, graph), 0)


def test_even_tours_go_to_the_search_and_odd_king_tours_do_not():
    result = solve_here(king("6x7", parity="even", missing="fewest"))
    assert (result.model, result.status, len(result.squares)) == ("backtrack", "optimal", 35)
    assert solve_here(king("6x7", parity="even", missing=6)).status == "infeasible"
    assert solve_here(king("6x7", missing=1)).model == "order"


def test_the_search_races_the_solver_on_a_leaper_s_odd_tours():
    result = solve_here(knight("6x6", parity="odd", missing="fewest"))
    assert (result.status, len(result.squares)) == ("optimal", 33)
    assert {"order", "backtrack"} <= methods_run(result)


def test_a_piece_that_changes_colour_has_no_even_tour_of_three_squares():
    result = solve_here(knight("60x60", parity="even", missing="fewest"))
    assert (result.status, len(result.squares)) == ("optimal", 2)


@pytest.mark.parametrize(
    "instance",
    [
        king("6x6", piece="queen"),
        king("8x8", missing=15, clues={40: [0, 0], 41: [7, 7]}),
        pytest.param(
            king("8x8", missing="fewest", clues={30: [0, 0], 31: [0, 1], 32: [1, 1], 33: [1, 0]}),
            marks=pytest.mark.slow,
        ),
    ],
)
def test_the_solver_still_sees_a_late_contradiction(instance):
    result = solve_here(instance | {"parity": "even"})
    assert (result.model, result.status) == ("order", "infeasible")


@pytest.mark.parametrize(("missing", "status"), [(2, "infeasible"), (3, "feasible")])
def test_the_search_can_win_a_race_for_one_length(monkeypatch, missing, status):
    monkeypatch.setattr(model, "LOADING_A_KERNEL", 0)
    monkeypatch.setattr(model, "SQUARES_A_POSITION_IN_AN_EFFORT", 10**7)
    monkeypatch.setattr(model, "COMPILED_POSITIONS_IN_AN_EFFORT", 10**7)
    result = solve_here(knight("6x6", parity="odd", missing=missing))
    assert (result.status, result.model) == (status, "backtrack")


def test_the_fewest_within_a_range():
    tour = replace(
        tourwright.load(king("5x6", parity="even", missing="fewest")), missing=range(9, 12)
    )
    for name in (None, "order", "backtrack"):
        assert (result := solve_here(tour, name)).status == "optimal" and result.cost == 9
