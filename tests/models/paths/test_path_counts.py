import json
import math
import random
from collections import Counter
from decimal import Decimal
from itertools import islice

import brute
import pytest
from helpers import knight, list_here, run, saved, solve_here

import tourwright
from tourwright import InputError, load
from tourwright.models.paths import move_sets as path_moves
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.formats.instances.mapping import as_mapping
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.planning.counts import counted
from tourwright.solver.settings import Settings


def path(board, piece, start, end, **rules):
    return {"problem": "path", "board": board, "piece": piece, "start": start, "end": end, **rules}


def far_apart(axes, **rules):
    chance = random.Random(0)
    return path(f"8^{axes}", "s-bishop", *(chance.choices(range(8), k=axes) for _ in "ab"), **rules)


def count_here(instance, model=None, limit=None):
    counting, offers = Counting("directed", limit), []
    facts = counted(load(instance), Settings(model), counting, LocalEngine(), offers.append).facts
    assert all(not o.facts["exact"] and o.facts["count"] <= facts["count"] for o in offers)
    assert facts["exact"] == (facts["count"] != limit)
    return facts["count"]


def hold_to_brute_force(instance, model):
    expected = brute.paths(instance)
    assert count_here(instance, model) == len(expected), instance
    for limit in (2, 21):
        assert count_here(instance, model, limit) == min(limit, len(expected)), instance
    listed = [tuple(map(tuple, r.squares)) for r in islice(list_here(instance, model), 30)]
    assert len(set(listed)) == len(listed) == min(len(expected), 30), instance
    assert set(listed) <= expected and listed == sorted(listed, key=len), instance
    return len(expected)


def is_small(instance):
    widest = max(map(len, brute.neighbours(instance).values()))
    return widest ** max(brute.path_lengths(instance), default=0) < 5_000


@pytest.mark.parametrize("seeds", [60, pytest.param(150, marks=pytest.mark.slow)])
def test_counts_and_lists_match_brute_force(seeds):
    instances = filter(is_small, (brute.random_path(random.Random(seed)) for seed in range(seeds)))
    counts = [hold_to_brute_force(x, "graph" if i % 2 else None) for i, x in enumerate(instances)]
    assert sum(count > 1 for count in counts) > seeds // 6


@pytest.mark.slow
def test_many_more_counts_match_brute_force():
    for seed in range(150, 2_000):
        if is_small(instance := brute.random_path(random.Random(seed))):
            hold_to_brute_force(instance, "graph")


def test_a_board_whose_moves_are_not_kept(monkeypatch):
    assert count_here(path("300x300", "rook", [0, 0], [9, 9])) == 2
    monkeypatch.setattr(path_moves, "MOVES_AT_ONCE", 30)
    for instance in filter(is_small, (brute.random_path(random.Random(-s)) for s in range(25))):
        assert count_here(instance) == len(brute.paths(instance)), instance


def test_a_path_that_fits_several_patterns_counts_once():
    ring = path([1, 5], "rook", [0, 0], [0, 2], wrap=[False, True])
    assert count_here(ring) == count_here(ring | {"lengths": [[2], [3], [2]]}) == 1
    for seed in range(30):
        chance = random.Random(seed)
        instance = brute.random_path(chance)
        instance.pop("moves", None)
        lengths = [chance.choices([1, 2, 3], k=chance.randint(1, 3)) for _ in range(9)]
        instance |= {"wrap": [True] * len(instance["board"]), "lengths": lengths}
        if math.prod(instance["board"]) < 40:
            hold_to_brute_force(instance, None)


def random_plain_path(chance, shapes, most):
    sides = chance.choice(shapes)
    piece = chance.choice(["s-bishop", "s-bishop", "s-bishop", "s-queen", "king"])
    instance = path(sides, piece, *([chance.randrange(side) for side in sides] for _ in "ab"))
    if key := chance.choice([None, "moves", "max_moves"]):
        instance[key] = chance.randint(0, most)
    if chance.random() < 0.3:
        instance["lengths"] = [chance.choices([1, 1, 2, 9], k=chance.randrange(4)) for _ in "abcd"]
    return instance


def test_without_listing_the_board_matches_brute_force():
    shapes = [[4, 4], [3, 5], [3, 3, 3], [2, 3, 4], [2, 2, 2, 2], [1, 3, 3]]
    for seed in range(40):
        hold_to_brute_force(random_plain_path(random.Random(seed), shapes, 3), "products")


def test_without_listing_the_board_matches_the_listed_count():
    shapes = [[8, 8, 8], [4, 4, 4, 4], [3, 3, 3, 3, 3], [2, 5, 3, 4], [2] * 6]
    for seed in range(20):
        instance = random_plain_path(random.Random(seed), shapes, 4)
        assert count_here(instance, "products") == count_here(instance, "graph"), instance


def test_counts_beyond_64_bits():
    assert count_here(path("8x8", "knight", "a1", "h8")) == 108
    assert count_here(path("60x60", "wazir", [0, 0], [59, 59])) == math.comb(118, 59)
    # On side 2, the first move of two may flip any two axes or more.
    assert count_here(path("2^200", "s-bishop", [0] * 200, [0] * 200, moves=2)) == 2**200 - 201


def test_the_s_bishop_on_a_hundred_axes(tmp_path):
    instance = far_apart(100)
    result = tourwright.count(instance)
    assert result.model == "products" and result.facts["exact"]
    assert "shortest paths, of 3 moves" in " ".join(str(result).split())
    back = instance | {"start": instance["end"], "end": instance["start"]}
    assert count_here(back) == result.facts["count"] > 10**6
    lines = run("count", saved(tmp_path, instance), "--list", "--limit", 5).stdout.splitlines()
    assert len(set(lines)) == 5
    for line in lines:
        assert tourwright.check(instance, [json.loads(square) for square in line.split()])


def test_a_count_of_over_4300_digits_is_printed(tmp_path):
    instance = path("2^15000", "s-bishop", [0] * 15_000, [0] * 15_000, moves=2)
    result, expected = tourwright.count(instance), Decimal(2**15_000 - 15_001)
    assert json.loads(result.to_json(), parse_int=Decimal)["facts"]["count"] == expected
    assert f"{expected:,}" in "".join(str(result).split())
    assert str(expected) == str(result.facts["count"]) and str(expected) in repr(result)
    (tmp_path / "result.json").write_text(result.to_json())
    assert tourwright.check(instance, tmp_path / "result.json")


def test_a_count_that_is_cut_short_is_not_exact():
    result = tourwright.count(far_apart(100, moves=8), time_limit=0.3)
    assert not result.facts["exact"] and "time limit" in result.reason
    assert result.status == ("feasible" if result.facts["count"] else "unknown")


@pytest.mark.parametrize(
    ("instance", "options", "said"),
    [
        (far_apart(3), {"undirected": True}, "only tours are counted undirected"),
        (far_apart(3), {"up_to_symmetry": True}, "only tours are counted up to symmetry"),
        (far_apart(3), {"model": "axes"}, "cannot count paths"),
        (far_apart(3, moves=10**7), {}, "moves in a path"),
        (far_apart(40, wrap=True), {}, "'wrap'"),
        (far_apart(40, holes=[[1] * 40]), {}, "'holes'"),
        (far_apart(40, forbidden_moves=[[[0] * 40, [1] * 40]]), {}, "'forbidden_moves'"),
        (far_apart(40, moves=9), {}, "up to 8 moves"),
        (far_apart(40) | {"piece": "knight"}, {}, "it is for the S-bishop"),
        (knight("3x4"), {"model": "products"}, "it is for paths"),
        (knight("3x4", problem="distances"), {}, "only tours and paths"),
    ],
)
def test_what_is_refused(instance, options, said):
    for work in (tourwright.count, tourwright.tours):
        with pytest.raises(InputError, match=said):
            work(instance, **options)


def test_distances_from_a_start_match_brute_force():
    for seed in range(60):
        chance = random.Random(seed)
        drawn, model = brute.random_path(chance), None
        if seed % 6 == 0:
            side, axes = chance.choice([(2, 5), (3, 4), (4, 3), (6, 3)])
            start = chance.choices(range(side), k=axes)
            drawn, model = path([side] * axes, "s-bishop", start, start), "automaton"
        keys = ("board", "piece", "holes", "wrap", "start")
        instance = {"problem": "distances"} | {key: drawn[key] for key in keys if key in drawn}
        table = brute.moves(instance)
        found = brute.distances(table, tuple(instance["start"]))
        facts = solve_here(instance, model).facts
        assert facts["pairs"] == Counter(str(moves) for moves in found.values() if moves)
        assert facts["unreachable"] == len(table) - len(found)
        assert facts["diameter"] == max(found.values())
        if facts["pairs"]:
            start, end = facts["farthest"]
            assert start == instance["start"] and found[tuple(end)] == facts["diameter"]
        assert load(as_mapping(load(instance))) == load(instance)


def test_distances_from_a_start_are_printed_and_drawn(tmp_path):
    small = solve_here(knight("3x3", problem="distances", start="a1", holes=["c3"]))
    assert "3 | 2 1 #\n2 | 3 . 1\n1 | 0 3 2" in str(small)
    huge = solve_here(
        {"problem": "distances", "board": "4^100", "piece": "s-bishop", "start": [1] * 100}
    )
    assert sum(huge.facts["pairs"].values()) == 4**100 - 1
    long = solve_here(knight("3x400", problem="distances", start=[0, 0]))
    for result in (small, huge, long):
        assert "squares" in str(result) and "<svg" in result._repr_svg_()
        for suffix in ("svg", "tex", "html"):
            tourwright.draw(result, tmp_path / f"map.{suffix}")
    with pytest.raises(InputError, match="start"):
        load(knight("3x3", problem="distances", start="c3", holes=["c3"]))
