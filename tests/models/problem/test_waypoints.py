"""Waypoints, beyond what brute force covers."""

import pytest
from helpers import count_here, knight, solve_here

import tourwright
from tourwright import InputError, check
from tourwright.models.tours.searches.tiling import tiles

ROW = {"problem": "tour", "piece": "wazir", "board": "1x4"}
SQUARES = ["a1", "b1", "c1", "d1"]


def test_a_drawings_numbers_are_an_order_and_not_steps():
    drawn = ROW | {"board": ["20 . 7 ."], "waypoints": "drawing"}
    assert tourwright.load(drawn).waypoints == ((0, 2), (0, 0))
    assert solve_here(drawn).squares == [[0, 3], [0, 2], [0, 1], [0, 0]]


def test_the_zip_puzzle_has_one_solution():
    assert count_here("zip") == 1


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"waypoints": ["a1", "b1", "a1"]}, "a1 is listed twice"),
        ({"waypoints": ["a1", "e1"]}, "e1"),
        ({"waypoints": 3}, "squares in order"),
        ({"waypoints": "drawing"}, "no drawing with numbers"),
        ({"waypoints": "drawing", "board": ["1 . 1 ."]}, "twice"),
        ({"waypoints": ["a1"], "problem": "path", "start": "a1", "end": "b1"}, "waypoints"),
    ],
)
def test_bad_waypoints_are_refused(rules, cause):
    with pytest.raises(InputError, match=cause):
        tourwright.load(ROW | rules)


def test_the_checker_names_the_waypoint():
    early = check(ROW | {"waypoints": ["c1", "b1"]}, SQUARES)
    assert (early.move, early.rule) == (1, "waypoints") and "before waypoint 1" in early.message
    left_out = check(ROW | {"waypoints": ["a1", "d1"], "missing": 1}, SQUARES[:3])
    assert "never visits waypoint 2 at d1" in left_out.message


def test_a_conflict_names_the_pairs():
    result = solve_here(ROW | {"waypoints": ["b1", "d1", "a1"]})
    assert result.facts["conflict"] == ["waypoint b1 before d1", "waypoint d1 before a1"]


def test_half_of_all_tours_meet_two_waypoints_in_order():
    assert count_here(knight("3x7", waypoints=["a1", "d2"])) == 104 // 2


def test_a_search_marks_the_boards_that_lack_a_waypoint():
    found = tourwright.search([1], [2, 4], instance=ROW | {"waypoints": ["c1", "a1"]}, jobs=1)
    assert list(found.meaningless) == [(1, 2)] and found.results[1, 4].status == "feasible"


def test_a_refutation_replays(tmp_path):
    instance = ROW | {"board": "3x3", "waypoints": ["a1", "c3", "a3", "c1", "b2"], "start": "a1"}
    assert tourwright.solve(instance, proof=tmp_path).status == "infeasible"
    assert tourwright.check_proof(instance, tmp_path)


CORNERS = [[0, 0], [19, 19], [3, 17], [16, 2], [10, 10]]


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"closed": True},
        {"start": [5, 5], "end": [5, 6]},
        {"missing": 7},
        {"clues": {200: [8, 3]}},
    ],
    ids=str,
)
def test_a_large_tour_is_rearranged_to_meet_its_waypoints(rules):
    result = solve_here(knight("20x20", waypoints=CORNERS, **rules))
    assert result.model == "tiling" and "tile_side" in result.facts
    assert [square for square in result.squares if square in CORNERS] == CORNERS


@pytest.mark.slow
def test_guesses_do_not_starve_a_refutation_on_a_middling_board(monkeypatch):
    rows = [12, 7, 4, 1, 9, 0, 7, 8, 11, 0, 8, 5, 4, 11]
    columns = [10, 6, 1, 11, 7, 7, 8, 6, 12, 0, 10, 3, 6, 8]
    waypoints = [list(square) for square in zip(rows, columns, strict=True)]
    guesses = []
    monkeypatch.setattr(tiles, "guessed", lambda *_: guesses.append(None))
    result = solve_here(ROW | {"board": "13x13", "waypoints": waypoints})
    assert (result.model, result.status) == ("cycles", "infeasible") and len(guesses) <= 3
