"""The fewest and the most turns and crossings."""

import json
import random
from collections import Counter
from functools import cache

import brute
import numpy as np
import pytest
from helpers import batches, count_here, king, knight, model_that_says, models_for, solve_here
from symmetry_classes import classes

import tourwright
from tourwright import InputError
from tourwright.models import registry
from tourwright.models.core.answer import Answer
from tourwright.models.core.facts import Facts
from tourwright.models.problem.errors import InternalError
from tourwright.models.problem.rule import RULES
from tourwright.models.problem.rules.aims import Measure
from tourwright.models.tours.searches.annealing.annealer import METHOD, Annealer
from tourwright.solver.api.stored_results import recalled_or
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.checker.measures import measured
from tourwright.solver.result import checked
from tourwright.solver.settings import Settings
from tourwright.solver.storage.inference import inferred


@cache
def aimed(seed):
    """A random instance with an aim. Most have few rules, so that their tours differ."""
    chance = random.Random(seed)
    while True:
        instance = brute.random_tour(chance)
        instance.pop("wrap", None)
        if instance.get("missing") == "fewest":
            instance["missing"] = chance.randrange(3)
        if chance.random() < 0.3:
            instance["closed"] = True
        measures = ["turns", "crossings"][: 1 + (len(instance["board"]) == 2)]
        instance[chance.choice(list(brute.AIMS))] = chance.choice(measures)
        try:
            tourwright.load(instance)
        except InputError:  # without its wrap, a listed move is no move
            continue
        if 1 < len(brute.tours(instance)) < 3000 or chance.random() < 0.02:
            return instance


def measure_of(instance):
    return instance.get("minimise") or instance["maximise"]


@pytest.mark.parametrize("batch", batches(1, 40))
def test_every_model_and_the_count_agree_with_brute_force(batch):
    for seed in range(batch * 10, batch * 10 + 10):
        instance = aimed(seed)
        best, tours = brute.best_tours(instance)
        models = models_for(instance)
        for model in [None, *(models if batch else models[seed % len(models) :][:2])]:
            result = solve_here(instance, model, seed % 3)
            assert result.status == ("optimal" if tours else "infeasible"), (instance, model)
            assert result.facts.get(measure_of(instance)) == best, (instance, model)
            assert result.facts.get("bound") == best, (instance, model)
            assert not tours or tuple(map(tuple, result.squares)) in tours, (instance, model)
        if len(tours) < 200:
            assert count_here(instance) == classes(instance, tours, "directed"), instance


@pytest.mark.slow
def test_the_random_instances_have_every_rule_with_an_aim():
    keys = Counter(key for seed in range(400) for key in aimed(seed) if brute.tours(aimed(seed)))
    assert all(keys[key] >= 2 for key in {*RULES, "holes", "missing"} - {"constraints"}), keys


def test_the_checker_measures_as_brute_force_does():
    amounts = Counter()
    for seed in range(150):
        chance = random.Random(seed)
        instance = {"problem": "tour", "board": [5, 6], "piece": chance.choice(brute.PIECES)}
        near = brute.neighbours(instance)
        route = [chance.choice(list(near))]
        while (onward := sorted(near[route[-1]] - set(route))) and chance.random() < 0.95:
            route.append(chance.choice(onward))
        instance["closed"] = len(route) > 2 and route[0] in near[route[-1]]
        for name, measure in brute.MEASURES.items():
            amount = measured(tourwright.load(instance), Measure(name), np.array(route))
            assert amount == measure(instance, route), (instance, route)
            amounts[name] += amount
    assert min(amounts.values()) > 500


def test_the_chessboard_needs_45_turns():
    """Knuth, pre-fascicle 8A."""
    result = solve_here(knight("8x8", closed=True, minimise="turns"))
    assert (result.status, result.facts["turns"], result.facts["bound"]) == ("optimal", 45, 45)
    assert "64 squares, complete, with 45 turns, proved the fewest" in str(result)


def test_the_best_tour_and_the_bound_are_told_as_they_move():
    tour, engine = tourwright.load(knight("4x5", minimise="crossings")), LocalEngine()
    offers, lines = [], []
    engine.on_progress = lambda progress: lines.append(progress.activity)
    best = solve_here(tour, engine=engine, show=offers.append)
    amounts, bounds = ([one.facts[key] for one in offers] for key in ("crossings", "bound"))
    assert amounts == sorted(amounts, reverse=True) and bounds == sorted(bounds)
    assert bounds[0] < bounds[-1] <= best.facts["bound"] <= amounts[-1]
    meets_its_bound = [bound == amount for bound, amount in zip(bounds, amounts, strict=True)]
    statuses = ["optimal" if meets else "feasible" for meets in meets_its_bound]
    assert [one.status for one in offers] == statuses
    assert bounds[0] == 0 and f"with {amounts[0]} crossings\n" in str(offers[0])
    assert f"the best tour so far has {amounts[0]} crossings" in [x.split(";")[0] for x in lines]
    assert not any("than 0" in told for told in lines)
    last_open = statuses.count("feasible") - 1
    assert f"no tour has fewer than {bounds[last_open]}" in str(offers[last_open])
    told = f"{amounts[last_open]} crossings, and none has fewer than {bounds[last_open]}"
    assert any(told in line for line in lines)


def test_a_bound_that_excludes_nothing_is_trivial():
    most, fewest = (
        tourwright.load(knight("5x6", **{key: "turns"})).aim for key in ("maximise", "minimise")
    )
    assert [most.is_trivial(bound, 30) for bound in (0, 29, 30)] == [False, False, True]
    assert [fewest.is_trivial(bound, 30) for bound in (0, 1, 30)] == [True, False, False]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"minimise": "turns", "maximise": "crossings"}, "do not go together"),
        ({"minimise": "turns", "minimize": "turns"}, "repeated"),
        ({"maximize": "turns", "missing": "fewest"}, "maximise.*'missing: fewest'"),
        ({"minimise": "turns", "wrap": True}, "unwrapped"),
        ({"minimise": "crossings", "board": "3x3x3"}, "two-dimensional"),
        ({"minimise": "moves"}, "turns"),
        ({"minimise": "turns", "problem": "distances"}, "for tour problems"),
        ({"minimise": "turns", "board": {"edges": [[1, 2]]}, "piece": None}, "coordinates"),
    ],
)
def test_an_aim_without_a_meaning_is_refused(keys, cause):
    with pytest.raises(InputError, match=cause):
        tourwright.load(knight("3x4") | keys)


def test_either_spelling_is_one_problem():
    tour = tourwright.load(knight("3x4", minimize="turns"))
    assert tour == tourwright.load(knight("3x4", minimise="turns")) and tour.minimise == "turns"
    assert tour == tourwright.Tour(tour.board, tour.piece, minimize="turns")


def test_what_does_not_know_an_aim_declines_it(tmp_path):
    instance = king("11x11", minimise="turns")
    assert models_for(instance) == ["order", "steps", "binary", "circuit"]
    own = tourwright.Model("own", "", lambda problem: None, lambda *_: None)
    assert "'minimise'" in own.declines(tourwright.load(instance))
    small = knight("3x4", maximise="turns")
    for work in (
        lambda: tourwright.export(small, tmp_path / "formula.cnf"),
        lambda: tourwright.generate(small),
        lambda: count_here(small, model="frontier"),
    ):
        with pytest.raises(InputError, match="'maximise'"):
            work()


def test_a_model_that_ignores_the_amounts_is_caught():
    route = solve_here(knight("3x4")).squares
    tourwright.register(model_that_says("careless", route))
    with pytest.raises(InternalError, match=r"turns, not 0 to|not as good as was asked"):
        solve_here(knight("3x4", minimise="turns"), "careless")


def test_check_verifies_a_claimed_measure(tmp_path):
    instance = knight("3x4", minimise="crossings")
    result = solve_here(instance)
    amount, saved = result.facts["crossings"], json.loads(result.to_json())
    assert f"{amount} crossings" in tourwright.check(instance, result).message
    for claim in ({"crossings": amount - 1}, {"crossings": "few"}, {"turns": 0}):
        (path := tmp_path / "answer.json").write_text(json.dumps(saved | {"facts": claim}))
        verdict = tourwright.check(instance, path)
        assert not verdict and verdict.rule in claim


def test_a_store_keeps_each_aim_and_each_length_apart(tmp_path):
    plain = {"problem": "tour", "board": [2, 4], "piece": "king"}
    aims = [{"minimise": "turns"}, {"maximise": "turns"}, {"minimise": "turns", "missing": 2}]
    for is_recalled in (False, True):
        for instance in (plain | aim for aim in aims):
            result = tourwright.solve(instance, store=tmp_path / "store.db")
            assert result.facts["turns"] == brute.best_tours(instance)[0]
            assert result.stats.get("recalled", False) == is_recalled
    assert inferred(tourwright.load(plain | aims[0]), [result]) is None


@pytest.mark.parametrize(("key", "weak"), [("minimise", 0), ("maximise", 8)])
def test_a_store_gives_the_best_tour_and_the_best_bound_of_all_runs(key, weak, tmp_path):
    instance = {"problem": "tour", "board": [2, 4], "piece": "king", key: "turns"}
    tour, (amount, best) = tourwright.load(instance), brute.best_tours(instance)
    worse = next(route for route in brute.tours(instance) if route not in best)

    def after_a_run(route=None, bound=None):
        status = "feasible" if route else "unknown"
        run = checked(tour, Answer(status, route, "cut short", Facts(bound=bound)), "linear")
        result = recalled_or(lambda: run, tour, Settings(store=tmp_path / "store.db"))
        return result.status, result.facts.get("turns"), result.facts.get("bound"), result.reason

    assert after_a_run() == ("unknown", None, None, "cut short")
    assert after_a_run(best[0], weak) == ("feasible", amount, weak, "cut short")
    assert after_a_run() == after_a_run(worse, weak) == ("feasible", amount, weak, "cut short")
    assert after_a_run(worse, amount) == ("optimal", amount, amount, None)


def test_a_store_keeps_the_tour_that_ctrl_c_gives(tmp_path):
    instance, store = knight("3x4", minimise="turns"), tmp_path / "store.db"
    tour = tourwright.load(instance)
    route = solve_here(tour.without_aim).squares

    def work():
        raise tourwright.Interrupted(checked(tour, Answer("feasible", route), "linear"))

    with pytest.raises(tourwright.Interrupted):
        recalled_or(work, tour, Settings(store=store))
    assert tourwright.recall(store, instance=instance).squares == route


def test_a_search_tabulates_the_measure():
    instance = {"problem": "tour", "piece": "king", "closed": True, "maximise": "crossings"}
    survey = tourwright.search(instance=instance, rows=range(2, 4), columns=range(2, 4))
    expected = [brute.best_tours(instance | {"board": [3, n]})[0] for n in (2, 3)]
    assert "Most crossings in a complete closed king tour" in str(survey)
    assert ["3", *map(str, expected)] in [line.split() for line in str(survey).splitlines()]


@pytest.mark.parametrize("aim", [{"minimise": "turns"}, {"maximise": "turns"}], ids=str)
def test_a_proof_of_the_best_is_replayed_and_a_worse_tour_is_not_passed(aim, tmp_path):
    instance = {"problem": "tour", "board": [3, 3], "piece": "king", "closed": True, **aim}
    best, tours = brute.best_tours(instance)
    assert tourwright.solve(instance, proof=tmp_path).status == "optimal"
    assert f"turns are {best}" in tourwright.check_proof(instance, tmp_path).message
    worse = next(route for route in brute.tours(instance) if route not in tours)
    (tmp_path / "best-tour.json").write_text(json.dumps({"squares": worse}))
    assert not tourwright.check_proof(instance, tmp_path)


@pytest.mark.slow
def test_annealing_keeps_the_rules_and_finds_the_best_of_small_boards():
    seen, reached = Counter(), Counter()
    for seed in range(1000):
        instance = aimed(seed)
        tour, tours = tourwright.load(instance), brute.tours(instance)
        if not tours or METHOD.declines(tour):
            continue
        if not (annealer := Annealer(tour, LocalEngine(seed))).pairs:
            continue
        cooled = (one for one in annealer.cooled(tours[0], 30_000) if one is not None)
        found = [tuple(map(tuple, one.tolist())) for one in cooled]
        assert set(found) <= set(tours), instance
        seen.update(instance.keys())
        reached[found[-1] in brute.best_tours(instance)[1]] += tour.is_complete
    rules = ("closed", "start", "end", "required_moves", "forbidden_moves", "holes", "missing")
    assert all(seen[key] >= 10 for key in rules) and reached[True] > 9 * reached[False]


@pytest.mark.slow
@pytest.mark.parametrize(("key", "crossings"), [("minimise", 69), ("maximise", 126)])
def test_annealing_reaches_the_chessboards_extremes(key, crossings):
    """Knuth, pre-fascicle 8A."""
    instance = knight("8x8", closed=True, **{key: "crossings"})
    tour = tourwright.load(instance)
    cooled = Annealer(tour, LocalEngine()).cooled(solve_here(tour.without_aim).square_array, 10**7)
    *_, best = (squares for squares in cooled if squares is not None)
    assert brute.crossings(instance, list(map(tuple, best.tolist()))) == crossings


@pytest.mark.slow
def test_prices_agree_with_brute_force_under_other_rules():
    settled = Counter()
    for seed in range(400):
        instance = aimed(seed) | {"minimise": "turns"}
        instance.pop("maximise", None)
        if registry.BUILT_IN["prices"].declines(tourwright.load(instance)):
            continue
        (best, tours), result = brute.best_tours(instance), solve_here(instance, "prices", seed % 3)
        if result.status != "unknown":
            assert result.status == ("optimal" if tours else "infeasible"), instance
            assert result.facts.get("turns") == best, instance
            settled.update(instance.keys())
    assert all(settled[key] for key in ("symmetry", "required_moves", "forbidden_moves")), settled


@pytest.mark.slow
@pytest.mark.parametrize(("side", "turns"), [(10, 62), (12, 77)])
def test_the_fewest_turns_beyond_the_chessboard(side, turns):
    result = solve_here(knight([side, side], closed=True, minimise="turns"))
    assert (result.status, result.facts["turns"]) == ("optimal", turns)


@pytest.mark.slow
def test_112_tours_of_the_chessboard_have_45_turns():
    """Knuth, pre-fascicle 8A, answer 158: they go straight on 19 times."""
    result = tourwright.count(knight("8x8", closed=True, minimise="turns"), undirected=True)
    assert (result.facts["count"], result.facts["exact"], result.facts["turns"]) == (112, True, 45)
