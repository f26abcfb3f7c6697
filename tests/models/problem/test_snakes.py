"""Snakes and other lists of visited neighbours, beyond what brute force covers."""

import pytest
from helpers import count_here, knight, least_missing, solve_here

import tourwright
from tourwright import InputError, check

SNAKE = {"visited_neighbours": [1], "missing": "fewest"}
slow = pytest.mark.slow


@pytest.mark.parametrize(
    ("piece", "side", "squares"),
    [  # OEIS A357500 and A331968
        ("knight", 3, 7),
        ("knight", 4, 9),
        ("knight", 5, 15),
        pytest.param("knight", 7, 24, marks=slow),
        pytest.param("knight", 8, 34, marks=slow),
        ("wazir", 4, 11),
        ("wazir", 6, 24),
        pytest.param("wazir", 8, 42, marks=slow),
    ],
)
@pytest.mark.parametrize("model", [None, "backtrack"])
def test_the_published_snakes_are_proved_longest(piece, side, squares, model):
    instance = knight([side, side], piece=piece, **SNAKE)
    result = solve_here(instance, model)
    assert (result.status, len(result.squares)) == ("optimal", squares)
    assert least_missing(instance) <= side * side - squares


def test_the_longest_snake_has_a_proof(tmp_path):
    instance = knight("4x4", **SNAKE)
    tourwright.solve(instance, proof=tmp_path)
    assert tourwright.check_proof(instance, tmp_path)


def test_pairs_of_neighbours_refute_a_long_snake():
    result = solve_here(knight("30x30", piece="wazir", visited_neighbours=[1], missing=280))
    assert result.model == "counting" and "281 such squares" in result.reason


def test_the_odd_numbers_make_an_odd_tour():
    odd = {"visited_neighbours": [1, 3, 5, 7]}
    assert count_here(knight("3x4", piece="king", missing=1, **odd)) == 4
    assert solve_here(knight("41x41", piece="king", **odd)).model == "blocks"


def test_the_checker_says_what_was_found():
    verdict = check(
        knight("2x2", piece="king", visited_neighbours=[1, 3]), ["a1", "a2", "b2", "b1"]
    )
    assert (verdict.move, verdict.rule) == (2, "visited_neighbours")
    assert "finds 2 visited neighbours, but the number must be 1 or 3" in verdict.message


@pytest.mark.parametrize("listed", [[], [-1], ["odd"], [1.5], {"a": 1}])
def test_bad_lists_are_refused(listed):
    with pytest.raises(InputError, match="visited_neighbours"):
        tourwright.load(knight("3x3", piece="king", visited_neighbours=listed))
