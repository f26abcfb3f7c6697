"""The compiled frontier, called directly: the model gives small counts to NumPy."""

import random
from contextlib import suppress

import brute
import pytest
from helpers import batches, count_here, knight

import tourwright
from tourwright.models import registry
from tourwright.models.tours.counting import hash_tables, packed, simpath
from tourwright.models.tours.counting.arrays import ArrayFrontier
from tourwright.models.tours.counting.scan import Scan
from tourwright.models.tours.counting.slots import Slots
from tourwright.solver.backends import monitor
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.parallel.children import can_fork

FRONTIER = registry.BUILT_IN["frontier"]


def both_totals(instance, workers=1):
    scan = Scan(tourwright.load(instance))
    engine = LocalEngine(workers=workers)
    frontiers = packed.PackedFrontier(scan, Slots(scan), engine), ArrayFrontier(scan)
    for square in range(scan.size):
        for each in frontiers:
            each.advance(square)
    return [each.total for each in frontiers]


@pytest.mark.parametrize("batch", batches(1, 25))
def test_it_agrees_with_numpy_which_is_held_to_brute_force(batch):
    tried = 0
    for seed in range(batch * 200, batch * 200 + 200):
        chance = random.Random(seed)
        instance = brute.random_tour(chance) | {"missing": chance.choice([0, 0, 1, 2, 4])}
        for rule in tourwright.load(instance).stated:
            if not FRONTIER.takes(rule):
                del instance[rule.key]
        if seed % 3 == 0 and not {"required_moves", "forbidden_moves"} & instance.keys():
            instance["board"] = [instance["board"][0] + 1, *instance["board"][1:]]
        with suppress(tourwright.InputError):
            tour = tourwright.load(instance)
            if not (FRONTIER.declines(tour) or Scan(tour).lacks_a_move or Scan(tour).width > 10):
                compiled, plain = both_totals(instance)
                assert compiled == plain, instance
                tried += plain > 0
    assert tried > 15


def test_counts_outgrow_any_number_of_words():
    compiled, plain = both_totals(knight("3x120", piece="king", closed=True))
    assert compiled == plain > 2**250


@pytest.mark.parametrize("workers", [1, 3])
def test_threads_share_tables_that_fill_up_and_grow(monkeypatch, workers):
    for name, value in {"WORTH_SHARING": 10, "SPARE_ROWS": 4, "MAILBOX": 50}.items():
        monkeypatch.setattr(hash_tables, name, value)
    assert both_totals(knight("6x6", closed=True), workers) == [9862, 9862]


@pytest.mark.parametrize(
    ("instance", "total"),
    [
        (knight("6x7", closed=True), 1_067_638),
        (knight("6x8", closed=True), 55_488_142),
        (knight("8x8", closed=True, piece="king"), 961_742_089_476_282_321_684),
    ],
)
def test_published_counts(instance, total):
    """OEIS A175881 and A140519."""
    assert count_here(instance, undirected=True, model="frontier") == total


def test_the_knight_s_frontier_on_eight_rows_fits_a_word():
    assert Slots(Scan(tourwright.load(knight("8x8", closed=True)))).fits_a_word


def test_a_count_that_will_not_fit_stops_and_says_so(monkeypatch):
    if not can_fork():
        pytest.skip("only a forked child sees the patch")
    monkeypatch.setattr(monitor, "SURELY_FREE", 0)
    monkeypatch.setattr(monitor, "free_bytes", lambda: 2**23)
    monkeypatch.setattr(simpath, "FIRST_SAMPLED_AT", 50_000)
    result = tourwright.count(knight("7x8", closed=True))
    assert "will not fit in memory: at square" in result.reason
    assert (result.status, result.facts["exact"]) == ("feasible", False)


@pytest.mark.parametrize("compiled", [True, False])
def test_a_counter_raises_its_bound_as_it_goes(monkeypatch, compiled):
    monkeypatch.setattr(simpath, "WORTH_COMPILING", 0)
    monkeypatch.setattr(simpath.Slots, "fits_a_word", compiled)
    monkeypatch.setattr(simpath, "FIRST_SAMPLED_AT", 1_000)
    monkeypatch.setattr(simpath, "SAMPLED_ONE_IN", 5)
    *bounds, total = simpath.count_by_frontier(
        tourwright.load(knight("6x6", closed=True)), LocalEngine()
    )
    assert 20 < max(bounds) <= total == 9862
