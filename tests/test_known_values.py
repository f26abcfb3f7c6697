import math
import random
from itertools import product

import brute
import pytest
from helpers import KNOWN, LONGEST, king, solve_here

import tourwright


@pytest.mark.parametrize(("instance", "size", "length", "tours"), LONGEST, ids=str)
def test_longest_king_tours(instance, size, length, tours):
    result = solve_here(instance | {"missing": "fewest"}, from_scratch=True)
    assert (result.status, len(result.squares)) == ("optimal", length)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "missing"), KNOWN["fewest_missing_in_an_odd_king_tour"]["values"].items()
)
def test_fewest_missing_on_larger_boards(board, missing):
    result = solve_here(king(board, missing="fewest"), from_scratch=True)
    assert (result.status, len(result.squares)) == ("optimal", result.problem.board.size - missing)


def test_the_fewest_missing_is_sought_at_the_bound():
    fewest, complete = (
        solve_here(king("7x9", missing=missing), from_scratch=True) for missing in ("fewest", 0)
    )
    assert fewest.stats["conflicts"] == complete.stats["conflicts"]


def test_7x9_has_a_complete_odd_tour_and_7x7_has_none():
    found = tourwright.solve("odd-king-7x9")
    assert (found.status, found.model, found.backend) == ("feasible", "order", "sat")
    assert len(found.squares) == 63
    assert tourwright.solve("odd-king-7x7").status == "infeasible"


def test_counting_arguments_answer_first_but_not_for_a_named_model():
    result = solve_here(king("8x8"))
    assert (result.status, result.model, result.backend) == ("infeasible", "counting", None)
    assert "parity" in result.reason
    assert "at most 74 squares" in solve_here(king("9x9", parity="even")).reason
    assert solve_here(king("4x4"), "order").model == "order"


@pytest.mark.parametrize(("board", "facts"), KNOWN["bouncing_bishop"]["boards"].items())
def test_known_bounces(board, facts):
    assert solve_here({"problem": "bounce", "board": board}).facts.items() >= facts.items()


def simulated(sides, start, direction):
    def turned(at, way):
        return tuple(d if 0 <= x + d < s else -d for x, d, s in zip(at, way, sides, strict=True))

    track, way = [start], turned(start, direction)
    first = way
    while True:
        track.append(at := (track[-1][0] + way[0], track[-1][1] + way[1]))
        way = turned(at, way)
        if all(x in (0, side - 1) for x, side in zip(at, sides, strict=True)):
            return track, list(at)
        if (at, way) == (start, first):
            return track, None


def test_bounces_from_anywhere_match_simulation():
    chance = random.Random(0)
    for _ in range(1500):
        sides = chance.randint(2, 22), chance.randint(2, 22)
        start, direction = tuple(map(chance.randrange, sides)), chance.choices((1, -1), k=2)
        track, end = simulated(sides, start, direction)
        colour = sum((r + c - sum(start)) % 2 == 0 for r, c in product(*map(range, sides)))
        result = solve_here(
            {"problem": "bounce", "board": sides, "start": start, "direction": direction}
        )
        assert list(map(tuple, result.squares)) == track
        visited = len(set(track))
        assert result.facts == {
            "steps": len(track) - 1,
            "visited": visited,
            "covers_colour": visited == colour,
            "end": end,
        }


def test_a_huge_bounce_has_facts_and_no_squares():
    result = solve_here({"problem": "bounce", "board": [10**9, 10**9 - 1]})
    assert result.squares is None
    assert result.facts["steps"] == math.lcm(10**9 - 1, 10**9 - 2)
    assert result.facts["covers_colour"]


@pytest.mark.parametrize("sides", [[8, 8], [8] * 3, [5] * 4, [13] * 3])
def test_the_s_bishops_fewest_moves_equal_breadth_first_search(sides):
    chance, instance = random.Random(1), {"problem": "path", "board": sides, "piece": "s-bishop"}
    start = tuple(map(chance.randrange, sides))
    distances = brute.distances(brute.moves(instance), start)
    for _ in range(15):
        end = tuple(map(chance.randrange, sides))
        for model in (None, "axes"):
            result = solve_here(instance | {"start": start, "end": end}, model)
            assert (None if result.moves is None else len(result.moves)) == distances.get(end)
