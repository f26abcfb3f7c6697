"""Playing a puzzle on the page."""

import json
import re

import pytest
from helpers import knight, solve_here
from page_user import User, expect
from serving import needs_browser

import tourwright
from tourwright.solver.web.instance_view import instance_view

# Its one tour: a3 b3 c3 c2 b2 a2 a1 b1 c1.
SMALL = {"problem": "tour", "board": "3x3", "piece": "wazir", "clues": {1: "a3", 4: "c2", 9: "c1"}}


@pytest.fixture
def user(page, server):
    return User(page, server.address)


def in_browser(test):
    return pytest.mark.slow(needs_browser(test))


def click(user, *names):
    for name in names:
        user.square(name).click()


def written(user):
    labels = user.settle().page.eval_on_selector_all(".square", "all => all.map(x => x.ariaLabel)")
    return {m[1]: int(m[2]) for label in labels if (m := re.match(r"(\w+), step (\d+)", label))}


def test_only_a_tour_of_one_length_on_a_board_to_click_can_be_played():
    assert instance_view(json.dumps(SMALL))["puzzle"]["length"] == 9
    path = {"problem": "path", "board": "3x3", "piece": "king", "start": "a1", "end": "c3"}
    graph = {"problem": "tour", "board": {"edges": [[1, 2]]}}
    for other in (path, graph, knight("5x5", missing="any"), knight("60x60")):
        assert instance_view(json.dumps(other))["puzzle"] is None


@pytest.mark.parametrize("numbers", [3, [{"2": [7, 7]}], [{"0": [0, 0]}], [{"two": [0, 1]}], [[1]]])
def test_numbers_that_are_not_on_the_board_are_refused(server, numbers):
    body = {"yaml": json.dumps(SMALL), "task": "hint", "written": numbers}
    assert server.ask("POST", "/api/solves", body)[0] == 400


@pytest.mark.slow
def test_many_hints_push_no_answer_out(server):
    server.outcome(answer := server.start(json.dumps(SMALL)))
    for step in range(10, 32):  # each past the last, which takes no search
        hint = server.start(json.dumps(SMALL), task="hint", written=[{step: [0, 1]}])
        assert server.outcome(hint)["wrong"] == [[0, 1]]
    assert server.ask("GET", f"{answer}/result.json")[0] == 200


@in_browser
def test_a_puzzle_is_played_by_clicks_alone(user):
    text = user.open(SMALL).text
    user.solve("9 squares")
    user.click("Play it")
    user.sees("3 of 9 filled in")
    assert written(user) == {}  # the answer is hidden
    expect(user.page.locator("#tools")).to_be_hidden()
    click(user, "c1", "b1", "a1")  # downwards from 9
    assert written(user) == {"b1": 8, "a1": 7}
    user.click("Check")
    user.sees("Right so far")
    click(user, "a3", "b2", "b2", "b3", "c3", "c2", "b2", "a2")  # a slip, erased by a second click
    user.sees("Solved")
    user.click("Edit it")
    user.sees("9 squares")
    assert user.text == text


@in_browser
def test_a_puzzle_is_played_by_keys_alone(user):
    user.open(SMALL).click("Play it")
    user.press("7", "ArrowRight", "2", "ArrowDown", "1", "2", "Backspace")  # a clue is not changed
    assert (written(user), user.count(".ink .conflict")) == ({"b3": 2, "b2": 1}, 2)
    user.press("Control+z")
    assert written(user) == {"b3": 2}
    user.press("3", "Enter")
    user.sees("3 on b2 is wrong", "#reason")
    assert user.count(".ink .conflict") == 1
    user.press("Delete", "h")
    user.sees("Hint")
    assert len(written(user)) == 2 and user.count(".ink .conflict") == 0


@in_browser
def test_the_numbers_outlive_a_reload_and_an_edit_but_are_not_another_puzzles(user):
    user.open(SMALL).click("Play it")
    click(user, "b3")
    assert written(user.reload()) == {"b3": 2}
    user.click("Start again")
    assert written(user) == {}
    user.click("Undo")
    user.click("Edit it")
    user.type("time_limit", "0")
    user.click("Play it")
    user.click("Check")
    user.sees("Right so far")
    link = user.page.url
    user.example("zip")
    user.click("Play it")
    assert written(user) == {}
    user.page.goto(f"{link}_5.0.0_6.9.9_x_7.0.1_0.1.1_8.1")  # on a clue, off the board, no numbers
    user.sees("4 of 9 filled in")
    assert written(user) == {"b3": 2}


@pytest.mark.parametrize(
    "instance",
    [
        {"board": {"hexagon": 2}, "clues": {1: "b2", 2: "b3", 3: "c3"}},
        {"board": "2x3", "closed": True},
        {"board": "2x3", "start": "a1", "waypoints": ["b2", "b1"], "end": "c2"},
        {"board": "2x2x2", "clues": {1: [0, 0, 0]}},
    ],
    ids=["hexagons", "loop", "waypoints", "layers"],
)
@in_browser
def test_hints_alone_solve_a_puzzle(user, instance):
    instance = {"problem": "tour", "piece": "wazir", **instance}
    user.open(instance).click("Play it")
    given = user.count(".ink .clue")
    for count in range(1, len(solve_here(instance).squares) - given + 1):
        user.click("Hint")
        expect(user.page.locator(".ink .step")).to_have_count(count)
    user.sees("Solved")
    assert tourwright.load(instance) == user.problem


@in_browser
def test_a_hint_for_an_earlier_grid_is_dropped(user):
    user.open(SMALL).click("Play it")
    held = []
    user.page.route("**/api/solves/*", lambda poll: held.append(poll), times=1)
    with user.page.expect_request("**/api/solves/*"):
        user.click("Hint")
    user.sees("Looking for a hint")
    click(user, "a2")
    held[0].continue_()
    user.sees("4 of 9 filled in")
    assert written(user) == {"a2": 2}
