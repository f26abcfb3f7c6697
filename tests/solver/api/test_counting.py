import json
import math
import random
from contextlib import suppress
from itertools import islice, pairwise

import brute
import pytest
from helpers import KNOWN, LONGEST, batches, count_here, king, knight, run, saved
from symmetry_classes import classes

import tourwright
from tourwright import InputError
from tourwright.models.problem.errors import WillNotFit
from tourwright.models.tours.counting import frontier
from tourwright.models.tours.counting.frontier import count_by_frontier
from tourwright.solver.backends import monitor
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.planning import counts
from tourwright.solver.settings import Settings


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
    [
        pytest.param(
            *case,
            marks=[pytest.mark.slow] * (case[1] > 9 and case[0]["board"] not in ("3x4", "4x4")),
        )
        for case in LONGEST
    ],
    ids=str,
)
def test_no_redundant_constraint_loses_a_tour(instance, size, length, total):
    for model in VARIANTS[: 4 if size <= 12 else 3 if size <= 16 else 1]:
        assert count_here(instance | {"missing": size - length}, model=model) == total


def test_the_count_t_loses_no_complete_tour():
    assert counted(king("1x7"), model="order:count-t") == 2
    pinned = king("6x11", start=[0, 2], end=[5, 0], clues={10: [4, 0]}) | {"clues": None}
    assert (
        counted(pinned, model="order:count-t:lemma")
        == counted(pinned, model="order:no-foursomes")
        > 0
    )


def hold_counts_to_brute_force(instance, model=None):
    """Returns whether symmetry made a difference."""
    tours = brute.tours(instance)
    if len(tours) > 1000:
        return False
    directed, distinct = (classes(instance, tours, kind) for kind in ("directed", "up_to_symmetry"))
    assert count_here(instance, model=model) == directed, instance
    assert count_here(instance, up_to_symmetry=True, model=model) == distinct, instance
    with suppress(InputError):
        undirected = count_here(instance, undirected=True, model=model)
        assert undirected == classes(instance, tours, "undirected"), instance
    return distinct < directed


@pytest.mark.parametrize("batch", batches(1, 40))
def test_counts_match_brute_force(batch):
    seeds = range(batch * 80, batch * 80 + 80)
    assert sum(hold_counts_to_brute_force(brute.random_tour(random.Random(s))) for s in seeds) > 3


@pytest.mark.parametrize("model", [None, "order", pytest.param("steps", marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "key",
    [
        "start",
        "end",
        "clues",
        "wrap",
        "symmetry",
        "required_moves",
        "forbidden_moves",
        pytest.param("waypoints", marks=pytest.mark.slow),
        pytest.param("visited_neighbours", marks=pytest.mark.slow),
    ],
)
@pytest.mark.parametrize("most", [2, pytest.param(5, marks=pytest.mark.slow)])
def test_counts_up_to_symmetry_match_brute_force(most, key, model):
    """Few random instances have any symmetry left, so take small ones with few other rules."""
    kept = {key, "problem", "board", "piece", "missing", "closed", "wrap", "end"}
    drawn = (brute.random_tour(random.Random(seed)) for seed in range(5000, 20_000))
    small = (each for each in drawn if key in each and math.prod(each["board"]) <= 8)
    plainer = ({name: each[name] for name in kept & each.keys()} for each in small)
    telling = (each for each in plainer if hold_counts_to_brute_force(each, model))
    assert len(list(islice(telling, most))) == most


@pytest.mark.parametrize("batch", batches(1, 20))
def test_counts_of_odd_tours_match_brute_force(batch):
    """Symmetry is broken at the last square. With one further rule, some symmetry is often left."""
    telling, plain = 0, {"problem", "board", "piece"}
    for seed in range(batch * 40, batch * 40 + 40):
        chance = random.Random(seed)
        drawn = brute.random_tour(chance)
        further = chance.choice(sorted(drawn))
        kept = plain | {further} | ({"holes", "wrap"} if "moves" in further else set())
        instance = {key: drawn[key] for key in kept & drawn.keys()}
        telling += hold_counts_to_brute_force(instance | {"parity": "odd", "missing": "fewest"})
    assert telling > 5


def test_listing_loses_no_tour_where_there_are_too_many_symmetries_to_expand():
    instance = {"problem": "tour", "board": [2, 2, 2, 2], "piece": "wazir", "missing": 13}
    assert count_here(instance, model="order") == len(brute.tours(instance)) == 16 * 4 * 3


def test_the_frontier_is_a_listed_model_that_finds_no_tour():
    assert "frontier" in run("models").stdout
    result = tourwright.count(knight("5x6", closed=True), model="frontier", undirected=True)
    assert (result.model, result.facts["count"]) == ("frontier", 8)
    result = tourwright.solve(knight("3x4"), model="frontier")
    assert result.status == "unknown" and "only counts" in result.reason
    with pytest.raises(InputError, match="parity"):
        tourwright.count(king("3x4"), model="frontier")


def test_symmetries_keep_the_rules():
    assert counted(king("3x4", missing=1), up_to_symmetry=True) == 1
    corner = knight("5x5", start="a1")
    assert (counted(corner), counted(corner, up_to_symmetry=True)) == (304, 152)
    ends = {"problem": "tour", "board": "3x3", "piece": "wazir", "start": "a1", "end": "c3"}
    assert (counted(ends), counted(ends, up_to_symmetry=True)) == (2, 1)


@pytest.mark.parametrize(
    "rules",
    [
        {"start": "a1"},
        {"parity": "odd"},
        {"clues": {2: "a1"}},
        {"required_moves": [{"from": "a1", "to": "b3"}]},
    ],
)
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


def test_the_first_bound_is_of_use_where_ends_have_one_colour():
    bounds = count_by_frontier(tourwright.load(knight("7x7")), None, LocalEngine())
    of_the_first_sample = next(bound for bound, later in pairwise(bounds) if later < bound)
    assert 1000 < of_the_first_sample < 165_575_218_320 // 2


def test_tours_are_listed_lazily():
    first = [str(tour.squares) for tour in islice(tourwright.tours(knight("8x8")), 30)]
    assert len(set(first)) == 30


def tallied_by(monkeypatch, bounds, limit):
    monkeypatch.setattr(frontier, "count_by_frontier", lambda *_: bounds)
    tour, counting = tourwright.load(knight("5x5")), Counting("undirected", limit)
    return counts.counted(tour, Settings("frontier"), counting, LocalEngine())


def test_a_counter_is_stopped_at_the_limit(monkeypatch):
    bounds = iter([3, 700, 800, 864])
    facts = tallied_by(monkeypatch, bounds, 500).facts
    assert (facts["count"], facts["exact"], list(bounds)) == (500, False, [800, 864])


@pytest.mark.parametrize("limit", [None, 10**5000], ids=["whole", "limited"])
def test_a_count_of_tours_is_printed_however_long(monkeypatch, limit):
    result = tallied_by(monkeypatch, iter([10**5001]), limit)
    assert "0" * 5000 in result.to_json()
    assert str(result).count("0") > 5000


def test_a_limit_of_any_length_is_a_key_of_a_store(tmp_path):
    asked = {"limit": 10**5000, "store": tmp_path / "s"}
    first, again = (tourwright.count(knight("3x4"), **asked) for _ in "ab")
    assert (first.facts["count"], again.facts["count"], again.stats["recalled"]) == (16, 16, True)


def test_a_wide_frontier_that_will_not_fit_stops_early(monkeypatch):
    monkeypatch.setattr(monitor, "SURELY_FREE", 0)
    monkeypatch.setattr(monitor, "free_bytes", lambda: 2**20)
    with pytest.raises(WillNotFit, match="at square"):
        list(count_by_frontier(tourwright.load(knight("12x12")), None, LocalEngine()))


def test_a_counter_that_takes_over_is_not_reported_as_a_solver():
    engine, heard = LocalEngine(), []
    engine.on_progress = heard.append
    tour = tourwright.load(knight("5x5"))
    result = counts.counted(tour, Settings(), Counting("directed"), engine)
    assert (result.model, result.backend, "solver" in result.stats) == ("frontier", None, False)
    assert "cadical" not in str(result)
    assert "at least 1 tour" in [progress.activity.split(";")[0] for progress in heard]
