"""The page, by typing and clicking in a browser. Every wait is for a state, and none for a time."""

import json
import re
from threading import Event

import psutil
import pytest
from helpers import HOSTILE, king, knight
from page_user import User, expect
from serving import needs_browser

import tourwright

pytestmark = [pytest.mark.slow, needs_browser]
ENDLESS = knight("12x12", visited_neighbours=[1], missing="fewest")


@pytest.fixture
def user(page, server):
    return User(page, server.address)


def hold_polls(page):
    """Keeps a solve from ending on the page until the function that it returns is called."""
    held, released = [], Event()
    page.route(
        "**/api/solves/*", lambda poll: poll.continue_() if released.is_set() else held.append(poll)
    )
    with page.expect_request("**/api/solves/*"):
        page.click("#solve")

    def release():
        released.set()
        for poll in held:
            poll.continue_()

    return release


def test_solving_straight_after_typing_solves_what_was_typed(user):
    user.open(king("7x7")).solve("No such tour exists")
    user.type("rows", "9")
    user.page.click("#solve")
    user.sees("A tour of 63 squares, complete")
    assert user.problem == tourwright.load(king("9x7"))
    assert user.count(".ink .step") == 63


def test_an_answer_goes_with_its_instance_and_the_files_agree(user):
    user.open(knight("5x5")).solve("25 squares")
    user.type("columns", "6")
    user.sees("Not solved yet")
    expect(user.page.locator("#stale")).to_be_visible()
    expect(user.page.locator("#save-answer")).to_be_hidden()
    assert user.count(".ink .leg") == 0
    user.solve("30 squares")
    assert tourwright.check(user.download("Instance"), user.download("JSON"))
    assert user.download("SVG").read_text().startswith("<svg")
    user.click("Undo")
    user.sees("25 squares")
    user.type("rows", "6")
    user.click("Go to it")
    user.sees("30 squares")


def test_the_form_follows_the_text_and_a_click_keeps_it(user):
    typed = "# mine\nproblem: tour\nboard: 5x6\npiece: {leaper: [[1, 2]]}\nname: Five by six\n"
    user.open().page.click("#yaml")
    user.press("Control+a")
    user.page.keyboard.type(typed)
    user.settle()
    shown = [user.field(name).input_value() for name in ("rows", "columns", "piece")]
    assert shown == ["5", "6", "{leaper: [[1, 2]]}"]
    user.mark("Hole", "b2")
    assert user.text == typed + "holes: [b2]\n"
    user.press("Control+z")
    assert user.text == typed
    user.click("Undo")
    assert user.field("rows").input_value() == "8"
    user.click("Redo")
    user.click("Redo")
    assert user.count(".ink .hole") == 1


def test_the_address_holds_the_instance(user):
    user.open().type("rows", "5")
    user.mark("Start", "c3")
    text, link = user.text, user.page.url
    user.page.goto("data:text/html,elsewhere")
    user.page.go_back()
    assert user.text == user.download("Instance").read_text() == text
    user.page.reload()
    assert (user.text, user.count(".square")) == (text, 40)
    user.example("hidato")
    user.page.go_back()
    expect(user.page.locator("#yaml")).to_have_value(text)
    user.page.goto("data:text/html,elsewhere")
    user.page.goto(link)
    assert user.text == text


def test_a_link_of_release_1_1_opens(user):
    home = user.open().page.url.partition("#")[0]
    user.page.goto(f"{home}#yaml=problem%3A+tour%0Aboard%3A+3x4%0Apiece%3A+knight%0A")
    expect(user.page.locator("#yaml")).to_have_value("problem: tour\nboard: 3x4\npiece: knight\n")


def test_typed_ends_stay_when_the_dimension_changes(user):
    user.open().choose("problem", "path")
    user.choose("shape", "cube")
    user.type("start", "a1")
    user.type("end", "h8")
    user.type("dimension", "3")
    user.sees("Start: chess names need two dimensions", "#field-start")
    assert [user.field(name).input_value() for name in ("start", "end")] == ["a1", "h8"]
    user.type("dimension", "2")
    user.press("Enter")
    user.sees("A path of 7 moves, proved the fewest")


def test_clues_outlive_a_smaller_board(user):
    user.open().example("hidato")
    assert user.count(".ink .clue") == 34
    user.field("rows").press("ArrowDown")
    user.sees("Remove the 4 marks that are not on the board", "#strays")
    user.field("rows").press("ArrowUp")
    assert user.count(".ink .clue") == 34
    assert user.problem == tourwright.load("hidato")
    user.field("rows").press("ArrowDown")
    user.page.click("#strays")
    assert len(user.problem.clues) == 30


def test_a_fresh_page_has_no_hidden_rule(user):
    user.open().choose("piece", "knight")
    user.solve("A tour of 64 squares")
    user.click("Undo")
    user.mark("Clue", "a1", "b2", "b1")
    user.solve("A tour of 64 squares")
    assert user.problem.rules == ["clues"]


def test_retyping_a_clue_and_leaving_its_number_out(user):
    user.open().mark("Clue", "a1")
    user.type("step", "7")
    user.square("a1").click()
    assert "clues: {7: a1}" in user.text
    user.type("step", "")
    user.square("b2").click()
    user.sees("Type the clue's number first", "#hint")
    assert "clues: {7: a1}" in user.text
    user.press("Delete")
    assert "clues: {7: a1}" in user.text


def test_typing_clues_on_the_board(user):
    user.open(knight("8x8", clues={1: "a1"})).page.focus("#board")
    for keys, step in (
        (["1", "2"], 12),  # on the way to 12 it must not take clue 1 away
        (["3"], 123),  # the board may grow yet
        (["Backspace", "Backspace", "7"], 17),
        (["ArrowRight", "ArrowLeft", "4"], 4),
        (["Escape", "5"], 5),
    ):
        user.press(*keys)
        assert user.problem == tourwright.load(knight("8x8", clues={1: "a1", step: "a8"}))


@pytest.mark.parametrize("tool", ["Clue", "Hole"])
def test_entering_a_whole_hidato_by_click_and_type(user, tool):
    hidato = tourwright.load("hidato")
    user.open().type("rows", "9")
    user.type("columns", "9")
    user.mark(tool)
    for step, square in sorted(hidato.clues, key=lambda clue: clue[1]):
        user.write(hidato.board.name_of(square), step)
    assert user.problem == hidato
    user.solve("81 squares")
    user.click("Undo")
    assert (user.count(".ink .clue"), user.count(".ink .hole")) == (33, 0)


def test_a_number_in_use_is_a_conflict_and_a_click_overwrites_none(user):
    user.open().example("hidato")
    drawn = user.text
    user.mark("Clue", "d6")
    user.write("i5", 49)
    assert user.problem == tourwright.load("hidato")
    user.write("h5", 4)
    user.sees("step 4 is repeated", "#reason")
    assert (user.count(".ink .conflict"), user.count(".ink .clue")) == (2, 35)
    user.press("5")
    assert set(user.problem.clues) == {*tourwright.load("hidato").clues, (45, (4, 7))}
    user.open(drawn.replace("21", " 4"))
    assert user.count(".ink .conflict") == 2


def test_a_hole_takes_no_mark_away_and_the_answer_comes_back(user):
    user.open().example("zip")
    user.solve("36 squares")
    user.mark("Hole", "d3")
    user.sees("d3 is a hole", "#reason")
    assert user.count(".ink .conflict") == 1
    user.mark("Hole", "d3")
    user.mark("Waypoint", "e5", "e5")
    assert user.problem == tourwright.load("zip")
    user.sees("36 squares")


def test_what_does_not_apply_is_set_aside_with_its_tool(user):
    user.open().example("hidato")
    user.mark("Clue")
    user.choose("problem", "path")
    user.sees("Kept, but not in use now: Clues.", "#aside")
    user.sees("Start: this is needed", "#reason")
    user.choose("problem", "tour")
    assert user.problem == tourwright.load("hidato")
    expect(user.page.get_by_role("radio", name="Clue")).to_be_checked()
    expect(user.page.locator("#aside")).to_be_hidden()


def test_a_size_that_is_half_typed_leaves_no_mark(user):
    text = user.open().text
    for name, value in (("rows", ""), ("columns", ""), ("rows", "8"), ("columns", "8")):
        user.type(name, value)
        user.settle()
    assert user.text == text
    user.choose("shape", "other")
    for value in ("3 4", "8^4"):
        user.type("board", value)
        user.settle()
    user.press("Tab")
    expect(user.field("shape")).to_have_value("cube")
    assert user.text == text.replace("8x8", "8^4")


def test_a_stopped_count_leaves_the_tour(user):
    user.open(knight("12x12")).solve("144 squares")
    found = user.download("JSON").read_text()
    user.click("Count")
    user.sees("Counting")
    user.click("Stop")
    user.sees("Stopped")
    user.sees("A tour of 144 squares", "#reason")
    assert user.count(".ink .step") == 144
    assert user.download("JSON").read_text() == found


def test_a_reload_goes_on_with_a_solve_and_keeps_the_answers(user):
    user.open(knight("5x5")).solve("25 squares")
    user.reload().sees("25 squares")
    user.open(ENDLESS).click("Solve")
    user.sees(" s: ", "#progress")
    user.reload().sees("Solving")
    user.sees(re.compile(r"^([7-9]|\d\d)\.\d s: "), "#progress")  # longer than the server waits
    user.click("Stop")
    user.sees("You stopped the search", "#reason")


def test_a_solve_whose_page_was_left_stops_and_says_so(user, server):
    user.open(ENDLESS).type("time_limit", "300")
    user.click("Solve")
    user.sees(re.compile(r" s: (?!starting)"), "#progress")  # so its process has been started
    solvers = psutil.Process(server.process.pid).children()
    user.page.goto("data:text/html,elsewhere")
    assert solvers and not psutil.wait_procs(solvers, timeout=200)[1]
    user.page.go_back()
    user.sees("stopped when you left the page", "#reason")


def test_every_move_in_100_dimensions_can_be_read(user):
    user.open().example("s-bishop-100d")
    user.solve("3 moves")
    result = json.loads(user.download("JSON").read_text())
    rows = [row.locator("td").all_inner_texts() for row in user.page.locator("#table tr").all()]
    for cells, move, square in zip(rows[2:], result["moves"], result["squares"][1:], strict=True):
        up, down, arrival = ([int(x) for x in re.findall(r"\d+", cell)] for cell in cells[2:])
        assert move == [int(cells[1]) * ((axis in up) - (axis in down)) for axis in range(100)]
        assert arrival == square


def test_the_words_name_the_four_patterns(user):
    user.open({"problem": "path", "board": "8^4", "piece": "s-bishop"})
    user.type("start", "0 0 0 0")
    user.type("end", "1,1,0,0")
    user.solve("1 move, proved the fewest")
    user.click("The four patterns")
    user.solve("3 moves, the fewest among the allowed patterns of lengths ([4, 2, 1], ")


def test_focus_stays_when_a_solve_ends(user):
    user.open(knight("5x5"))
    release = hold_polls(user.page)
    user.type("time_limit", "1")
    release()
    user.sees("25 squares")
    user.page.keyboard.type("20")
    assert user.field("time_limit").input_value() == "120"


def test_an_answer_that_comes_after_an_edit_is_not_shown(user):
    user.open(knight("5x5"))
    release = hold_polls(user.page)
    user.sees("Solving")
    user.type("rows", "6")
    user.sees("Not solved yet")
    release()
    expect(user.page.locator("#stale")).to_be_visible()
    assert (user.count(".ink .leg"), user.count(".square")) == (0, 30)


def test_stopping_and_solving_something_else_instead(user):
    user.open(ENDLESS).click("Solve")
    user.sees("at most", "#progress")
    user.click("Stop")
    user.sees(re.compile(r"Stopped: best so far \d+ squares"))
    user.sees("You stopped the search", "#reason")
    user.click("Solve")
    user.example("hidato")
    user.solve("81 squares")


def test_the_form_takes_a_range_of_missing_squares(user):
    user.open(knight("3x3"))
    user.type("missing", "0..1")
    user.solve("8 squares")


def test_a_fault_is_beside_its_field_and_costs_no_answer(user):
    user.open(knight("5x5")).solve("25 squares")
    user.type("missing", "many")
    user.sees("Missing squares: expected a whole number, a range such as 2..5", "#field-missing")
    expect(user.field("missing")).to_have_attribute("aria-invalid", "true")
    user.click("Solve")
    user.sees("Missing squares", "#warning")
    user.click("Undo")
    user.sees("25 squares")
    user.page.fill("#yaml", "problem: tour\nboard: [5\n")
    user.sees("not valid YAML", "#field-yaml")
    expect(user.field("rows")).to_be_disabled()


def test_a_keystroke_that_changes_nothing_stays_in_its_field(user):
    user.open(knight("5x5", holes=["a1"])).page.get_by_text("Marks as text").click()
    user.field("holes").press("End")
    for key in ", b2":
        user.press(key)
    assert (user.field("holes").input_value(), user.count(".ink .hole")) == ("a1, b2", 2)
    user.press("Control+z")
    assert user.field("holes").input_value() == "a1"


def test_the_form_keeps_keys_that_it_does_not_know(user):
    user.open("problem: tour\nboard: 5x5\npiece: king\nmine: [1, 2]\n").type("rows", "6")
    assert user.text == "problem: tour\nboard: 6x5\npiece: king\nmine: [1, 2]\n"
    user.sees("Line 4: unknown key 'mine'", "#field-yaml")


def test_conflicting_clues_are_lit(user):
    user.open(king("5x5", parity=None, clues={1: "a1", 2: "e5", 9: "c3"})).solve("No such tour")
    lit = [box.bounding_box() for box in user.page.locator(".ink .conflict").all()]
    corners = [user.square(name).bounding_box() for name in ("e5", "a1")]
    for box, corner in zip(lit, corners, strict=True):
        assert (box["x"], box["y"]) == pytest.approx((corner["x"], corner["y"]), abs=5)


def test_every_rule_can_be_set_by_hand(user):
    user.open(king("4x4", parity=None)).type("missing", "fewest")
    for tool, *squares in (
        ("Hole", "a4", "d4", "d4"),
        ("Start", "b1", "a1"),
        ("End", "d1"),
        ("Waypoint", "c3", "b3"),
        ("Require", "a1", "b2"),
        ("Forbid", "c1", "d1"),
    ):
        user.mark(tool, *squares)
    user.field("directed").check()
    user.mark("Forbid", "b2", "b3")
    rules = {"holes": ["a4"], "start": "a1", "end": "d1", "waypoints": ["c3", "b3"]}
    rules |= {"required_moves": [["a1", "b2"]], "missing": "fewest", "parity": None}
    rules |= {"forbidden_moves": [["c1", "d1"], {"from": "b2", "to": "b3"}]}
    user.solve("15 squares")
    assert user.problem == tourwright.load(king("4x4", **rules))
    user.page.get_by_text("More rules").click()
    user.type("visited_neighbours", "1 3")
    user.field("closed").check()
    user.field("uncrossed").check()
    user.choose("symmetry", "half-turn")
    user.choose("parity", "odd")
    user.choose("rapidly_filling", "false")
    rules |= {"visited_neighbours": [1, 3], "closed": True, "uncrossed": True, "parity": "odd"}
    rules |= {"symmetry": "half-turn", "rapidly_filling": False}
    assert user.problem == tourwright.load(king("4x4", **rules))


def test_the_replay_numbers_steps_as_the_board_does(user):
    user.open(knight("6x6", closed=True, start="a1")).solve("36 squares")
    user.sees("Back to step 1: a1", ".figures")
    user.click("Back")
    neighbours = user.count(".ink .neighbour")
    user.sees(re.compile(rf"Step 36 of 36: (b3|c2), dN = {neighbours}$"), ".figures")
    assert neighbours == 6
    user.press("Home", "ArrowRight")
    user.sees("Step 2 of 36", ".figures")
    assert user.page.locator(".ink .step").all_text_contents() == ["1", "2"]
    user.example("odd-king-7x9")
    user.solve("63 squares")
    for words in ("dN is", "dF is", "T is", "T = -10"):
        user.sees(words, "#replay")


def test_the_board_is_one_tab_stop_with_arrow_keys(user):
    user.open(knight("5x5")).mark("Start")
    user.page.focus("#clear")
    user.press("Tab", "ArrowUp", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Space")
    assert user.problem.start == (2, 2)
    user.press("Enter")
    user.sees("25 squares")
    expect(user.square("c3")).to_have_attribute("aria-label", "c3, step 1, start")
    user.press("Tab")
    expect(user.page.get_by_role("button", name="Play", exact=True)).to_be_focused()


def test_on_a_phone_the_answer_comes_into_view_and_layers_stack(user):
    user.page.set_viewport_size({"width": 375, "height": 667})
    user.open().example("knight-4x4x4")
    user.field("time_limit").click()
    expect(user.page.locator("#headline")).not_to_be_in_viewport()
    user.press("Enter")
    user.sees("64 squares")
    expect(user.page.locator("#headline")).to_be_in_viewport()
    expect(user.page.locator("#stubs")).to_be_visible()
    layers = [layer.bounding_box() for layer in user.page.locator(".layer").all()]
    assert len({box["x"] for box in layers}) == 1 and len({box["y"] for box in layers}) == 4
    assert user.page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_move_straight_through_the_layers_is_marked_at_both_ends(user):
    user.open({"problem": "tour", "board": [2, 1, 1], "piece": "wazir"}).solve("2 squares")
    expect(user.page.locator("#board .leg.ring")).to_have_count(2)


def test_a_failed_poll_is_retried_and_a_dead_download_says_so(user):
    user.page.route("**/api/solves/*", lambda route: route.abort(), times=2)
    user.open(knight("5x5")).solve("25 squares")
    user.page.route("**/result.*", lambda route: route.abort(), times=1)
    user.click("PNG")
    user.sees("The download failed: The server does not answer", "#warning")
    assert user.download("PNG").read_bytes().startswith(b"\x89PNG")


def test_a_server_that_falls_silent_during_a_solve(user):
    user.page.route("**/api/solves/*", lambda route: route.abort())
    user.open(knight("5x5")).click("Solve")
    user.sees("The server does not answer", "#warning")
    user.sees("Not solved yet")
    expect(user.page.locator("#stop")).to_be_disabled()


def test_a_broken_address_can_be_mended(user):
    for text in ("[1, 2]", "problem: constructor\nboard: 5x5\n", "problem: tour\nboard: 5x"):
        user.open(text).sees("The instance needs mending")
    user.type("columns", "5")
    user.choose("piece", "knight")
    user.solve("25 squares")


def test_text_that_the_server_missed_is_kept(user):
    user.open().page.route("**/api/instance", lambda route: route.abort())
    user.page.fill("#yaml", typed := json.dumps(knight("5x5")))
    user.sees("The server does not answer", "#field-yaml")
    user.page.unroute("**/api/instance")
    user.solve("25 squares")
    assert user.text == typed


def test_counting(user):
    user.open(knight("5x5", start="a1")).click("Count")
    user.sees("Exactly 304 directed tours")
    user.type("limit", "2")
    user.press("Enter")
    user.sees("At least 2 directed tours")
    first = user.download("JSON")
    user.page.check("#second")
    user.press("Enter")
    expect(user.page.locator("#stop")).to_be_disabled()
    second = user.download("JSON")
    assert tourwright.check(user.problem, second)
    assert json.loads(first.read_text())["squares"] != json.loads(second.read_text())["squares"]
    user.choose("kind", "undirected")
    user.click("Count")
    user.sees("revers", "#warning")
    user.sees("At least 2")


def test_the_fewest_and_the_most_turns(user):
    user.open("problem: tour\nboard: 3x3\npiece: wazir\nmaximize: turns\n")
    assert user.field("minimise").input_value() == "maximise turns"
    user.choose("minimise", "minimise turns")
    assert user.text == "problem: tour\nboard: 3x3\npiece: wazir\nminimise: turns\n"
    user.solve("with 4 turns, proved the fewest")
    user.choose("minimise", "maximise crossings")
    user.choose("wrap", "true")
    user.sees("Best tour: crossings need an unwrapped", "#field-minimise")


def test_making_puzzles(user):
    keys = "problem: tour\nboard: 5x5\npiece: king\nholes: [a1]\nname: Mine\n"
    blank = user.open(f"# for Monday\n{keys}# set aside: moves: 3\n").text
    user.choose("difficulty", "easy")
    user.click("Make a puzzle")
    user.sees("A puzzle with exactly one tour. Difficulty: easy")
    first = user.text
    assert first.startswith("# for Monday\n") and first.endswith("\n# set aside: moves: 3\n")
    assert user.problem.name == "Mine"
    assert tourwright.count(user.problem).facts["count"] == 1
    assert (user.count(".ink .clue"), user.count(".ink .leg")) == (len(user.problem.clues), 0)
    assert user.download("Sheet, SVG").read_text().startswith("<svg")
    user.click("Make a puzzle")
    expect(user.page.locator("#yaml")).not_to_have_value(first)
    user.solve("24 squares")
    user.click("Undo")
    user.click("Undo")
    assert user.text == blank


def test_graphs_distances_and_users_text(user):
    user.open().example("petersen")
    user.solve("9 vertices, 1 missing")
    expect(user.page.locator("svg", has_text="optimal:")).to_have_count(0)
    user.open({"problem": "distances", "board": "4x4", "piece": "knight", "start": "a1"})
    user.solve("The farthest square is 5 moves away")
    expect(user.square("a4")).to_have_attribute("aria-label", "a4, step 5")
    user.open({"problem": "tour", "board": {"edges": [["a #2", "#1"]]}}).type("start", "#1")
    user.type("end", "a #2")
    user.solve("2 vertices")
    user.sees("from #1, to a #2", "#title")
    user.open({"problem": "tour", "board": {"edges": [[HOSTILE, 1]]}}).solve("2 vertices")
    user.sees("<img src=x", "#listing")
    user.page.get_by_text("Marks as text").click()
    user.field("name").fill(HOSTILE)
    user.sees(HOSTILE, "#title")
    user.field("start").fill(HOSTILE[8:])
    user.sees("<img", "#fault")
    assert user.count("img") == 0


def test_a_new_solve_takes_the_old_headline_away(user):
    user.open(knight("5x5")).solve("25 squares")
    release = hold_polls(user.page)
    user.sees("Solving")
    release()
    user.sees("25 squares")


def test_the_replay_has_the_keys_after_solve(user):
    for instance in (knight("5x5"), {"problem": "tour", "board": {"edges": [[1, 2], [2, 3]]}}):
        user.open(instance).solve("complete")
        user.press("Home", "ArrowRight")
        user.sees("Step 2 of", ".figures")


def test_downloads_look_as_they_are_asked_to(user, tmp_path):
    user.open(knight("5x5", clues={1: "a1"})).solve("25 squares")
    user.choose("style", "lines")
    user.choose("paper", "letter")
    user.field("bare").check()
    result = tourwright.read_result(user.problem, user.download("JSON"))
    for button, subject in (("SVG", result), ("Sheet, SVG", user.problem)):
        tourwright.draw(subject, tmp_path / "own.svg", style="lines", bare=True, paper="letter")
        assert user.download(button).read_text() == (tmp_path / "own.svg").read_text()
    assert "mountReplay" in user.download("Replay").read_text()
