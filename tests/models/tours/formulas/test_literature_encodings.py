"""The binary adder, the Chinese-remainder counters and vertex elimination."""

import random
from itertools import combinations, pairwise

import pytest
from helpers import count_here, knight, model_that_says, solve_here
from pysat.formula import CNF
from pysat.solvers import Solver
from random_graphs import complete_tours, generalised_petersen, graph_tour, random_graph_tour

import tourwright
from tourwright.models.tours.formulas import vertex_elimination

NAMES = ("adder", "chinese-remainder", "vertex-elimination")
VARIANTS = (*NAMES, "adder:no-distances", "chinese-remainder:2", "chinese-remainder:420")
BATCHES = [0, *(pytest.param(batch, marks=pytest.mark.slow) for batch in range(1, 30))]


@pytest.mark.parametrize("batch", BATCHES)
def test_random_graphs_against_brute_force(batch, monkeypatch):
    verdicts = set()
    for seed in range(batch * 15, batch * 15 + 15):
        chance = random.Random(seed)
        monkeypatch.setattr(vertex_elimination, "MOST_PAIRS", chance.choice([0, 4, 9, 100]))
        instance = random_graph_tour(chance)
        tours = list(complete_tours(instance))
        verdicts.add(bool(tours))
        for model in VARIANTS:
            result = solve_here(instance, model, seed % 3)
            assert result.status == ("feasible" if tours else "infeasible"), (instance, model)
            assert not tours or result.squares in tours, (instance, model)
        if len(tours) < 60:
            assert count_here(instance, model=NAMES[seed % 3]) == count_here(instance), instance
    assert verdicts == {True, False}


def ring(first, size):
    return list(pairwise([*range(first, first + size), first]))


@pytest.mark.parametrize("model", [*NAMES, "adder:no-distances", "chinese-remainder:12"])
def test_no_counter_wraps_round_a_second_cycle(model):
    for size in (4, 6, 12, 64, 105):
        edges = ring(0, 3) + ring(3, size)
        for joins, status in (([(1, 3)], "infeasible"), ([(1, 3), (2, 4)], "feasible")):
            instance = graph_tour(edges + joins, size + 3, closed=True)
            assert solve_here(instance, model).status == status, size


@pytest.mark.slow
@pytest.mark.parametrize("model", [*NAMES, "vertex-elimination:no-hybrid"])
def test_published_facts(model):
    for n in range(5, 13):
        result = solve_here(graph_tour(generalised_petersen(n, 2), 2 * n, closed=True), model)
        assert result.status == ("infeasible" if n % 6 == 5 else "feasible")
    assert count_here(knight("5x6", closed=True), undirected=True, model=model) == 8
    assert count_here(knight("3x4"), model=model) == 16
    assert solve_here(graph_tour(combinations(range(14), 2), 14), model).status == "feasible"


@pytest.mark.parametrize("model", NAMES)
def test_an_export_is_solved_elsewhere_and_decoded(model, tmp_path):
    instance = knight("5x5", start="a1")
    tourwright.export(instance, tmp_path / "f.cnf", model=model)
    with Solver(bootstrap_with=CNF(from_file=str(tmp_path / "f.cnf"))) as solver:
        assert solver.solve()
        (tmp_path / "out").write_text(f"v {' '.join(map(str, solver.get_model()))} 0\n")
    assert len(tourwright.decode(instance, tmp_path / "out", model=model).squares) == 25


@pytest.mark.parametrize("model", NAMES)
@pytest.mark.parametrize("rule", [{"missing": 1}, {"parity": "odd"}, {"clues": {2: "b3"}}])
def test_other_rules_are_declined(model, rule):
    with pytest.raises(tourwright.InputError, match="does not cover"):
        solve_here(knight("5x5", **rule), model)


@pytest.mark.parametrize("name", [*NAMES, "even-blocks", "cycles", "counting"])
def test_a_programs_own_model_may_have_any_name_and_no_plan_picks_it(name):
    tourwright.register(model_that_says(name, None))
    assert solve_here(knight("5x5"), name).status == "infeasible"
    assert solve_here(knight("5x5")).status == "feasible"
    even = solve_here(knight("20x20", piece="king", parity="even", missing=100))
    assert (even.model, even.status) == ("even-blocks", "feasible")
