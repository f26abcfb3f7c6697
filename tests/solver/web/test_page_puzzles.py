"""Setting puzzles on the page."""

import pytest
from helpers import knight
from page_user import User, expect
from serving import needs_browser

import tourwright
from tourwright.solver.formats.instances.instance import from_text
from tourwright.solver.web.added_marks import puzzle_text, without_added_marks
from tourwright.solver.web.editing import edited
from tourwright.solver.web.instance_view import instance_view

LOOP = {"closed": True, "required_moves": [["a1", "a2"]]}
BLANK = "# mine\nproblem: tour\nboard: 4x4\npiece: king\nclues: {1: [3, 0]}\n"


@pytest.fixture
def user(page, server):
    return User(page, server.address)


def in_browser(test):
    return pytest.mark.slow(needs_browser(test))


@pytest.mark.parametrize(
    ("blank", "added"),
    [
        (BLANK, {"clues": "{1: a1, 7: c3}", "required_moves": "[[a1, b2]]"}),
        (BLANK, {"waypoints": "[b2, c3]", "end": "d4", "forbidden_moves": "[[a1, a2]]"}),
        ("problem: tour\nboard: {hexagon: 3}\npiece: wazir\nholes: [c3]\n", {"clues": "{2: c1}"}),
        ("problem: tour\nboard: 2x2x2\npiece: wazir\n", {"clues": "{2: [0, 1, 1]}"}),
        ("problem: tour\nboard: {edges: [['a #', b], [b, 3]]}\n", {"clues": "{1: 'a #'}"}),
    ],
)
def test_what_a_puzzle_added_is_taken_away_after_another_edit(blank, added):
    text = puzzle_text(blank, from_text(blank), from_text(edited(blank, added)), 7)
    retitled = edited(text, {"name": "New"})
    assert from_text(without_added_marks(retitled)) == from_text(edited(blank, {"name": "New"}))
    assert instance_view(retitled)["puzzle_seed"] == 7
    assert "added" not in without_added_marks(retitled)


def test_a_clue_that_is_written_later_is_the_setters_own():
    puzzle = from_text(edited(BLANK, {"clues": "{1: a1, 7: c3, 9: d1}"}))
    text = edited(puzzle_text(BLANK, from_text(BLANK), puzzle, 0), {"clues": "{7: c3, 9: d2}"})
    assert from_text(without_added_marks(text)).clues == ((9, (2, 3)),)
    words = "A new puzzle keeps your 1 clue, and replaces the last one's 1 clue."
    assert instance_view(text)["next_puzzle"] == words


@pytest.mark.parametrize("note", ["{", "[1]", "{clues: 3, board: 4x4}", "{clues: [{1: [}"])
def test_a_damaged_note_takes_nothing_away(note):
    text = f"{BLANK}# added with seed 1: {note}\n"
    assert from_text(without_added_marks(text)) == from_text(BLANK)
    assert instance_view(text)["next_puzzle"] == "A new puzzle keeps your 1 clue."


def made(user):
    before = user.text
    user.click("Make a puzzle")
    expect(user.page.locator("#yaml")).not_to_have_value(before)
    user.sees("A puzzle with exactly one tour")
    return user.problem.clues


@in_browser
def test_each_puzzle_is_new_and_is_made_from_the_setters_own_clues(user):
    user.open(BLANK).sees("keeps your 1 clue", "#next-puzzle")
    user.choose("difficulty", "easy")
    puzzles = [made(user), made(user.reload())]
    user.page.get_by_text("Marks as text").click()
    user.field("name").fill("Monday")
    puzzles.append(made(user))
    assert user.problem.name == "Monday"
    user.click("Undo")
    puzzles.append(made(user))
    blank = from_text(BLANK)
    wanted = [tourwright.generate(blank, difficulty="easy", seed=seed) for seed in range(4)]
    assert puzzles == [puzzle.problem.clues for puzzle in wanted]
    user.page.evaluate("sessionStorage.clear()")  # as in another tab
    expect(user.reload().field("seed")).to_have_value("4")
    user.choose("difficulty", "easy")
    user.type("seed", "0")
    assert made(user) == puzzles[0]


@in_browser
def test_a_finished_puzzle_is_not_passed_off_as_new(user):
    user.open(knight("3x3", holes=["b2"], clues={1: "a1", 2: "b3"}))
    user.choose("difficulty", "minimal")
    user.click("Make a puzzle")
    user.sees("No new puzzle")


@in_browser
def test_a_zip_and_a_grand_tour_are_made_afresh_from_the_blank(user):
    blank = {"problem": "tour", "board": "4x4", "piece": "wazir"}
    user.open(blank).choose("pattern", "half-turn")
    user.choose("givens", "waypoints,walls")
    made(user)
    options = {"givens": "waypoints,walls", "pattern": "half-turn", "difficulty": "medium"}
    assert user.problem == tourwright.generate(blank, **options).problem
    user.field("closed").check()
    user.choose("givens", "moves")
    user.choose("difficulty", "easy")
    made(user)
    user.sees("either way round")
    assert user.problem.rules == tourwright.load(blank | LOOP).rules


@in_browser
def test_symmetric_clues_with_both_ends(user):
    user.open({"problem": "tour", "board": "4x5", "piece": "king"})
    offered = user.page.locator("[name=pattern] option:enabled").all_text_contents()
    assert offered == ["none", "half-turn", "mirror", "two mirrors"]
    user.choose("pattern", "mirror")
    user.field("ends").check()
    clues = dict(made(user))
    assert {1, 20} <= clues.keys()
    assert {(row, 4 - column) for row, column in clues.values()} == set(clues.values())
    user.mark("Hole", "a1")
    user.click("Make a puzzle")
    user.sees("The pattern mirror does not fit", "#warning")
