"""Values as people type them, without the spaces and commas that YAML wants."""

import pytest

from tourwright.models.problem.errors import InputError
from tourwright.solver.formats.instances.instance import from_text

TOUR = "problem: tour\npiece: king\n"


@pytest.mark.parametrize(
    ("typed", "proper"),
    [
        ("board: 5x5\nclues: {1:a1, 12 :c3, 4: b1}", "board: 5x5\nclues: {1: a1, 12: c3, 4: b1}"),
        (
            "board: 5x5\nforbidden_moves: [{from:a1,to:a2}]",
            "board: 5x5\nforbidden_moves: [{from: a1, to: a2}]",
        ),
        ("board: {hexagon:3}", "board: {hexagon: 3}"),
        ("board: 3^3\nstart: 0 1 2", "board: 3^3\nstart: [0, 1, 2]"),
        ("board: 5x5\nholes: [0 1, (2 3)]", "board: 5x5\nholes: [[0, 1], [2, 3]]"),
    ],
)
def test_it_means_the_same(typed, proper):
    assert from_text(TOUR + typed) == from_text(TOUR + proper)


def test_a_key_that_has_a_value_keeps_its_colon():
    graph = "{edges: [[a:b, c]], positions: {a:b: [0, 0], c: [1, 0]}}"
    assert list(from_text(f"problem: tour\nboard: {graph}").board.places) == ["a:b", "c"]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("board: 8^4\nstart: 0 0 -1 0", "axis 2 runs from 0 to 7, and cannot be -1"),
        ("board: 8^4\nstart: 0 0 x 0", "'x' is not a whole number"),
        (f"board: 2^14\nstart: {[0] * 13 + [5]}", "axis 13 runs from 0 to 1, and cannot be 5"),
        ("board: 8^3\nstart: here", r"a square such as \[0, 0, 0\], found 'here'"),
        ("board: {hexagon: 3}\nstart: [1]", "the cell has 1 coordinate"),
    ],
)
def test_a_bad_square_names_its_bad_value(typed, words):
    with pytest.raises(InputError, match=words):
        from_text(TOUR + typed)
