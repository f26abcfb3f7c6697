"""Random expressions: the checker against Python, and every model against brute force."""

import random
import re

import numpy as np
import pytest
from helpers import batches, count_here, list_here, solve_here
from random_expressions import Writer, every_route, python_value, random_instance

from tourwright import InputError, load
from tourwright.models.registry import variant
from tourwright.models.tours.constraints.margins import margins
from tourwright.models.tours.constraints.unrolling import Unroller
from tourwright.solver.checker.judge import is_valid
from tourwright.solver.planning.planner import objection

MODELS = [
    "order",
    "order:chordal",
    "order:lazy",
    "steps",
    "binary",
    "cycles",
    "circuit",
    "adder",
    None,
]


def written(chance, instance, kind):
    """An expression that tells some of the routes apart, if one comes soon; and its values."""
    routes = every_route(instance)
    for _ in range(8):
        writer = Writer(chance, instance)
        text = getattr(writer, kind)(chance.choice([0, 1, 2, 2, 3]))
        if kind == "truth" and chance.random() < 0.2:  # the same of every square: it is symmetric
            writer.variables.append("v")
            text = f"{chance.choice(['all', 'any'])}({writer.truth(1)} for v in squares)"
        values = {route: python_value(text, instance, route) for route in routes}
        if len(set(values.values())) > 1:
            break
    return text, values


def models_for(instance, chance, also=()):
    tour = load(instance)
    names = [n for n in [*MODELS, *also] if not n or not objection(variant(n).method, tour, False)]
    return chance.sample(names, min(len(names), 3))


def expected_count(instance, kept):
    """A closed tour's rotations are one tour, unless something looks at where it starts."""
    texts = str([instance.get(key) for key in ("constraints", "minimise", "maximise")])
    has_a_start = instance.keys() & {"start", "parity"} or re.search(r"step\[|before\(|at\[", texts)
    return (
        len(kept) // len(kept[0]) if kept and instance["closed"] and not has_a_start else len(kept)
    )


@pytest.mark.parametrize("batch", batches(1, 60))
def test_constraints_keep_the_tours_for_which_python_finds_them_true(batch):
    for seed in range(15 * batch, 15 * batch + 15):
        chance = random.Random(seed)
        plain = random_instance(chance)
        drawn = [written(chance, plain, "truth") for _ in range(chance.choice([1, 1, 2]))]
        instance = plain | {"constraints": [text for text, _ in drawn]}
        holds = {route: all(values[route] for _, values in drawn) for route in drawn[0][1]}
        tour = load(instance)
        for route in chance.sample(list(holds), min(len(holds), 20)):
            assert is_valid(tour, np.array(route)) == holds[route], (seed, instance, route)
        longest = max((len(route) for route in holds if holds[route]), default=0)
        kept = [route for route in holds if holds[route] and len(route) == longest]
        for model in models_for(instance, chance):
            result = solve_here(instance, model, seed % 3)
            assert result.is_settled and len(result.squares or ()) == longest, (
                seed,
                model,
                instance,
            )
            if model not in ("circuit", "adder") and len(kept) < 150:
                count = count_here(instance, model=model)
                assert count == expected_count(instance, kept), (seed, model, instance)


@pytest.mark.parametrize("batch", batches(1, 40))
def test_the_best_value_of_an_expression_is_that_of_brute_force(batch):
    for seed in range(15 * batch, 15 * batch + 15):
        chance = random.Random(-seed)
        plain = random_instance(chance)
        if plain["missing"] == "fewest":
            continue
        text, values = written(chance, plain, "number")
        key, pick = chance.choice([("minimise", min), ("maximise", max)])
        instance, best = plain | {key: text}, pick(values.values())
        for model in models_for(instance, chance, also=["linear"]):
            result = solve_here(instance, model, seed % 3)
            found = result.status, result.facts["value"], result.facts["bound"]
            assert found == ("optimal", best, best), (seed, model, instance)
        if len(kept := [route for route in values if values[route] == best]) < 100:
            assert count_here(instance) == expected_count(instance, kept), (seed, instance)


@pytest.mark.parametrize("batch", batches(1, 40))
def test_a_range_of_lengths_keeps_the_tours_of_each(batch):
    for seed in range(8 * batch, 8 * batch + 8):
        chance = random.Random(f"range {seed}")
        plain = random_instance(chance) | {
            "missing": chance.choice(["any", "0..1", "1..4", "2..9"])
        }
        if chance.random() < 0.2:  # its lengths are counted from the shortest up
            plain["parity"] = "odd"
        if not 0 < len(every_route(plain)) < 400:
            continue
        text, holds = written(chance, plain, "truth")
        instance, kept = plain | {"constraints": text}, sorted(filter(holds.get, holds))
        count = sum(
            expected_count(instance, [route for route in kept if len(route) == length])
            for length in set(map(len, kept))
        )
        for model in models_for(instance, chance):
            status = solve_here(instance, model, seed % 3).status
            assert status == ("feasible" if kept else "infeasible"), (seed, model, instance)
        assert count_here(instance) == count, (seed, instance)
        listed = [tuple(map(tuple, each.square_array.tolist())) for each in list_here(instance)]
        assert len(set(listed) & set(kept)) == len(listed) == count, (seed, instance)
        if kept:
            text, values = written(chance, plain, "number")
            result = solve_here(instance | {"maximise": text})
            best = max(map(values.get, kept))
            assert (result.status, result.facts["value"]) == ("optimal", best), (
                seed,
                instance,
                text,
            )


@pytest.mark.parametrize("batch", batches(1, 10))
def test_the_reverse_of_a_tour_is_counted_with_it_only_where_it_is_a_tour(batch):
    halved = 0
    for seed in range(25 * batch, 25 * batch + 25):
        chance = random.Random(f"reverse {seed}")
        plain = random_instance(chance) | {"closed": False}
        if plain["missing"] == "fewest" or len(every_route(plain)) > 300:
            continue
        text, values = written(chance, plain, "truth")
        kept = {route for route, holds in values.items() if holds}
        try:
            count = count_here(plain | {"constraints": text}, undirected=True)
        except InputError as error:
            assert "reverse need not be a tour" in str(error)
            continue
        assert kept == {route[::-1] for route in kept}, (seed, text)
        assert count == len({min(route, route[::-1]) for route in kept}), (seed, text)
        halved += 1
    assert halved


@pytest.mark.parametrize("batch", batches(1, 20))
def test_a_margin_is_positive_just_where_python_finds_the_constraint_true(batch):
    for seed in range(60 * batch, 60 * batch + 60):
        chance = random.Random(f"margins {seed}")
        plain = random_instance(chance)
        text = Writer(chance, plain).truth(chance.randint(1, 3))
        unroller = Unroller(tour := load(plain | {"constraints": text}))
        truth, graph = unroller.truth(tour.constraints[0]), unroller.algebra.graph
        routes = every_route(plain)
        for route in chance.sample(routes, min(len(routes), 20)):
            steps = np.zeros(graph.size, dtype=np.int64)
            steps[graph.numbers_of(route)] = np.arange(1, len(route) + 1)
            (margin,) = margins([truth], dict(enumerate(steps)), len(route), tour.closed)
            assert np.sign(margin) == (1 if python_value(text, plain, route) else -1), (seed, text)


@pytest.mark.parametrize("batch", batches(1, 20))
def test_fixing_refutes_only_what_has_no_tour(batch):
    statuses = set()
    for seed in range(40 * batch, 40 * batch + 40):
        chance = random.Random(f"fixing {seed}")
        plain = random_instance(chance)
        writer = Writer(chance, plain)
        writer.detail = 2
        texts = [writer.truth(chance.randint(1, 2)) for _ in range(2)]
        instance = plain | {"constraints": texts}
        if objection(variant("fixing").method, load(instance), False):
            continue
        statuses.add(status := solve_here(instance, "fixing").status)
        for route in every_route(plain) if status == "infeasible" else ():
            assert not all(python_value(text, plain, route) for text in texts), (seed, instance)
    assert batch or statuses - {"unknown"}  # it takes few of these, so later batches may have none
