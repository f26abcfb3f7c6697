import json
import random
from collections import Counter
from contextlib import suppress
from itertools import islice

import brute
import pytest
import random_boards
from helpers import batches, king, knight, list_here, run, saved
from scipy.stats import chi2

import tourwright
from tourwright import InputError, InternalError, LimitError, load
from tourwright.models.core import draws
from tourwright.models.problem.errors import WillNotFit
from tourwright.models.problem.limits import Limit
from tourwright.models.tours.counting import sampling
from tourwright.solver.api.count import counting_of
from tourwright.solver.api.sample import sampled
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.planning.counts import listed
from tourwright.solver.settings import Settings

TIMES = 10  # that each route is expected
UNLIKELY = 1e-5


def wazir(board, **rules):
    return {"problem": "tour", "board": board, "piece": "wazir", **rules}


def path(board, piece, start, end, **rules):
    return {"problem": "path", "board": board, "piece": piece, "start": start, "end": end, **rules}


def sample_here(instance, size, model=None, seed=0, undirected=False, up_to_symmetry=False):
    counting, settings = counting_of(undirected, up_to_symmetry), Settings(model, seed=seed)
    return sampled(load(instance), size, settings, counting, LocalEngine(seed)).routes


def routes_of(results):
    return [tuple(map(tuple, result.square_array.tolist())) for result in results]


def looks_fair(drawn, every):
    """Pearson's test."""
    seen, expected = Counter(drawn), len(drawn) / len(every)
    statistic = sum((seen[each] - expected) ** 2 / expected for each in every)
    return seen.keys() <= set(every) and chi2.sf(statistic, max(len(every) - 1, 1)) > UNLIKELY


def hold_to_the_list(instance, every, model=None):
    drawn = sample_here(instance, TIMES * len(every) or 1, model)
    assert len(drawn) == TIMES * len(every), instance
    assert not every or looks_fair(routes_of(drawn), every), instance
    assert all(result.facts["count"] == len(every) for result in drawn), instance
    return drawn


TOURS = {
    "open": (wazir("3x3"), "frontier"),
    "closed": (wazir("4x4", closed=True), "frontier"),
    "closed from a start": (wazir("4x4", closed=True, start=[1, 1]), "frontier"),
    "ends": (wazir("4x4", start=[0, 0], end=[0, 3]), "frontier"),
    "range": (wazir("3x3", start=[0, 0], missing="0..3"), "frontier"),
    "any length": (wazir("2x2", missing="any"), "frontier"),
    "directed move": (wazir("3x3", required_moves=[{"from": [0, 0], "to": [0, 1]}]), "frontier"),
    "fewest": (knight("3x3", missing="fewest"), None),
    "parity": (king("3x3", missing="fewest", start=[0, 0]), None),
    "clue": (wazir("3x3", clues={5: [1, 1]}), None),
    "listed lengths": (wazir("2x3", clues={2: [1, 1]}, missing="any"), None),
    "named lister": (wazir("2x2", missing="any"), "order"),
}


@pytest.mark.parametrize("name", TOURS)
def test_every_tour_is_as_likely(name):
    instance, model = TOURS[name]
    every = routes_of(list_here(instance))
    assert len(every) > 1
    if not instance.get("closed"):
        assert set(every) == set(brute.tours(instance | {"board": load(instance).board.sides}))
    hold_to_the_list(instance, every, model)


def test_the_best_tours_are_drawn():
    instance = wazir([2, 3], minimise="turns")
    fewest, every = brute.best_tours(instance)
    drawn = hold_to_the_list(instance, every)
    assert {(each.facts["turns"], each.facts["bound"]) for each in drawn} == {(fewest, fewest)}


def test_a_tour_and_its_reverse_may_count_once_and_so_may_a_class():
    instance = wazir("2x2", missing="any")  # a tour of one square is its own reverse
    every = {min(tour, tour[::-1]) for tour in routes_of(list_here(instance))}
    drawn = routes_of(sample_here(instance, 1000, "frontier", undirected=True))
    assert looks_fair([min(tour, tour[::-1]) for tour in drawn], every)
    instance = wazir("3x3")  # the classes have 8, 16 and 16 tours
    classes = routes_of(listed(load(instance), Settings(), counting_of(False, True), LocalEngine()))
    assert looks_fair(routes_of(sample_here(instance, 600, up_to_symmetry=True)), classes)


WALLS = [{"from": [0, 0], "to": [0, 1]}, [[1, 1], [1, 2]]]
PATHS = {
    "fewest": path([6, 6], "knight", [0, 0], [5, 5]),
    "moves": path([3, 3], "king", [0, 0], [0, 1], moves=3),
    "few moves": path([3, 3], "rook", [0, 0], [0, 0], max_moves=3),
    "more moves": path([3, 3], "wazir", [0, 0], [0, 0], max_moves=6, forbidden_moves=WALLS),
    "two patterns fit": path([4, 4], "rook", [0, 0], [1, 1], wrap=[True, True], max_moves=3)
    | {"lengths": [[1, 1], [1, 3], [1, 2, 1], [3, 2, 1], [1, 1, 2]]},
}
PRODUCTS = {
    "king": path([3, 3], "king", [0, 0], [1, 1], max_moves=3),
    "s-bishop": path([3, 3, 3], "s-bishop", [0, 0, 0], [0, 0, 1], moves=3),
    "s-queen": path([4, 4], "s-queen", [0, 0], [0, 0], max_moves=3),
    "lengths": path([4, 4, 4], "s-bishop", [1, 1, 1], [1, 2, 3], lengths=[[1, 2, 1], [2, 1, 1]]),
}


@pytest.mark.parametrize(
    ("instance", "model"),
    [pytest.param(each, "graph", id=name) for name, each in PATHS.items()]
    + [pytest.param(each, "products", id=name) for name, each in PRODUCTS.items()],
)
def test_every_path_is_as_likely(instance, model):
    every = brute.paths(instance)
    assert len(every) > 3
    hold_to_the_list(instance, every, model)


@pytest.mark.parametrize("batch", batches(1, 30))
def test_random_instances(batch):
    for seed in range(8 * batch, 8 * batch + 8):
        chance = random.Random(seed)
        kind = chance.choice(
            [random_boards.hexagonal, random_boards.twisted, random_boards.directed]
        )
        others = (random_boards.random_tour(chance, kind), random_boards.random_path(chance, kind))
        plain = brute.random_tour(chance), brute.random_path(chance)
        for instance in (*plain, *map(random_boards.as_users_write, others)):
            every = None
            with suppress(InputError):
                every = routes_of(islice(list_here(instance), 31))
            if every is not None and len(every) <= 30:
                hold_to_the_list(instance, every)


@pytest.mark.parametrize(
    ("instance", "model"),
    [
        (wazir("3x4", closed=True, missing="2..4"), "frontier"),
        (wazir("2x2", start="a1", missing="any"), "order"),
        (path("3x3", "king", "a1", "b2", max_moves=2), "products"),
        (path("3x3", "wazir", "a1", "c3", max_moves=4), "graph"),
    ],
)
def test_one_draw_says_nothing_of_the_next(instance, model):
    """By halves of the list, to keep the table small."""
    every = routes_of(list_here(instance))
    places = [every.index(route) for route in routes_of(sample_here(instance, 600, model))]
    half = len(every) // 2
    halves = [place // half for place in places if place < 2 * half]
    pairs = list(zip(halves[::2], halves[1::2], strict=False))
    assert looks_fair(pairs, [(0, 0), (0, 1), (1, 0), (1, 1)])


def test_a_sampler_that_ignores_the_counts_is_found_out(monkeypatch):
    instance = wazir("4x4", start="a1")
    every = routes_of(list_here(instance))
    hold_to_the_list(instance, every, "frontier")

    def any_way(options, chance):
        return draws.weighted([(option, min(ways, 1)) for option, ways in options], chance)

    monkeypatch.setattr(sampling, "weighted", any_way)
    drawn = routes_of(sample_here(instance, TIMES * len(every), "frontier"))
    assert set(drawn) <= set(every) and not looks_fair(drawn, every)


def test_counts_beyond_a_float_are_drawn_from():
    for instance in (
        path("3x3", "king", "a1", "c3", moves=500),
        path("8^500", "king", [0] * 500, [3, *[1] * 499]),
    ):
        drawn = sample_here(instance, 5)
        assert drawn[0].facts["count"] > 10**309 and len(set(routes_of(drawn))) == 5


def test_nothing_is_drawn_from_a_part_of_the_list(monkeypatch):
    monkeypatch.setattr(draws, "LISTED", Limit(30, "squares"))
    for missing in (0, "any"):  # of several lengths, the first fits and a later one does not
        with pytest.raises(LimitError, match="limit of 30 squares"):
            sample_here(wazir("3x3", clues={2: "b2"} if missing else {5: "b2"}, missing=missing), 3)


def test_the_list_serves_where_the_frontier_will_not_fit(monkeypatch):
    def refuse(*_):
        raise WillNotFit("too wide")

    monkeypatch.setattr(sampling.Frontier, "advance", refuse)
    drawn = sample_here(wazir("3x4"), 3)
    assert len(drawn) == 3 and drawn[0].model != "frontier" and drawn[0].facts["count"] == 124
    several = wazir("2x3", start="a1", missing="any")
    hold_to_the_list(several, routes_of(list_here(several)))
    monkeypatch.setattr(draws, "LISTED", Limit(1000, "squares"))
    with pytest.raises(WillNotFit, match="frontier: too wide"):
        sample_here(wazir("3x4"), 3)


def test_a_false_draw_fails_the_checker(monkeypatch):
    monkeypatch.setattr(sampling.Sampler, "_order", lambda *_: list(range(9)))
    with pytest.raises(InternalError, match="fails the checker"):
        sample_here(wazir("3x3"), 1, "frontier")


def test_the_command_repeats_with_its_seed(tmp_path):
    file = saved(tmp_path, instance := wazir("4x4", closed=True, missing="0..2"))
    drawn = tourwright.sample(instance, 20, seed=1)
    assert routes_of(drawn) != routes_of(tourwright.sample(instance, n=20, seed=2))
    assert all(tourwright.check(instance, result.squares) for result in drawn)
    lines = run("sample", file, "-n", 20, "--seed", 1, "--json").stdout.splitlines()
    assert [json.loads(line)["squares"] for line in lines] == [result.squares for result in drawn]
    text = run("sample", file, "-n", 20, "--seed", 1).stdout
    assert [line.split()[:-1] for line in text.splitlines()] == [r.square_names for r in drawn]


@pytest.mark.slow
@pytest.mark.parametrize(
    "instance", [knight("5x5"), king("4x4", missing="fewest"), PRODUCTS["king"]]
)
def test_a_new_interpreter_draws_the_same(instance, monkeypatch):
    forked = routes_of(tourwright.sample(instance, 20))
    monkeypatch.setenv("TOURWRIGHT_NO_FORK", "1")
    assert routes_of(tourwright.sample(instance, 20)) == forked


def test_where_there_is_no_tour_it_says_why(tmp_path):
    instance = knight("5x5", closed=True)
    assert tourwright.sample(instance, 3) == []
    done = run("sample", saved(tmp_path, instance), "-n", 3, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"], result["facts"]["count"]) == (0, "infeasible", 0)
    assert result["reason"] == tourwright.count(instance).reason


def test_a_time_out_hands_out_nothing():
    done = run("sample", "knight-closed-8x8", "--time-limit", 0.5)
    assert (done.returncode, done.stdout) == (3, "")
    assert "no fair sample can be drawn: the time limit of 0.5 s ran out" in done.stderr


def test_a_refusal_names_the_limit_of_each_method(monkeypatch):
    monkeypatch.setattr(draws, "LISTED", Limit(30, "squares"))
    with pytest.raises(LimitError, match=r"frontier: past .* 60 .*; \w+: past .* 30 squares"):
        sample_here({"problem": "tour", "board": "9x9", "piece": "queen"}, 1)


@pytest.mark.parametrize("size", [0, -1, 1.5, "3", None, 100_001])
def test_the_size_is_limited(size):
    with pytest.raises(InputError, match="a sample"):
        tourwright.sample(wazir("3x3"), size)
