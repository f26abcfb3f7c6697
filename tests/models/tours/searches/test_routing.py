"""`routing` finds tours through clues and waypoints that were taken from a real one."""

import random

import pytest
from helpers import knight, solve_here

import tourwright
from tourwright.solver.puzzles.shuffling import shuffled


def real_tour(plain, chance):
    tour = tourwright.load(plain)
    squares = solve_here(tour).square_array
    squares = (squares if tour.symmetry else shuffled(tour, squares, chance)).tolist()
    shift = chance.randrange(len(squares)) if tour.closed and not tour.pins else 0
    return squares[shift:] + squares[:shift]


def planted(plain, key, count, seed=0):
    squares = real_tour(plain, chance := random.Random(seed))
    steps = sorted(chance.sample(range(len(squares)), count))
    given = {step + 1: squares[step] for step in steps}
    return plain | {key: given if key == "clues" else list(given.values())}


PLAIN = [
    knight("10x10"),
    knight("10x10", closed=True, end=[4, 4]),
    knight("10x10", start=[0, 0], end=[4, 5], forbidden_moves=[["c3", "d5"]]),
    knight("10x10", missing=7),
    knight("10x10", piece="wazir", closed=True, missing=4),
    knight("10x10", piece="king", holes=[[3, 3], [5, 6]]),
    {"problem": "tour", "board": {"hexagon": 5}, "piece": "knight", "closed": True},
]
SYMMETRIC = [
    knight("10x10", closed=True, symmetry="quarter-turn"),
    knight("10x10", closed=True, symmetry="half-turn"),
    knight("7x8", closed=True, symmetry="half-turn"),
    knight("9x9", symmetry="half-turn"),
    knight("8x8", piece="king", closed=True, symmetry="half-turn"),
    knight("9x10", piece="wazir", symmetry="half-turn"),
]
CASES = [(plain, "clues") for plain in PLAIN + SYMMETRIC] + [(each, "waypoints") for each in PLAIN]


@pytest.mark.parametrize(("plain", "key"), CASES, ids=str)
@pytest.mark.parametrize("counts", [[12], pytest.param([2, 5, 25, 50], marks=pytest.mark.slow)])
def test_it_finds_a_tour_where_one_was_planted(plain, key, counts):
    for count in counts:
        assert solve_here(planted(plain, key, count), "routing").status == "feasible"


@pytest.mark.parametrize("plain", [*SYMMETRIC[:5], SYMMETRIC[3] | {"end": [0, 0]}], ids=str)
def test_it_folds_waypoints_into_a_symmetry(plain):
    instance = plain | {"waypoints": [[1, 2], [5, 0], [0, 3], [2, 2]]}
    assert solve_here(instance, "routing").status == "feasible"


def more_rules(squares, is_closed):
    """All true of that tour. The last required move of a closed one is its closing move."""
    a, b, c, d = (tuple(squares[step]) for step in (9, 29, 30, 49))
    last = [squares[-1], squares[0]] if is_closed else squares[-2:]
    return {
        "required": {"required_moves": [{"from": list(b), "to": list(c)}, squares[41:39:-1], last]},
        "steps": {"constraints": f"step[{a}] + step[{d}] == 60"},
        "moves": {"constraints": f"joined({a}, {tuple(squares[10])}) != move({c}, {b})"},
        "waypoints": {"waypoints": [list(a), list(c), list(d)]},
        "clues": {"clues": {10: list(a), 50: list(d)}},
    }


@pytest.mark.parametrize("plain", [PLAIN[0], PLAIN[1], PLAIN[3]], ids=str)
@pytest.mark.parametrize("key", ["clues", "waypoints"])
def test_it_meets_one_more_rule(plain, key):
    instance, squares = planted(plain, key, 8), real_tour(plain, random.Random(0))
    for kind, rule in more_rules(squares, plain.get("closed")).items():
        if kind != key:
            model = "fixing:routing" if kind == "moves" else "routing"
            assert solve_here(instance | rule, model).status == "feasible", kind


def test_it_goes_on_to_the_fewest_missing():
    instance = planted(knight("10x10"), "clues", 12) | {"missing": "fewest"}
    result = solve_here(instance, "routing")
    assert (result.status, len(result.squares)) == ("optimal", 100)


def test_it_gives_up_and_refutes_nothing():
    crossing = knight("4x4", piece="wazir", waypoints=["a1", "d4", "a4", "d1"])
    assert solve_here(crossing).status == "infeasible"
    assert solve_here(crossing, "routing").status == "unknown"


def test_a_seed_repeats():
    instance = planted(knight("10x10"), "clues", 12)
    tours = [solve_here(instance, "routing", seed).squares for seed in (1, 1, 2)]
    assert tours[0] == tours[1] != tours[2]
