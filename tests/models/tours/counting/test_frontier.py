"""The frontier against brute force, against the lister, and against published counts."""

import random
from collections import Counter
from contextlib import suppress
from itertools import combinations, permutations

import brute
import pytest
import random_boards
from helpers import batches, count_here, knight, list_here
from random_graphs import generalised_petersen, graph_tour
from symmetry_classes import classes

import tourwright
from tourwright import InputError, load
from tourwright.models.tours.constraints.restating import unrolled
from tourwright.models.tours.counting import frontier, simpath
from tourwright.models.tours.counting.frontier import count_by_frontier
from tourwright.models.tours.counting.multigraph import multigraph_of
from tourwright.models.tours.counting.sampling import Sampler
from tourwright.models.tours.counting.steps import steps_of
from tourwright.solver.backends import monitor
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.parallel.children import can_fork

KINDS = [None, None, random_boards.hexagonal, random_boards.twisted, random_boards.directed]
TAKEN = {"problem", "board", "grid", "piece", "holes", "wrap", "closed", "start", "end"}


def total(instance, kind="directed", workers=1):
    *_, last = count_by_frontier(unrolled(load(instance)), kind, LocalEngine(workers=workers))
    return last


def random_instances(seeds):
    """As `brute` takes each, and as a problem."""
    for seed in seeds:
        kind = (chance := random.Random(seed)).choice(KINDS)
        drawn = random_boards.random_tour(chance, kind) if kind else brute.random_tour(chance)
        taken = TAKEN | ({"required_moves", "forbidden_moves"} if seed % 2 else set())
        instance = {key: value for key, value in drawn.items() if key in taken}
        instance["missing"] = chance.choice([0, 0, 1, 2, 4, "any", "1..3", "2..40"])
        with suppress(InputError):
            if not frontier.METHOD.declines(
                tour := unrolled(load(random_boards.as_users_write(instance)))
            ):
                yield instance, tour


def by_length(instance, kind):
    tours = brute.tours(instance)
    lengths = {len(tour) for tour in tours}
    return sum(classes(instance, [t for t in tours if len(t) == n], kind) for n in lengths)


@pytest.mark.parametrize("batch", batches(1, 25))
def test_counts_and_classes_are_those_of_brute_force(batch):
    found = 0
    for instance, tour in random_instances(range(batch * 100, batch * 100 + 100)):
        if (count := total(tour)) > 1500:
            continue
        assert count == by_length(instance, "directed"), instance
        found += count > 0
        if tour.board.is_box:
            assert total(tour, "up-to-symmetry") == by_length(instance, "up_to_symmetry"), instance
        elif count < 300:
            listed = count_here(tour, up_to_symmetry=True, model="cycles")
            assert total(tour, "up-to-symmetry") == listed, instance
    assert found > 15


def circulant(size, steps):
    return [[v, (v + step) % size] for v in range(size) for step in steps]


SYMMETRIC = [
    {"edges": generalised_petersen(5, 2)},
    {"edges": generalised_petersen(3, 1)},
    {"edges": generalised_petersen(6, 1)},
    {"edges": list(combinations(range(5), 2))},
    {"edges": [[0, v] for v in range(1, 7)] + [[v + 1, (v + 1) % 6 + 1] for v in range(6)]},
    {"edges": circulant(6, [1, 2])},
    {"edges": circulant(8, [1, 4])},
    {"arcs": circulant(7, [1, 2, 4])},
    {"arcs": circulant(6, [1, 3, 4])},
    {"arcs": circulant(9, [1, 3])},
    {"arcs": [*permutations(range(4), 2), (0, 4), (4, 1)]},
]


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(
    "rules",
    [
        pytest.param(
            rules | {"missing": missing}, marks=[pytest.mark.slow] * bool(rules or missing)
        )
        for rules in ({}, {"start": 0}, {"start": 0, "end": 1}, {"required_moves": [[0, 1]]})
        for missing in (0, "any", "1..4")
    ],
)
def test_classes_on_symmetric_graphs_are_those_that_are_listed(rules, closed):
    for board in SYMMETRIC[:: 1 if closed or rules != {"missing": 0} else 3]:
        instance = {"problem": "tour", "board": board, "closed": closed, **rules}
        listed = count_here(instance, up_to_symmetry=True, model="cycles")
        assert total(instance, "up-to-symmetry") == listed, board


@pytest.mark.parametrize(
    ("instance", "kind", "expected"),
    [
        (knight("6x7", closed=True), "undirected", 1_067_638),  # OEIS A175881
        (knight("6x8", closed=True), "undirected", 55_488_142),
        (knight("6x6", closed=True), "up-to-symmetry", 1_245),
        (knight("4x9"), "up-to-symmetry", 47_478),  # A328341
        (knight("8x8", closed=True, piece="king"), "undirected", 961_742_089_476_282_321_684),
        (knight("8x8", closed=True, piece="wazir"), "up-to-symmetry", 580_717),  # A209077
        (knight("2^5", closed=True, piece="wazir"), "undirected", 906_545_760),  # A066037
        (knight("2^4", closed=True, piece="wazir"), "up-to-symmetry", 9),  # A159344
        (
            knight("7x7", piece="wazir", start="a1", end="g7", missing="any"),
            "directed",
            575_780_564,
        ),
        (graph_tour(combinations(range(10), 2), 10, closed=True), "directed", 362_880),
    ],
)
def test_published_counts(instance, kind, expected):
    assert total(instance, kind) == expected


def test_de_bruijn_sequences_are_the_cycles_of_their_graph():
    arcs = [[v, (2 * v + bit) % 64] for v in range(64) for bit in (0, 1)]
    assert count_here({"problem": "tour", "board": {"arcs": arcs}, "closed": True}) == 2**26


def test_a_strip_whose_long_edges_are_twisted_is_swept_from_both_ends():
    strip = knight("2x24", wrap=["twisted", False], closed=True, piece="wazir")
    assert next(steps_of(multigraph_of(load(strip)))).layout.width <= 8


def test_counts_outgrow_any_number_of_words():
    """The wazir's cycles of 3 x 2k are 2^(k - 1)."""
    assert total(knight("3x600", piece="wazir", closed=True), "undirected") == 2**299


@pytest.mark.parametrize("workers", [1, 3])
def test_a_table_in_many_parts_has_the_same_count(monkeypatch, workers):
    monkeypatch.setattr(simpath, "STATES_IN_A_PART", 500)
    assert total(knight("6x6", closed=True), "undirected", workers) == 9862
    assert total(knight("5x40", piece="king", closed=True), workers=workers) == total(
        knight("40x5", piece="king", closed=True)
    )


def test_a_count_that_will_not_fit_stops_and_says_so(monkeypatch):
    if not can_fork():
        pytest.skip("only a forked child sees the patch")
    monkeypatch.setattr(monitor, "SURELY_FREE", 0)
    monkeypatch.setattr(monitor, "free_bytes", lambda: 2**23)
    result = tourwright.count(knight("7x8", closed=True))
    assert "will not fit in memory: at square" in result.reason
    assert (result.status, result.facts["exact"]) == ("feasible", False)


def test_a_counter_raises_its_bound_as_it_goes(monkeypatch):
    monkeypatch.setattr(simpath, "FIRST_SAMPLED_AT", 1_000)
    monkeypatch.setattr(simpath, "SAMPLED_ONE_IN", 5)
    *bounds, last = count_by_frontier(load(knight("6x6", closed=True)), None, LocalEngine())
    assert 20 < max(bounds[:50]) <= max(bounds) <= last == 9862


@pytest.mark.parametrize("batch", batches(1, 15))
def test_a_sample_has_every_tour_about_equally_often(batch):
    for instance, tour in random_instances(range(-60 * batch - 60, -60 * batch)):
        sampler = Sampler(tour, LocalEngine(), "directed")
        list(sampler.counting())
        if not 0 < sampler.count <= 60:
            continue
        drawn = Counter(map(str, sampler.drawn(40 * sampler.count, random.Random(batch))))
        routes = [result.square_array for result in list_here(tour)]
        assert drawn.keys() == set(map(str, routes)) and len(routes) == sampler.count, instance
        assert all(12 < times < 78 for times in drawn.values()), instance


@pytest.mark.slow
def test_a_cluster_holds_a_table_that_none_of_its_workers_could():
    """Nothing may go to the disk, and a worker is killed when it passes its limit."""
    dask, distributed = pytest.importorskip("dask"), pytest.importorskip("distributed")
    place = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    off = {f"distributed.worker.memory.{key}": False for key in ("target", "spill", "pause")}

    def counted_by(workers):
        with (
            dask.config.set(off | {"distributed.scheduler.allowed-failures": 0}),
            distributed.LocalCluster(n_workers=workers, memory_limit="260MB", **place) as cluster,
        ):
            asked = {"undirected": True, "scheduler": cluster.scheduler_address}
            return tourwright.count(knight("7x10", closed=True), **asked)

    assert "the cluster lost a part of the table" in counted_by(1).reason
    assert counted_by(6).facts["count"] == 1_250_063_279_938_854
