"""The default for graphs: forced edges, tables of parts, the core, and their race with `cycles`."""

import random
from dataclasses import replace
from itertools import combinations, pairwise
from unittest.mock import Mock

import numpy as np
import pytest
from helpers import count_here, knight, picked, solve_here
from random_graphs import (
    complete_tours,
    flower_snark,
    generalised_petersen,
    graph_tour,
    random_edges,
    random_graph_tour,
)

import tourwright
from tourwright.models.core.encoding import SatEncoding
from tourwright.models.core.graph import components
from tourwright.models.problem.rule import Detail
from tourwright.models.tours.reductions import (
    core,
    merge_kernel as kernel,
    merging,
    ordering,
    parts,
    reducing as model,
)
from tourwright.models.tours.reductions.forcing import ForcedGraph, NoCycle
from tourwright.models.tours.reductions.short_cycles import cuts_in_advance
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.planning.planner import model_to_export, plan_to_solve
from tourwright.solver.planning.running import answer
from tourwright.solver.settings import Settings

ALONE = "reductions:no-race"
BATCHES = [0, *(pytest.param(batch, marks=pytest.mark.slow) for batch in range(1, 40))]


def seeds(batch, each):
    return map(random.Random, range(batch * each, batch * each + each))


def cramp(monkeypatch, chance):
    """Small graphs then meet each limit, and leave a core as large ones do."""
    monkeypatch.setattr(ordering, "WIDEST", chance.choice([0, 2, 3, 4, 6, 14, 14]))
    monkeypatch.setattr(parts, "USUAL_GROWTH", chance.choice([1, 4]))
    monkeypatch.setattr(parts, "MOST_STATES", chance.choice([3, 12, 10_000, 10_000]))
    monkeypatch.setattr(merging, "MOST_PAIRS", chance.choice([20, 10**6, 10**6]))
    monkeypatch.setattr(merging, "MOST_STORED", chance.choice([30, 10**6, 10**6]))
    monkeypatch.setattr(merging, "STATES_OF_ANY_PART", chance.choice([0, 8, 1000]))


@pytest.mark.parametrize("batch", BATCHES)
def test_forcing_loses_no_cycle(batch):
    outcomes = set()
    for chance in seeds(batch, 100):
        size = chance.randint(3, 9)
        edges = random_edges(chance, size, chance.choice([1, 2]))
        required = chance.sample(edges, min(len(edges), chance.choice([0, 0, 1, 3])))
        instance = graph_tour(edges, size, closed=True, start=0, required_moves=required)
        cycles = [
            {frozenset(pair) for pair in pairwise([*tour, 0])} for tour in complete_tours(instance)
        ]
        adjacency = [[sum(edge) - v for edge in edges if v in edge] for v in range(size)]
        try:
            graph = ForcedGraph(adjacency, required)
        except NoCycle:
            assert not cycles, instance
            outcomes.add("refuted")
            continue
        forced = {frozenset((u, v)) for u in range(size) for v in graph.forced[u]}
        left = set(map(frozenset, graph.edges()))
        assert all(forced <= cycle <= left for cycle in cycles), instance
        assert not graph.is_a_cycle or left in cycles, instance
        outcomes.add(graph.is_a_cycle)
    assert outcomes == {"refuted", True, False}


@pytest.mark.parametrize("batch", BATCHES)
def test_tours_with_rules_against_brute_force(batch, monkeypatch):
    verdicts = set()
    for chance in seeds(batch, 60):
        cramp(monkeypatch, chance)
        instance = random_graph_tour(chance, most=10)
        if tourwright.load(instance).looking_at(Detail.ARCS):
            continue
        exists = any(complete_tours(instance))
        verdicts.add(exists)
        for name in (ALONE, "reductions"):
            assert solve_here(instance, name).status == ("feasible" if exists else "infeasible")
    assert verdicts == {True, False}


def hard_to_force(chance, size):
    """Nearly cubic, and in two halves with few edges between, so that cycles are scarce."""
    edges, half = set(), size // 2
    for side in (range(half), range(half, size)):
        for _ in range(3):
            ends = chance.sample(side, len(side))
            edges |= set(zip(ends[::2], ends[1::2], strict=False))
    edges |= {(chance.randrange(half), chance.randrange(half, size)) for _ in range(3)}
    for v in range(size):
        while len({frozenset(edge) for edge in edges if v in edge}) < chance.choice([2, 3, 3]):
            edges.add((v, chance.choice([u for u in range(size) if u != v])))
    return sorted(edges)


@pytest.mark.parametrize("batch", BATCHES)
def test_tables_and_cores_against_brute_force(batch, monkeypatch):
    verdicts = set()
    for chance in seeds(batch, 60):
        cramp(monkeypatch, chance)
        size = chance.randint(8, 20)
        instance = graph_tour(hard_to_force(chance, size), size, closed=True, start=0)
        exists = any(complete_tours(instance))
        verdicts.add(exists)
        assert solve_here(instance, ALONE).status == ("feasible" if exists else "infeasible")
    assert verdicts == {True, False}


def test_cuts_in_advance_bar_short_cycles_and_no_others():
    edges = list(combinations(range(6), 2))
    formula, left = core.encode([parts.edge_part(u, v, False) for u, v in edges])
    session = LocalEngine().session(SatEncoding(formula, left.made))
    for clauses in cuts_in_advance(formula, left, LocalEngine()):
        session.add(clauses)
    covers = []
    while (made := session.solve().squares) is not None:
        covers.append(len(left.short_cycles(made)))
        session.add(left.barring(made)[:1])
    assert covers.count(0) == 60  # 5! / 2
    assert covers.count(2) < 10  # the pairs of triangles


@pytest.mark.slow
def test_wide_tables_against_another_model():
    verdicts = set()
    for chance in seeds(0, 400):
        size = chance.randint(30, 90)
        edges = hard_to_force(chance, size)
        walls = chance.sample(edges, chance.randrange(4))
        instance = graph_tour(edges, size, closed=chance.random() < 0.8, forbidden_moves=walls)
        verdicts.add(status := solve_here(instance, "cycles").status)
        assert solve_here(instance, ALONE).status == status, instance
    assert verdicts == {"feasible", "infeasible"}


def pairings(ends):
    if not ends:
        yield {}
    for mate in ends[1:]:
        for rest in pairings([end for end in ends[1:] if end != mate]):
            yield {ends[0]: mate, mate: ends[0], **rest}


def form_one_cycle(first, second):
    start = min(first)
    at, passed = second[first[start]], 2
    while at != start:
        at, passed = second[first[at]], passed + 2
    return passed == len(first)


def thinned(states):
    table = np.zeros((len(states), 4), dtype=np.int64)
    table[:, kernel.STATE] = [sum(s.get(p, p) << 4 * p for p in range(15)) for s in states]
    table[:, kernel.DEGREES] = sum(1 << end for end in states[0])
    order = np.arange(len(states))
    kept, _, _ = kernel.thin(table, order, np.empty(64, dtype=np.int64))
    return [states[row] for row in order[:kept]]


@pytest.mark.parametrize("paths", [2, 3, 4, 5, pytest.param(7, marks=pytest.mark.slow)])
def test_a_thinned_table_has_every_completion(paths):
    chance = random.Random(paths)
    every = list(pairings(sorted(chance.sample(range(15), 2 * paths))))
    assert len(thinned(every)) == 2 ** (paths - 1)
    for _ in range(10):
        states = chance.sample(every, chance.randint(1, min(len(every), 2**paths)))
        kept = thinned(states)
        for outside in chance.sample(every, min(len(every), 100)):
            is_completed = any(form_one_cycle(state, outside) for state in states)
            assert any(form_one_cycle(state, outside) for state in kept) == is_completed


@pytest.mark.parametrize("n", [101, 102, 103])
def test_published_families(n):
    petersen = solve_here(graph_tour(generalised_petersen(n, 2), 2 * n, closed=True), ALONE)
    assert petersen.status == ("infeasible" if n % 6 == 5 else "feasible")
    flower = solve_here(graph_tour(flower_snark(n), 4 * n, closed=True), ALONE)
    assert flower.status == ("infeasible" if n % 2 else "feasible")


def two_cliques(size, *bridges):
    sides = range(size), range(size, 2 * size)
    edges = [edge for side in sides for edge in combinations(side, 2)]
    return graph_tour([*edges, *bridges], 2 * size, closed=True)


def test_a_sample_of_a_dense_graph_refutes_nothing():
    for seed in range(3):
        assert solve_here(two_cliques(25, (0, 25), (1, 26)), seed=seed).status == "feasible"
    assert solve_here(two_cliques(25, (0, 25), (0, 26)), "reductions").status == "infeasible"


@pytest.mark.parametrize("sat", ["cadical", "kissat", "glucose"])
def test_the_race_with_very_short_turns(sat, monkeypatch):
    monkeypatch.setattr(model, "LOADING_A_KERNEL", 0)
    monkeypatch.setattr(ordering, "WIDEST", 4)
    for n in (11, 13):
        instance = graph_tour(generalised_petersen(n, 2), 2 * n, closed=True)
        plan = plan_to_solve(tourwright.load(instance), Settings(f"reductions:{sat}"))
        steps = tuple(replace(step, first_effort=2) for step in plan.steps)
        status = answer(replace(plan, steps=steps), LocalEngine()).status
        assert status == ("infeasible" if n == 11 else "feasible")


def test_cycles_are_joined_beside_a_hub_too_wide_for_a_table():
    size = 6_000
    fan = [*pairwise(range(1, size)), *((0, v) for v in range(1, size))]
    assert solve_here(graph_tour(fan, size, closed=True), "cycles").status == "feasible"


def test_a_model_that_tabulates_neighbours_says_how_wide_the_hub_is():
    size = 6_000
    fan = [*pairwise(range(1, size)), *((0, v) for v in range(1, size))]
    with pytest.raises(tourwright.InputError, match="6,000 vertices, and one with 5,999 edges"):
        solve_here(graph_tour(fan, size, missing="fewest"), "beam")


@pytest.mark.parametrize("hub", [0, 250, 499])
def test_components_need_few_rounds_wherever_a_hub_is_numbered(hub, monkeypatch):
    monkeypatch.setattr(np, "array_equal", jumps := Mock(wraps=np.array_equal))
    leaves = np.delete(np.arange(500), hub)
    labels = components(leaves, np.full_like(leaves, hub), 501)
    assert labels.tolist() == [0] * 500 + [1]
    assert jumps.call_count < 10


@pytest.mark.parametrize(("paths", "status"), [(3, "feasible"), (4, "infeasible")])
def test_a_graph_that_hangs_on_hubs_needs_no_formula(paths, status):
    """Three hubs can link three paths into a cycle, and no more."""
    size = 600
    rows = [row.tolist() for row in np.array_split(np.arange(3, size), paths)]
    edges = [edge for row in rows for edge in pairwise(row)]
    edges += [(hub, v) for hub in range(3) for v in range(3, size)]
    result = solve_here(graph_tour(edges, size, closed=True), "reductions")
    assert result.status == status
    assert "variables" not in result.stats


@pytest.mark.parametrize("closed", [True, False])
def test_hubs_link_only_so_many_cliques(closed):
    def outcome(cliques):
        blocks = ([0, 1, 2, *range(3 + 12 * k, 15 + 12 * k)] for k in range(cliques))
        edges = {edge for block in blocks for edge in combinations(block, 2)}
        return solve_here(graph_tour(sorted(edges), 3 + 12 * cliques, closed=closed))

    most = 3 if closed else 4
    assert outcome(most).status == "feasible"
    assert outcome(most + 1).reason.startswith(f"removing 3 vertices (0, 1, 2) leaves {most + 1}")


def test_a_large_graph_is_exported_in_a_small_formula():
    def exported(n, **rules):
        instance = graph_tour(generalised_petersen(n, 2), 2 * n, closed=True, **rules)
        return model_to_export(tourwright.load(instance), Settings()).name

    assert exported(2_000) == "chinese-remainder"
    assert exported(5) == "steps"
    assert exported(60, missing=1, parity="odd") == "order"


def test_proofs_and_two_workers_with_the_default_model(tmp_path):
    none, some = (graph_tour(generalised_petersen(n, 2), 2 * n, closed=True) for n in (5, 6))
    result = tourwright.solve(none, proof=tmp_path)
    assert (result.status, picked(none)) == ("infeasible", "reductions")
    assert tourwright.check_proof(none, tmp_path).valid
    assert tourwright.solve(some, workers=2).status == "feasible"


def test_it_is_picked_for_graphs_alone_and_never_counts():
    petersen = graph_tour(generalised_petersen(5, 2), 10)
    assert picked(petersen) == "reductions"
    assert picked(petersen | {"missing": 1}) == "cycles"
    assert picked(petersen | {"required_moves": [{"from": 0, "to": 1}]}) == "cycles"
    assert picked(knight("8x8", closed=True)) == "cycles"
    assert count_here(petersen) == len(list(complete_tours(petersen))) == 240
    with pytest.raises(tourwright.InputError, match="cannot list"):
        count_here(petersen, model="reductions")
