import json
import random
from itertools import islice, permutations, product

import brute
import pytest
from helpers import KNOWN, LONGEST, king, knight, run, saved

import tourwright
from tourwright import InputError
from tourwright.models.tours.frontier import count_by_frontier
from tourwright.solver.backends.engine import LocalEngine


def counted(instance, **options):
    facts = tourwright.count(instance, **options).facts
    assert facts["exact"]
    return facts["count"]


PUBLISHED = [
    (
        {"problem": "tour", "board": board, "piece": words[0], "closed": words[1] == "closed"},
        {"undirected": words[2] == "undirected", "up_to_symmetry": words[2] == "up"},
        total,
    )
    for title, counts in KNOWN["published_counts"].items()
    for words in [title.replace(",", "").split()]
    if words[0] != "moves"
    for board, total in counts.items()
]


@pytest.mark.parametrize(
    ("instance", "options", "total"),
    [pytest.param(*case, marks=[pytest.mark.slow] * (case[2] > 10**6)) for case in PUBLISHED],
    ids=str,
)
def test_published_counts(instance, options, total):
    assert counted(instance, **options) == total


def test_counts_past_enumeration():
    """OEIS A003763 and A001230."""
    rook_circuits = {"problem": "tour", "piece": "wazir", "closed": True}
    assert counted(rook_circuits | {"board": "12x12"}, undirected=True) == 1076226888605605706
    assert counted(knight("6x6", closed=True), up_to_symmetry=True) == 1245


EVERYTHING_ON = "foursomes:lemma:count-t:parity-sums"
VARIANTS = [
    f"order:{EVERYTHING_ON}",
    "order:chordal:cadical",
    "order:lazy:distance=2",
    f"steps:{EVERYTHING_ON}",
]


@pytest.mark.parametrize(
    ("instance", "size", "length", "total"),
    [pytest.param(*case, marks=[pytest.mark.slow] * (case[1] > 20)) for case in LONGEST],
    ids=str,
)
def test_no_redundant_constraint_loses_a_tour(instance, size, length, total):
    for model in VARIANTS[: 4 if size <= 12 else 3 if size <= 16 else 1]:
        assert counted(instance | {"missing": size - length}, model=model) == total


def test_the_count_t_loses_no_complete_tour():
    assert counted(king("1x7"), model="order:count-t") == 2
    pinned = king("6x11", start=[0, 2], end=[5, 0], clues={10: [4, 0]}) | {"clues": None}
    assert (
        counted(pinned, model="order:count-t:lemma")
        == counted(pinned, model="order:no-foursomes")
        > 0
    )


def classes(instance, tours, symmetric):
    """Tours as sets of images, straight from the definition: a map counts if it keeps the rules."""
    sides, squares = instance["board"], set(brute.moves(instance))
    low, high = ([pick(axis) for axis in zip(*squares, strict=True)] for pick in (min, max))
    maps = []
    for order, flips in product(
        permutations(range(len(sides))), product((0, 1), repeat=len(sides))
    ):
        image = {
            at: tuple(
                low[i] + (high[a] - at[a] if flips[i] else at[a] - low[a])
                for i, a in enumerate(order)
            )
            for at in squares
        }
        if set(image.values()) == squares and (symmetric or all(k == v for k, v in image.items())):
            maps.append(image)

    def form(route):
        if instance.get("closed"):
            return frozenset(map(frozenset, brute.pairwise(route + route[:1])))
        return min(route, route[::-1])

    return {frozenset(form(tuple(image[at] for at in route)) for image in maps) for route in tours}


@pytest.mark.parametrize(
    "batch", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 8))]
)
def test_counts_match_brute_force(batch):
    for seed in range(batch * 60, batch * 60 + 60):
        instance = brute.random_tour(random.Random(seed))
        tours = brute.tours(instance)
        if len(tours) > 3000:
            continue
        pinned = {"start", "end", "clues", "parity"} & instance.keys()
        rotations = len(tours[0]) if tours and instance.get("closed") and not pinned else 1
        assert counted(instance) == len(tours) // rotations, instance
        if not pinned:
            assert counted(instance, undirected=True) == len(classes(instance, tours, False)), (
                instance
            )
        if not pinned and not {"wrap", "symmetry"} & instance.keys():
            assert counted(instance, up_to_symmetry=True) == len(classes(instance, tours, True)), (
                instance
            )


def test_the_frontier_matches_brute_force():
    tried = 0
    for seed in range(500):
        instance = brute.random_tour(random.Random(seed))
        for key in ("parity", "rapidly_filling", "clues", "symmetry", "uncrossed"):
            instance.pop(key, None)
        tour = tourwright.load(instance)
        if (
            tour.fewest
            or tour.board.size - tour.missing.start < 3
            or (tour.start and tour.start == tour.end)
        ):
            continue
        found = classes(instance, brute.tours(instance), False)
        assert count_by_frontier(tour, LocalEngine()) == len(found), instance
        tried += bool(found)
    assert tried > 50


def test_symmetries_keep_the_rules():
    assert counted(king("3x4", missing=1), up_to_symmetry=True) == 1
    corner = knight("5x5", start="a1")
    assert (counted(corner), counted(corner, up_to_symmetry=True)) == (304, 152)
    ends = {"problem": "tour", "board": "3x3", "piece": "wazir", "start": "a1", "end": "c3"}
    assert (counted(ends), counted(ends, up_to_symmetry=True)) == (2, 1)


@pytest.mark.parametrize("rules", [{"start": "a1"}, {"parity": "odd"}, {"clues": {2: "a1"}}])
def test_undirected_is_refused_where_reversal_breaks_a_rule(rules):
    with pytest.raises(InputError, match="reverse"):
        tourwright.count(knight("3x4", **rules), undirected=True)


def test_a_setter_sees_where_two_solutions_differ(tmp_path):
    assert counted("hidato", limit=2) == 1
    puzzle = saved(tmp_path, {"problem": "tour", "piece": "king", "board": ["1 .", ". 4"]})
    facts = json.loads(run("count", puzzle, "--limit", 2, "--json").stdout)["facts"]
    assert (facts["count"], facts["exact"], facts["differing_steps"]) == (2, False, [2, 3])
    assert "differs at steps 2-3" in run("count", puzzle, "--limit", 2).stdout
    assert sorted(run("count", puzzle, "--list").stdout.splitlines()) == [
        "a2 a1 b2 b1",
        "a2 b2 a1 b1",
    ]


def test_a_count_cut_short_is_a_lower_bound():
    result = tourwright.count(knight("10x10"), time_limit=4)
    assert (result.status, result.facts["exact"]) == ("feasible", False)
    assert "at least" in str(result)


def test_tours_are_listed_lazily():
    first = [str(tour.squares) for tour in islice(tourwright.tours(knight("8x8")), 30)]
    assert len(set(first)) == 30
