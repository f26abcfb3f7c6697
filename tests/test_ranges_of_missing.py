"""`missing` as a range, or `any`, through every verb."""

import json
import random
import sqlite3
from contextlib import closing
from dataclasses import replace

import brute
import jsonschema
import pytest
import yaml
from helpers import (
    ROOT,
    batches,
    count_here,
    king,
    knight,
    list_here,
    models_for,
    run,
    saved,
    solve_here,
)
from symmetry_classes import classes
from test_against_brute_force import (
    hold_partial_method_to_brute_force,
    hold_to_brute_force,
    random_variant,
)

import tourwright
from tourwright import InputError, load
from tourwright.models.problem.limits import Limit
from tourwright.models.tours.counting import frontier, steps
from tourwright.solver.formats.instances.instance_text import as_yaml, keys_of
from tourwright.solver.views.instructions import instructions
from tourwright.solver.views.words import title

ACROSS = {"problem": "tour", "piece": "wazir", "missing": "any", "start": [0, 0]}


def corner_to_corner(side, **rules):
    return ACROSS | {"board": [side, side], "end": [side - 1, side - 1], **rules}


def with_a_range(seed, most_squares=16):
    chance = random.Random(seed)
    while (size := len(brute.neighbours(instance := brute.random_tour(chance)))) > most_squares:
        pass
    least = chance.choice([0, 0, 1, 2, chance.randrange(size)])
    counts = f"{least}..{least + chance.choice([1, 1, 2, 3, size])}"
    return instance | {"missing": chance.choice([counts, counts, "any"])}, chance


@pytest.mark.parametrize(
    ("typed", "counts", "written", "words"),
    [
        ("2..5", range(2, 6), "2..5", "missing 2 to 5"),
        ("0 .. 1", range(2), "0..1", "missing 0 to 1"),
        ("3..3", range(3, 4), 3, "missing 3"),
        ("0..0", range(1), None, "of 3x3"),
        ("Any", range(9), "any", "missing any number"),
        ("0..8", range(9), "any", "missing any number"),
        ("2..1000000000000", range(2, 9), "2..8", "missing 2 to 8"),
        ("20..30", range(20, 21), 20, "missing 20"),
    ],
)
def test_it_is_read_and_written_back(typed, counts, written, words):
    tour = load(knight("3x3", missing=typed))
    assert (tour.missing, tour.fewest, keys_of(tour).get("missing")) == (counts, False, written)
    assert load(yaml.safe_load(as_yaml(tour))) == tour
    assert title(tour).endswith(words)
    jsonschema.validate(keys_of(tour), json.loads((ROOT / "docs/instance.schema.json").read_text()))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("5..2", r"is empty; write 2\.\.5"),
        ("-1..3", "-1 is too small"),
        *((typed, r"a range such as 2\.\.5") for typed in ("2-5", [2, 5], "2..", "1...3", "all")),
    ],
)
def test_a_mistake_is_named(typed, cause):
    with pytest.raises(InputError, match=f"key 'missing'.*{cause}"):
        load(knight("3x3", missing=typed))
    with pytest.raises(InputError, match=f"^'missing'.*{cause}"):
        tourwright.search([3], [3], missing=typed)


@pytest.mark.parametrize("batch", batches(1, 20))
def test_every_method_agrees_with_brute_force(batch):
    for seed in range(batch * 20, batch * 20 + 20):
        instance, chance = with_a_range(seed)
        variants = [random_variant(name, chance) for name in models_for(instance)]
        hold_to_brute_force(instance, [None, *variants], seed)
        for name in models_for(instance, complete=False):
            hold_partial_method_to_brute_force(instance, random_variant(name, chance), seed)


@pytest.mark.parametrize("batch", batches(1, 20))
def test_counts_and_listings_agree_with_brute_force(batch):
    for seed in range(batch * 12, batch * 12 + 12):
        instance, _ = with_a_range(seed, most_squares=8)
        tours = brute.tours(instance)
        lengths = [[t for t in tours if len(t) == length] for length in set(map(len, tours))]
        for kind in ("directed", "undirected", "up_to_symmetry"):
            try:
                found = count_here(instance, kind == "undirected", kind == "up_to_symmetry")
            except InputError as error:
                assert "undirected count means nothing" in str(error)
                continue
            assert found == sum(classes(instance, each, kind) for each in lengths), (instance, kind)
        routes = [tuple(map(tuple, result.squares)) for result in list_here(instance)]
        assert len(routes) == len(set(routes) & set(tours)) == count_here(instance), instance


@pytest.mark.parametrize("batch", batches(1, 20))
def test_the_best_tour_is_the_best_of_all_lengths(batch):
    for seed in range(batch * 6, batch * 6 + 6):
        instance, chance = with_a_range(seed, most_squares=8)
        if len(instance["board"]) != 2 or any(instance.get("wrap", [])):
            continue
        measure = chance.choice(list(brute.MEASURES))
        instance[chance.choice(list(brute.AIMS))] = measure
        best, tours = brute.best_tours(instance)
        for model in [None, *models_for(instance)]:
            result = solve_here(instance, model)
            assert result.status == ("optimal" if tours else "infeasible"), (instance, model)
            assert result.facts.get(measure) == best, (instance, model)
        lengths = [[t for t in tours if len(t) == length] for length in set(map(len, tours))]
        assert count_here(instance) == sum(classes(instance, t, "directed") for t in lengths)


@pytest.mark.parametrize(
    ("side", "walks"),
    [
        (1, 1),
        (2, 2),
        (3, 12),
        (4, 184),
        (5, 8512),
        pytest.param(6, 1262816, marks=pytest.mark.slow),
    ],
)
def test_walks_from_corner_to_corner_are_oeis_a007764(side, walks):
    assert count_here(corner_to_corner(side)) == walks


@pytest.mark.parametrize("model", ["frontier", "cycles"])
def test_a_named_model_counts_tours_of_one_and_two_squares_too(model):
    instance = {"problem": "tour", "board": "2x2", "piece": "wazir", "missing": "any"}
    assert count_here(instance, model=model) == 4 + 8 + 8 + 8
    assert count_here(instance, undirected=True, model=model) == 4 + 4 + 4 + 4


def test_a_sum_has_the_solver_of_the_method_that_it_is_named_for():
    result = tourwright.count(corner_to_corner(5))
    assert (result.model, result.backend, result.stats.get("solver")) == ("frontier", None, None)


def test_a_limit_is_for_all_lengths_together():
    for limit, exact in [(6, False), (7, False), (12, False), (13, True)]:
        facts = tourwright.count(corner_to_corner(3), limit=limit).facts
        assert (facts["count"], facts["exact"]) == (min(limit, 12), exact)


def test_a_limit_is_met_though_the_shortest_lengths_are_hard():
    result = tourwright.count(corner_to_corner(14), limit=2, time_limit=60)
    assert result.facts["count"] == 2


@pytest.fixture
def endless_frontier(monkeypatch):
    """As on a wide board. It gives up at last, so that a test fails and does not hang."""

    def count_cycles(steps, engine, checkpoint):
        for _ in range(2_000):
            engine.spend(100)
            yield 0
        pytest.fail("no other method counted")

    monkeypatch.setattr(frontier, "count_cycles", count_cycles)


@pytest.mark.parametrize(
    ("instance", "asked", "count"),
    [
        (corner_to_corner(3), {}, 12),
        (corner_to_corner(3), {"up_to_symmetry": True}, 5),
        (ACROSS | {"board": "2x2", "start": "a1", "end": "b1"}, {}, 2),
        ({"problem": "tour", "board": "2x2", "piece": "wazir", "missing": "any"}, {}, 28),
    ],
)
def test_lengths_are_listed_beside_a_slow_frontier(endless_frontier, instance, asked, count):
    assert count_here(instance, **asked) == count


def test_lengths_are_counted_one_by_one_if_the_frontier_is_too_wide(monkeypatch):
    monkeypatch.setattr(steps, "_SLOTS", Limit(1, "squares in a frontier"))
    assert count_here(corner_to_corner(3)) == 12


def test_a_second_tour_may_be_longer():
    result = tourwright.count(ACROSS | {"board": [1, 2]}, limit=2)
    assert (result.facts["second_tour"], result.facts["differing_steps"]) == ([[0, 0], [0, 1]], [2])
    assert "A second tour differs" in str(result)


def test_a_count_that_is_cut_short_is_a_lower_bound():
    result = tourwright.count(knight("6x6", missing="any"), time_limit=2)
    assert (result.status, result.facts["exact"], result.timed_out) == ("feasible", False, True)


def test_hundreds_of_impossible_lengths_are_not_counted_one_by_one():
    result = tourwright.count(knight("2x150", missing="any", closed=True))
    assert (result.status, result.facts["exact"]) == ("infeasible", True)
    assert sum(method["bounds"] for method in result.stats["methods"]) < 30


@pytest.mark.parametrize(
    "instance",
    [
        knight("40x40", missing="any", closed=True),
        knight("60x60", missing="any", uncrossed=True),
        knight("60x60", missing="any", parity="odd"),
        king("60x60", missing="0..3", parity="odd"),
        king("60x60", missing="5..300", parity="even"),
    ],
)
def test_a_large_board_needs_no_formula(instance):
    assert solve_here(instance).backend is None


def test_check_says_what_lengths_are_allowed():
    verdict = tourwright.check(knight("3x3", missing="2..5"), {"squares": [[0, 0], [1, 2]]})
    assert (verdict.rule, verdict.message) == (
        "missing",
        "the tour leaves out 7 squares, not 2 to 5; "
        "if it is only partly filled in, --partial says whether it can be completed",
    )


def test_a_sheet_says_how_many_squares_to_number():
    assert instructions(load(knight("3x3", missing="2..5"))).startswith("Number between 4 and 7 sq")


def test_puzzles_refuse_it(tmp_path):
    with pytest.raises(InputError, match="range for 'missing'"):
        tourwright.generate(knight("3x3", missing="1..2"))
    with pytest.raises(InputError, match="range for 'missing'"):
        tourwright.booklet([knight("3x3", missing="any")], tmp_path / "b.pdf")


def test_a_conflict_holds_for_every_length():
    walls = [[[2, 2], [1, 2]], [[2, 2], [2, 1]]]
    instance = corner_to_corner(3, required_moves=walls, waypoints=["b2"])
    conflict = solve_here(instance).facts["conflict"]
    assert len(conflict) == 3 and "end: c1" in conflict


def test_a_proof_is_of_the_whole_range(tmp_path):
    instance = king("5x5", missing="0..1")
    assert tourwright.solve(instance, proof=tmp_path).status == "infeasible"
    assert json.loads((tmp_path / "proved-instance.json").read_text())["missing"] == "0..1"
    assert tourwright.check_proof(instance, tmp_path)
    for other in (0, "0..2"):
        assert not tourwright.check_proof(instance | {"missing": other}, tmp_path)


def test_an_exported_formula_states_the_range(tmp_path):
    from pysat.formula import CNF
    from pysat.solvers import Solver

    instance, formula = knight("3x3", missing="0..1"), tmp_path / "f.cnf"
    tourwright.export(instance, formula)
    with Solver(bootstrap_with=CNF(from_file=str(formula))) as solver:
        assert solver.solve()
        (tmp_path / "out").write_text(f"v {' '.join(map(str, solver.get_model()))} 0\n")
    assert len(tourwright.decode(instance, tmp_path / "out").squares) == 8


def test_a_store_keeps_a_range_apart_from_its_first_number_and_from_the_fewest(tmp_path):
    store = tmp_path / "s"
    asked = {"0..1": "feasible", 0: "infeasible", "any": "feasible", "fewest": "optimal"}
    for is_recalled in (False, True):
        for missing, status in asked.items():
            result = tourwright.solve(knight("3x3", missing=missing), store=store)
            assert (result.status, "recalled" in result.stats) == (status, is_recalled)
        for missing, total in (("1..2", 32), (1, 16)):
            result = tourwright.count(knight("3x3", missing=missing), store=store)
            assert (result.facts["count"], "recalled" in result.stats) == (total, is_recalled)
    with closing(sqlite3.connect(store)) as db:  # the rows that an earlier release would look at
        seen = db.execute("SELECT missing FROM results WHERE instance NOT LIKE '%missing%'")
        assert seen.fetchall() == [(0,), (None,), (1,)]


def test_a_range_is_inferred_from_the_fewest(tmp_path):
    tourwright.solve(king("4x4", missing="fewest"), store=(store := tmp_path / "s"))
    for missing, status in (("0..1", "infeasible"), ("1..3", "feasible"), ("4..6", "feasible")):
        assert tourwright.recall(store, instance=king("4x4", missing=missing)).status == status


def test_the_fewest_within_a_range_is_no_key_of_a_store(tmp_path):
    tour = replace(load(knight("3x3")), missing=range(2, 9), fewest=True)
    with pytest.raises(InputError, match="the fewest within"):
        tourwright.solve(tour, store=tmp_path / "s")
    with pytest.raises(InputError, match="the fewest within"):
        tourwright.compare([tour], ["order"], store=tmp_path / "s")


def test_a_search_counts_every_length_of_each_strip(tmp_path):
    strips = saved(tmp_path, ACROSS | {"missing": 0})
    done = run("search", strips, "--rows", 2, "--columns", "1..5", "--missing", "0..4", "--count")
    each = (brute.tours(ACROSS | {"board": [2, n], "missing": "0..4"}) for n in range(1, 6))
    assert "missing 0 to 4" in done.stdout
    assert all(f" {len(tours)}" in done.stdout for tours in each)


def test_a_search_keeps_the_range_of_a_problem():
    tour = replace(load(knight("3x3")), missing=range(2))
    results = tourwright.search(square=[2, 3], instance=tour).results
    assert [results[side, side].status for side in (2, 3)] == ["infeasible", "feasible"]
