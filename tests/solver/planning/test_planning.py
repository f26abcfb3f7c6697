"""The plan, and the loop that runs it: who may refute, who gets a turn, and what is reported."""

import json
import random
from dataclasses import replace
from itertools import combinations

import brute
import pytest
from helpers import count_here, king, knight, methods_run, run, saved, solve_here
from random_graphs import flower_snark, generalised_petersen, graph_tour
from symmetry_classes import classes

import tourwright
from tourwright import InternalError, load
from tourwright.models import registry
from tourwright.models.core.answer import Answer
from tourwright.models.core.method import Method
from tourwright.models.problem.errors import LimitError
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.planning.count_plans import plan_to_count
from tourwright.solver.planning.plan import Step
from tourwright.solver.planning.planner import objection, plan_to_solve
from tourwright.solver.planning.running import answer
from tourwright.solver.settings import Settings

PATH = {"problem": "path", "board": "8x8", "piece": "knight", "start": "a1", "end": "h8"}
S_BISHOP = PATH | {"board": "4^3", "piece": "s-bishop", "start": [0, 0, 0], "end": [3, 1, 2]}
PETERSEN = graph_tour(generalised_petersen(5, 2), 10, closed=True)
DISTANCES = knight("5x5", problem="distances")


def plan_for(instance, counts=False):
    if counts:
        return plan_to_count(load(instance), Settings(), Counting("directed"), lists=False)
    return plan_to_solve(load(instance), Settings())


def with_an_intruder(plan, solve, can_refute=False, worker=0):
    """Its first turn ends before any other method begins."""
    variant = Method("intruder", "", solve=solve, can_refute=can_refute).with_options()
    step = Step(variant, "it is being tested", start=-10_000, worker=worker)
    result = answer(replace(plan, steps=(step, *plan.steps)), LocalEngine())
    assert "intruder" in methods_run(result)
    return result


def verdict(result):
    facts = (result.facts.get(key) for key in ("count", "exact", "turns", "bound"))
    return result.status, len(result.squares or ()), *facts


def worse_route(instance):
    if "minimise" in instance:
        return solve_here(instance | {"minimise": None, "maximise": "turns"}).squares
    if instance.get("missing") == "fewest":
        return solve_here(instance | {"missing": 9}).squares
    return solve_here(instance | ({"moves": 8} if instance == PATH else {})).squares


LIES = {
    "infeasible": lambda route: Answer("infeasible", reason="trust me"),
    "optimal": lambda route: Answer("optimal", route),
    "bound": lambda route: Answer("feasible", route, least=99),
    "exact count": lambda route: Answer("feasible", route, count=1, is_exact=True),
    "large count": lambda route: Answer("unknown", count=10**6),
}


@pytest.mark.parametrize("worker", [0, 1])
@pytest.mark.parametrize(
    ("instance", "counts"),
    [
        (knight("3x4"), False),
        (king("4x4", missing="fewest"), False),
        (king("2x4", parity=None, minimise="turns"), False),
        (PATH, False),
        (knight("3x4"), True),
        (PATH, True),
    ],
    ids=str,
)
def test_a_lying_guess_changes_no_verdict(instance, counts, worker):
    plan, route = plan_for(instance, counts), worse_route(instance)
    if counts:
        route = solve_here(instance).squares
    truth = verdict(answer(plan, LocalEngine()))
    for name, lie in LIES.items():
        result = with_an_intruder(plan, lambda *_, lie=lie: iter([lie(route)]), worker=worker)
        assert verdict(result) == truth, name
        assert "trust me" not in (result.reason or "")


@pytest.mark.parametrize("worker", [0, 1])
def test_a_guess_cannot_lie_through_a_callback(worker):
    def offering(problem, task):
        task.offer(Answer("infeasible"))
        yield None

    assert with_an_intruder(plan_for(knight("3x4")), offering, worker=worker).status == "feasible"


def test_the_same_claim_is_believed_of_a_method_that_can_refute():
    claims = iter([Answer("infeasible")])
    result = with_an_intruder(plan_for(knight("3x4")), lambda *_: claims, can_refute=True)
    assert (result.status, result.model) == ("infeasible", "intruder")


@pytest.mark.parametrize("worker", [0, 1])
@pytest.mark.parametrize("counts", [False, True])
def test_a_guess_with_an_invalid_route_is_an_internal_error(counts, worker):
    plan, wrong = plan_for(knight("3x4"), counts), Answer("feasible", [[0, 0], [0, 1]])
    with pytest.raises(InternalError, match=r"intruder.*fails the checker"):
        with_an_intruder(plan, lambda *_: iter([wrong]), worker=worker)


@pytest.mark.parametrize(
    "rules", [{"parity": "odd", "missing": 1}, {"visited_neighbours": [1, 2, 3]}]
)
def test_the_search_for_a_first_tour_puts_no_bound_on_an_aim(rules):
    instance = knight([2, 3], piece="king", maximise="turns", **rules)
    result = solve_here(instance)
    assert (result.status, result.facts["turns"]) == ("optimal", brute.best_tours(instance)[0])


def test_the_arguments_put_no_bound_on_an_aim():
    result = solve_here(knight("3x4", maximise="turns"), "counting")
    assert (result.status, [m["bounds"] for m in result.stats["methods"]]) == ("unknown", [0])


def test_annealing_ends_when_the_search_for_a_first_tour_is_refuted():
    result = solve_here(knight("3x3", minimise="turns"), "annealing")
    assert (result.status, result.model) == ("unknown", "annealing")
    assert result.reason == "it has no tour to begin from"


def shown_before_an_interruption(instance, solve):
    plan, shown = plan_for(instance), []
    with pytest.raises(KeyboardInterrupt):
        answer(replace(plan, steps=(replace(plan.main, run=solve),)), LocalEngine(), shown.append)
    return shown


def test_an_offer_that_settles_the_question_outlasts_an_interrupted_turn():
    route = solve_here(knight("3x4")).squares

    def offering(problem, task):
        task.offer(Answer("feasible", route))
        raise KeyboardInterrupt
        yield

    (shown,) = shown_before_an_interruption(knight("3x4", missing="fewest"), offering)
    assert (shown.status, shown.squares) == ("optimal", route)


def test_a_bound_with_no_route_outlasts_an_interruption():
    def bounding(problem, task):
        yield task.none_below(1)
        raise KeyboardInterrupt

    (shown,) = shown_before_an_interruption(knight("4x4", missing="fewest"), bounding)
    assert (shown.status, shown.facts["missing_at_least"]) == ("unknown", 1)


@pytest.mark.parametrize("keeps_count", [True, False])
@pytest.mark.parametrize(
    ("instance", "counts"), [(king("5x5", missing="fewest"), False), (knight("5x5"), True)], ids=str
)
def test_a_method_that_never_ends_costs_a_factor(instance, counts, keeps_count):
    efforts = []

    def endless(problem, task):
        while True:
            assert not task.is_alone
            efforts.append(task.effort)
            task.engine.spend(task.effort * keeps_count)
            yield None

    plan = plan_for(instance, counts)
    alone, result = answer(plan, LocalEngine()), with_an_intruder(plan, endless, can_refute=True)
    assert verdict(result) == verdict(alone)
    needed = sum(method["effort"] for method in alone.stats["methods"])
    assert len(efforts) > 1 and sum(efforts) <= 4 * (needed + 10_000)  # with its head start


@pytest.mark.parametrize("worker", [0, 1])
@pytest.mark.parametrize(
    ("instance", "counts"),
    [(knight("3x4"), False), (PETERSEN, False), (knight("3x4"), True)],
    ids=["tour", "none", "count"],
)
def test_a_method_past_its_limit_leaves_the_others_to_answer(instance, counts, worker):
    def refusing(problem, task):
        yield None
        raise LimitError("too many squares")

    plan = plan_for(instance, counts)
    result = with_an_intruder(plan, refusing, can_refute=True, worker=worker)
    assert verdict(result) == verdict(answer(plan, LocalEngine()))
    assert "too many" not in (result.reason or "")


def test_even_the_main_method_may_pass_its_limit():
    def refusing(problem, task):
        raise LimitError("too many squares")
        yield

    plan = plan_for(knight("3x4"))
    main = replace(plan.main, run=refusing)
    others = [step for step in plan.steps if not step.is_main]
    assert answer(replace(plan, steps=(main, *others)), LocalEngine()).status == "feasible"
    with pytest.raises(LimitError, match="too many squares"):
        answer(replace(plan, steps=(main,)), LocalEngine())


PLANS = {
    "tour": (knight("6x6", closed=True), False),
    "refuted by an argument": (king("8x8"), False),
    "refuted by a solver": (king("4x4"), False),
    "longest": (king("5x5", missing="fewest"), False),
    "large": (knight("30x30"), False),
    "graph": (PETERSEN, False),
    "aim": (knight("3x4", minimise="turns"), False),
    "path": (PATH, False),
    "path on axes": (S_BISHOP, False),
    "distances": (DISTANCES, False),
    "count of tours": (knight("5x5"), True),
    "count of the longest": (king("3x4", missing="fewest"), True),
    "count on a graph": (PETERSEN | {"closed": False}, True),
    "count with an aim": (knight("3x4", minimise="turns"), True),
    "count of paths": (PATH, True),
}


@pytest.mark.parametrize("name", PLANS)
def test_the_printed_plan_holds_every_method_that_runs(name, tmp_path):
    instance, counts = PLANS[name]
    done = run("models", saved(tmp_path, instance), "--json", *["--count"] * counts)
    reports = json.loads(done.stdout)
    assert sorted(report["name"] for report in reports) == sorted(registry.BUILT_IN)
    planned = [report for report in reports if report["in_plan"] is not None]
    assert [report["in_plan"] for report in planned] == list(range(1, len(planned) + 1))
    assert all(report["applies"] and report["why"] for report in planned)
    (main,) = (report for report in reports if report["picked"])
    assert main in planned and any(report["can_refute"] for report in planned)
    assert all(r["can_refute"] is registry.BUILT_IN[r["name"]].can_refute for r in reports)

    result = (tourwright.count if counts else tourwright.solve)(instance)
    assert result.model in methods_run(result) <= {report["name"] for report in planned}
    methods = json.loads(result.to_json())["stats"]["methods"]
    assert all({"seconds", "effort", "routes", "bounds"} <= set(method) for method in methods)
    assert sum(method["seconds"] for method in methods) <= result.seconds + 0.001  # rounding
    assert any(m["routes"] + m["bounds"] for m in methods if m["name"] == result.model)
    assert any(method["routes"] for method in methods) or result.squares is None


def test_the_plan_is_printed_in_its_order_with_its_reasons(tmp_path):
    text = " ".join(run("models", saved(tmp_path, king("5x5", missing="fewest"))).stdout.split())
    reports = tourwright.list_models(king("5x5", missing="fewest"))
    at = 0
    for report in (report for report in reports if report.in_plan):
        at = text.index(f"{report.in_plan} {report.name} ", at)
        assert report.why in text[at:]
    assert at > 0


# For each method, the first of these that it takes is its example.
EXAMPLES = [
    knight("3x4"),
    knight("3x4", clues={1: "a1"}),
    king("2x3", missing=1),
    graph_tour(combinations(range(6), 2), 6, closed=True),
    {"problem": "tour", "board": {"arcs": [[1, 2], [2, 3], [3, 1]]}},
    knight("3x4", minimise="turns"),
    knight("8x8", piece="wazir", closed=True, minimise="turns"),
    S_BISHOP,
    DISTANCES,
    {"problem": "distances", "board": "4^4", "piece": "s-bishop"},
    {"problem": "bounce", "board": "3x4"},
    king("20x20", parity="even", missing=100),
    king("5x31"),
    king("16x17", closed=True),
    knight("3x4", constraints="joined(a1, b3) != joined(b1, c3)"),
    knight("3x4", constraints="step[a1] + step[d3] == 13"),
]
SLOW_TO_LOAD = ("annealing", "peeling", "regions", "rim", "routing")


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=[pytest.mark.slow] * (n in SLOW_TO_LOAD)) for n in registry.BUILT_IN],
)
def test_every_method_can_be_named_and_compared(name):
    method = registry.BUILT_IN[name]
    instance = next(each for each in EXAMPLES if not objection(method, load(each), False))
    result = tourwright.solve(instance, model=name)
    (compared,) = tourwright.compare(instance, name).runs
    assert (result.model, compared.result.model) == (name, name)
    assert compared.result.status == result.status != "infeasible"
    assert (result.status == "unknown") == (name in ("counting", "frontier", "reachability"))


@pytest.mark.parametrize(
    "instance",
    [
        king("5x5", missing="fewest"),
        pytest.param(knight("5x5", uncrossed=True, missing="fewest"), marks=pytest.mark.slow),
        knight("4x5", minimise="turns"),
        graph_tour(flower_snark(7), 28, closed=True, missing="fewest"),
    ],
    ids=["parity", "uncrossed", "aim", "graph"],
)
def test_a_seed_repeats_where_several_methods_run(instance):
    def course(result):
        return result.squares, result.model, [m | {"seconds": 0} for m in result.stats["methods"]]

    first, again = (solve_here(instance, seed=3) for _ in "ab")
    assert len(methods_run(first) - {"counting"}) > 1
    assert course(first) == course(again)


def hold_workers_to_brute_force(instance, workers):
    tours = set(brute.tours(instance))
    result = tourwright.solve(instance, workers=workers)
    found = "optimal" if instance.get("missing") == "fewest" else "feasible"
    assert result.status == (found if tours else "infeasible"), instance
    assert not tours or tuple(map(tuple, result.squares)) in tours, instance
    if len(tours) < 300:
        facts = tourwright.count(instance, workers=workers).facts
        assert (facts["count"], facts["exact"]) == (
            classes(instance, list(tours), "directed"),
            True,
        )


@pytest.mark.parametrize(
    ("workers", "no_fork", "seeds"),
    [
        (2, "", range(4)),
        (3, "", range(4, 8)),
        pytest.param(2, "", range(8, 120), marks=pytest.mark.slow),
        pytest.param(3, "", range(120, 220), marks=pytest.mark.slow),
        pytest.param(2, "1", range(220, 226), marks=pytest.mark.slow),
        pytest.param(3, "1", range(226, 232), marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_several_workers_agree_with_brute_force(workers, no_fork, seeds, monkeypatch):
    monkeypatch.setenv("TOURWRIGHT_NO_FORK", no_fork)
    for seed in seeds:
        hold_workers_to_brute_force(brute.random_tour(random.Random(seed)), workers)


@pytest.mark.parametrize(
    ("workers", "no_fork"),
    [
        (2, ""),
        (3, ""),
        (2, "1"),
        pytest.param(3, "1", marks=pytest.mark.slow),
    ],
)
def test_several_workers_find_the_longest_tour_and_count_such_tours(workers, no_fork, monkeypatch):
    monkeypatch.setenv("TOURWRIGHT_NO_FORK", no_fork)
    hold_workers_to_brute_force(king([3, 4], missing="fewest"), workers)


@pytest.mark.parametrize(
    ("workers", "no_fork"), [(2, ""), (3, ""), pytest.param(2, "1", marks=pytest.mark.slow)]
)
def test_several_workers_find_the_fewest_turns(workers, no_fork, monkeypatch):
    monkeypatch.setenv("TOURWRIGHT_NO_FORK", no_fork)
    instance = knight([3, 7], minimise="turns")
    result = tourwright.solve(instance, workers=workers)
    assert (result.status, result.facts["turns"]) == ("optimal", brute.best_tours(instance)[0])


def test_the_flower_snark_has_no_hamiltonian_cycle_and_one_that_misses_a_vertex():
    snark = graph_tour(flower_snark(21), 84, closed=True)
    assert (solve_here(snark).status, count_here(snark)) == ("infeasible", 0)
    longest = solve_here(snark | {"missing": "fewest"})
    assert (longest.status, len(longest.squares)) == ("optimal", 83)


def test_a_generalised_petersen_graph_has_three_hamiltonian_cycles():
    instance = graph_tour(generalised_petersen(99, 2), 198, closed=True)
    assert count_here(instance, undirected=True) == 3


def test_a_count_that_stops_at_two_shows_both_tours_where_the_frontier_is_quicker():
    instance = graph_tour(generalised_petersen(33, 2), 66, closed=True)
    result = tourwright.count(instance, limit=2)
    assert result.facts["count"] == 2
    assert result.squares and result.facts["differing_steps"]


def test_a_tiny_board_with_a_wall():
    rules = {"uncrossed": True, "missing": "fewest", "parity": "even"}
    wall = {"from": [1, 2], "to": [2, 0]}
    result = solve_here(knight("4x4", piece=["wazir", "knight"], forbidden_moves=[wall], **rules))
    assert (result.status, len(result.squares)) == ("optimal", 2)


@pytest.mark.parametrize(
    ("keys", "waits"),
    [
        ({}, True),
        ({"piece": "wazir"}, False),
        ({"piece": "king"}, False),
        ({"holes": ["a1"]}, False),
    ],
)
def test_linear_waits_for_prices_only_where_they_are_close(keys, waits):
    steps = plan_for(knight("12x12", minimise="turns") | keys).whole.steps
    (linear,) = (step for step in steps if step.name == "linear")
    assert (linear.start > 1) == waits
