"""Every registered method, and the planner, on seeded random instances."""

import random
from collections import Counter
from contextlib import suppress

import brute
import numpy as np
import pytest
from helpers import PARTIAL, batches, models_for, solve_here

import tourwright
from tourwright import Path, Tour
from tourwright.models import registry
from tourwright.models.arguments import refutation
from tourwright.models.core.answer import Answer
from tourwright.models.problem.rule import RULES
from tourwright.models.tours.searches import beam
from tourwright.models.tours.searches.beam import Beam
from tourwright.models.tours.searches.tiling import tiles
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.planning.conflicts import explained


def random_variant(name, chance):
    options = registry.BUILT_IN[name].options.items()
    return ":".join([name, *(f"{key}={chance.choice(values)}" for key, values in options)])


def hold_to_brute_force(instance, models, seed):
    tours = set(brute.tours(instance))
    found = "optimal" if instance.get("missing") == "fewest" else "feasible"
    for model in models:
        result = solve_here(instance, model, seed % 3)
        assert result.status == (found if tours else "infeasible"), (instance, model)
        assert not tours or tuple(map(tuple, result.squares)) in tours, (instance, model)
    return result


def hold_partial_method_to_brute_force(instance, model, seed):
    """It may say unknown, and a tour that it finds may not be the longest."""
    tours, result = set(brute.tours(instance)), solve_here(instance, model, seed % 3)
    can_refute = registry.variant(model).method.can_refute
    if result.status == "infeasible":
        assert can_refute and not tours, (instance, model)
    elif result.status == "feasible" and instance.get("missing") == "fewest":
        missing = len(brute.neighbours(instance)) - len(result.squares)
        route = tuple(map(tuple, result.squares))
        assert route in brute.tours(instance | {"missing": missing}), (instance, model)
    elif result.status != "unknown":
        assert tuple(map(tuple, result.squares)) in tours, (instance, model)
    for tour in tours:
        least = result.facts.get("missing_at_least", 0)
        assert least <= result.problem.board.size - len(tour), (instance, model)
    return result


def hold_tour_models_to_brute_force(seed):
    chance = random.Random(seed)
    instance = brute.random_tour(chance)
    variants = [random_variant(name, chance) for name in models_for(instance)]
    hold_to_brute_force(instance, [None, *variants], seed)
    for name in models_for(instance, complete=False):
        hold_partial_method_to_brute_force(instance, random_variant(name, chance), seed)


def hold_path_models_to_brute_force(seed):
    instance = brute.random_path(random.Random(seed))
    lengths, table = brute.path_lengths(instance), brute.neighbours(instance)
    found = "feasible" if {"moves", "max_moves"} & instance.keys() else "optimal"
    partial = models_for(instance, complete=False)
    for model in [None, *models_for(instance), *partial]:
        result = solve_here(instance, model)
        if model in partial and result.status == "unknown":
            continue
        assert result.status == (found if lengths else "infeasible"), (instance, model)
        if lengths:
            squares = list(map(tuple, result.squares))
            assert len(result.moves) in lengths, (instance, model)
            assert all(b in table[a] for a, b in brute.pairwise(squares)), (instance, model)
            arrivals = (result.square_array[:-1] + result.move_array) % instance["board"]
            assert np.array_equal(arrivals, result.square_array[1:])


def test_a_slider_that_forbidden_moves_shut_in_is_refuted():
    walls = [["a1", "b1"], ["a1", "c1"], ["a1", "d1"]]
    instance = {"problem": "path", "board": "1x4", "piece": "rook", "start": "a1", "end": "d1"}
    instance["forbidden_moves"] = walls
    for model in models_for(instance):
        assert solve_here(instance, model).status == "infeasible", model


@pytest.mark.parametrize("batch", batches(1, 6))
def test_tours(batch):
    for seed in range(batch * 30, batch * 30 + 30):
        hold_tour_models_to_brute_force(seed)


def cases_of(name, most):
    """A method's own instances: random ones without the rules that it declines."""
    method, cases = registry.BUILT_IN[name], []
    for seed in range(5000):
        chance = random.Random(seed)
        instance = brute.random_tour(chance)
        for rule in tourwright.load(instance).stated:
            if not method.takes(rule):
                del instance[rule.key]
        if not method.declines(tourwright.load(instance)):
            cases.append((instance, random_variant(name, chance), seed))
        if len(cases) == most:
            break
    return cases


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, model in registry.BUILT_IN.items()
        # The blocks of even tours are too large for brute force; they are held to the search.
        # The linear model needs an aim, and is held to brute force in test_best_tours.py.
        if model.answers is Tour and model.can_refute
        if name not in (*PARTIAL, "even-blocks", "linear")
    ],
)
def test_every_model_of_tours_really_runs(name):
    results = [hold_to_brute_force(each, [model], seed) for each, model, seed in cases_of(name, 40)]
    assert len(results) == 40
    assert {result.status for result in results} == {"optimal", "feasible", "infeasible"}
    own_work = {"tiles": "tile_side", "blocks": "stored_blocks"}.get(name)
    assert not own_work or sum(own_work in result.facts for result in results) >= 3


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, method in registry.BUILT_IN.items()
        if method.answers is Tour and not method.can_refute
        # These need a large board, a graph, an aim or sums, and have tests of their own.
        if name
        not in ("bands", "regions", "peeling", "thinning", "annealing", "rim", "streamlining")
    ],
)
@pytest.mark.parametrize("most", [24, pytest.param(60, marks=pytest.mark.slow)])
def test_a_named_guess_finds_most_of_what_there_is(most, name):
    cases = cases_of(name, most)
    results = [hold_partial_method_to_brute_force(*case) for case in cases]
    found = sum(result.squares is not None for result in results)
    assert found > 0.7 * sum(bool(brute.tours(instance)) for instance, _, _ in cases) > most / 6


def test_the_frontier_refutes_what_has_no_tour():
    cases = [case for case in cases_of("frontier", 80) if case[0].get("missing") != "fewest"]
    refuted = [hold_partial_method_to_brute_force(*case).status == "infeasible" for case in cases]
    assert refuted == [not brute.tours(instance) for instance, _, _ in cases]
    assert 5 < sum(refuted) < len(cases) - 5


def tiled_tour(tour, seed):
    rounds = tiles.guessed(tour, np.random.default_rng(seed), rounds=20)
    return next((squares for squares in rounds if squares is not None), None)


def test_guesses_find_only_tours():
    """What they find is checked, and they must find most of what there is."""
    found, there = Counter(), Counter()
    for seed in range(300):
        instance = brute.random_tour(random.Random(seed))
        tour, tours = tourwright.load(instance), set(brute.tours(instance))
        guesses = {}
        if not beam.METHOD.declines(tour):
            guesses["beam"] = Beam(tour).longest(64, random.Random(seed))
        if not tiles.TILING.declines(tour) and tour.longest > 2:
            guesses["tiles"] = tiled_tour(tour, seed)
        for name, squares in guesses.items():
            assert squares is None or tourwright.check(tour, {"squares": squares}), (name, instance)
            found[name] += squares is not None
            there[name] += bool(tours)
    assert all(found[name] > 0.7 * there[name] > 10 for name in ("beam", "tiles"))


@pytest.mark.parametrize("batch", batches(1, 30))
def test_guesses_on_larger_boards_pass_the_checker(batch):
    found = 0
    for seed in range(batch * 100, batch * 100 + 100):
        chance = random.Random(seed)
        instance = brute.random_tour(chance)
        instance |= {"board": [side + chance.randrange(4) for side in instance["board"]]}
        if seed % 3 == 0:
            instance["symmetry"] = chance.choice(["half-turn", "half-turn", "quarter-turn"])
        with suppress(tourwright.InputError):
            tour = tourwright.load(instance)
            play = None if beam.METHOD.declines(tour) else Beam(tour).longest(8, chance)
            tiled, guessed = tour.with_only(tiles.TILING.takes), None
            if not tiles.TILING.declines(tiled):
                guessed = tiled_tour(tiled, seed)
            for asked, squares in ((tour, play), (tiled, guessed)):
                assert squares is None or tourwright.check(asked, {"squares": squares}), instance
                found += squares is not None
    assert found > 30


def test_arguments_refute_no_tour():
    refuted = 0
    for seed in range(600):
        instance = brute.random_tour(random.Random(seed))
        if seed % 2 and len(instance["board"]) == 2:
            is_square = instance["board"][0] == instance["board"][1]
            instance["symmetry"] = "quarter-turn" if is_square and seed % 4 == 1 else "half-turn"
        if refutation(tourwright.load(instance)):
            refuted += 1
            assert not brute.tours(instance), instance
    assert refuted > 100


def test_a_conflict_is_one_and_is_minimal_if_it_says_so():
    seen = 0
    for seed in range(300):
        instance = brute.random_tour(random.Random(seed))
        tour = tourwright.load(instance)
        if len(tour.stated) < 2 or brute.tours(instance):
            continue
        conflict = explained(tour, Answer("infeasible"), LocalEngine()).facts.conflict
        parts = [
            p
            for rule in tour.stated
            for p in rule.parts()
            if p.label(tour.board) in conflict.conflict
        ]
        plain = {key: value for key, value in instance.items() if key not in RULES}

        def has_a_tour(parts, plain=plain):
            near = brute.neighbours(plain)
            rules = [{part.key: part.written()} for part in parts]
            closed = {"closed": True} if {"closed": True} in rules else {}
            missing = (
                range(len(near)) if plain.get("missing") == "fewest" else [plain.get("missing", 0)]
            )
            routes = (route for k in missing for route in brute.tours(plain | {"missing": k}))
            return any(
                all(brute.obeys(plain | closed | rule, near, r) for rule in rules) for r in routes
            )

        if tour.board.size <= 8:
            seen += 1
            closing = [rule for rule in tour.stated if rule.key == "closed"]
            assert not has_a_tour(parts) and not has_a_tour(parts + closing), instance
            for dropped in parts if conflict.conflict_is_minimal else ():
                rest = [part for part in parts if part != dropped]
                is_needed = dropped.key == "parity" and "rapidly_filling" in [p.key for p in rest]
                assert is_needed or has_a_tour(rest), instance
    assert seen > 20


def test_a_conflict_names_rapid_filling_only_with_its_parity():
    rules = {"parity": "odd", "rapidly_filling": True, "uncrossed": True, "holes": [[2, 0]]}
    tour = tourwright.load({"problem": "tour", "board": "3x2", "piece": "king", **rules})
    conflict = explained(tour, Answer("infeasible"), LocalEngine()).facts.conflict.conflict
    assert "parity: odd" in conflict


def test_every_model_of_paths_really_runs():
    instances = (brute.random_path(random.Random(seed)) for seed in range(400))
    runs = Counter(name for instance in instances for name in models_for(instance))
    solving = [m for m in registry.BUILT_IN.values() if m.answers is Path and m.name not in PARTIAL]
    assert all(runs[model.name] >= 20 for model in solving)


@pytest.mark.parametrize("batch", batches(4, 10))
def test_paths(batch):
    for seed in range(batch * 40, batch * 40 + 40):
        hold_path_models_to_brute_force(seed)


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(50))
def test_ten_thousand_more(batch):
    for seed in range(1000 + batch * 100, 1100 + batch * 100):
        hold_tour_models_to_brute_force(seed)
        hold_path_models_to_brute_force(seed)


def test_the_checker_accepts_exactly_the_tours():
    accepted = 0
    for seed in range(200):
        chance = random.Random(seed)
        instance = brute.random_tour(chance) | {"missing": "fewest"}
        near, problem = brute.neighbours(instance), tourwright.load(instance)
        for _ in range(12):
            route = [chance.choice(list(near))]
            while (onward := sorted(near[route[-1]] - set(route))) and chance.random() < 0.85:
                route.append(chance.choice(onward if chance.random() < 0.95 else list(near)))
            if len(route) > 3 and route[0] == route[-1]:
                continue  # read as a closed tour that repeats its start
            legal = all(b in near[a] for a, b in brute.pairwise(route))
            valid = legal and len(set(route)) == len(route) and brute.obeys(instance, near, route)
            assert tourwright.check(problem, {"squares": route}).valid == valid, (instance, route)
            accepted += valid
    assert accepted > 250
