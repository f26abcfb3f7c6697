"""The form takes what people type, offers only what the board has, and speaks of the board."""

import itertools
import re

import pytest
from helpers import knight
from page_user import User, expect
from serving import needs_browser

import tourwright
from tourwright.solver.web.editing import edited
from tourwright.solver.web.instance_view import instance_view

pytestmark = [pytest.mark.slow, needs_browser]
KING = {"problem": "tour", "board": "5x5", "piece": "king"}
BISHOP = {"problem": "path", "board": "8^4", "piece": "s-bishop", "start": [0] * 4, "end": [1] * 4}
GRAPH = {"problem": "tour", "board": {"edges": [[1, 2], [2, 3], [3, 1]]}}


@pytest.fixture
def user(page, server):
    return User(page, server.address)


@pytest.mark.parametrize(
    ("instance", "key", "value", "typings"),
    [
        (KING, "clues", {1: "a1", 12: "c3"}, ["1:a1, 12:c3", "{1: a1, 12: c3}", "1:[4,0],12:c3"]),
        (KING, "holes", ["a1", "c3"], ["a1 c3", "[a1, c3]", "[4, 0], [2, 2]", "[[4, 0], c3]"]),
        (KING, "holes", ["a1"], ["[4, 0]", "[[4, 0]]", "[a1]"]),
        (KING, "required_moves", [["a1", "b2"]], ["[a1, b2]", "[[a1, b2]]", "[[4, 0], [3, 1]]"]),
        (
            KING,
            "forbidden_moves",
            [{"from": "a1", "to": "a2"}],
            ["{from:a1, to:a2}", "[{from: a1, to: a2}]"],
        ),
        (GRAPH, "required_moves", [[1, 2]], ["[1, 2]", "[[1, 2]]"]),
        (BISHOP, "lengths", [[4, 2, 1]], ["4 2 1", "[4, 2, 1]", "[[4, 2, 1]]"]),
        (
            BISHOP,
            "lengths",
            [[4, 2, 1], [1, 2, 4]],
            ["[[4, 2, 1], [1, 2, 4]]", "[4,2,1], [1,2,4]", "4 2 1; 1 2 4"],
        ),
    ],
)
def test_a_field_takes_a_list_with_or_without_its_brackets(user, instance, key, value, typings):
    user.open(instance).page.get_by_text("Marks as text").click()
    for typed in typings:
        user.field(key).fill(typed)
        assert user.problem == tourwright.load(instance | {key: value}), typed


def test_a_bad_value_is_named(user):
    user.open(BISHOP)
    for name, typed, words in (
        ("start", "0 0 -1 0", "[0, 0, -1, 0] is off"),
        ("start", "0 0 1.5 0", "'1.5' is not a whole number"),
        ("start", "0 0 0 0", ""),
        ("lengths", "4 two 1", "'two' is not a whole number"),
    ):
        user.field(name).fill(typed)
        user.settle().sees(words, "#reason")


def test_a_mistake_in_a_drawing_has_its_line(user):
    for row, words in ((". .", "the drawing is ragged: row 2"), (". ? .", "'?' is not a square")):
        user.open(f"problem: tour\npiece: king\nboard: |\n  . . .\n  {row}\n  . . .\n")
        user.sees(f"Line 5: {words}", "#field-yaml")


def test_a_bad_setting_holds_up_only_its_own_task(user):
    user.open(knight("5x5", start="a1")).type("limit", "0")
    user.type("links", "-1")
    user.solve("25 squares")
    user.click("Count")
    expect(user.field("limit")).to_be_focused()
    user.choose("problem", "distances")
    user.solve("The farthest square")


@pytest.mark.parametrize("sides", [[2, 2], [2, 2, 2], [2, 2, 1, 2]])
def test_random_ends_are_two_squares_that_are_no_holes(user, sides):
    squares = [list(square) for square in itertools.product(*map(range, sides))]
    user.open({"problem": "path", "board": sides, "piece": "king", "holes": squares[2:]})
    for _ in range(4):
        user.click("Random ends")
        assert sorted(map(list, (user.problem.start, user.problem.end))) == squares[:2]


@pytest.mark.parametrize("board", ["4^3", [9], "5x5", {"hexagon": 3}])
def test_no_menu_offers_what_the_board_refuses(user, board):
    text = user.open(KING | {"board": board}).text
    user.page.eval_on_selector_all("details", "all => all.forEach((each) => (each.open = true))")
    for name in ("wrap", "piece", "minimise", "symmetry"):
        options = user.page.locator(f".field:not([hidden]) [name={name}] option:enabled")
        for value in options.evaluate_all("all => all.map((option) => option.value)"):
            if value not in ("", "minimise", "maximise"):
                changed = edited(text, {"aim" if name == "minimise" else name: value})
                assert "fault" not in instance_view(changed), value
    assert user.field("uncrossed").is_visible() == (board not in ("4^3", [9]))


@pytest.mark.parametrize("tool", ["Hole", "Clue", "Waypoint", "Start"])
def test_a_double_click_does_what_a_click_does(user, tool):
    user.open(KING).mark(tool, "b2")
    clicked = user.text
    user.click("Undo")
    user.square("b2").dblclick()
    assert user.text == clicked


def test_a_double_click_that_slips_to_the_next_square_writes_one_number(user):
    user.open(KING).mark("Clue")
    for clicks, name in enumerate(["b2", "c2"], 1):
        user.square(name).dispatch_event("click", {"detail": clicks})
    assert "clues: {1: b2}" in user.text


@pytest.mark.parametrize(
    ("instance", "noun"), [(KING | {"board": {"hexagon": 3}}, "cells"), (GRAPH, "vertices")]
)
def test_the_page_calls_squares_what_the_board_does(user, instance, noun):
    user.open(instance).sees(f"Missing {noun}", "#form")
    texts = user.page.locator(".field:not(#field-constraints), #hint:visible").all_text_contents()
    assert not re.search(r"\bsquares?\b", " ".join(texts))
    user.open(KING).sees("Missing squares", "#form")
