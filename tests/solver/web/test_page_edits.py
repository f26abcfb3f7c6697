"""Random edits in a browser: each changes only what was edited, and the way back undoes it.

An edit is a generator. It goes there, checks what changed and yields; then it goes back, by the
same controls and never by Undo. One that the page does not offer just now yields nothing.
"""

import random

import pytest
from page_user import User
from serving import needs_browser

import tourwright
from tourwright.solver.formats.instances.instance import from_text
from tourwright.solver.web.document import Document, one_line
from tourwright.solver.web.instance_view import instance_view
from tourwright.solver.web.shapes import SHAPES

pytestmark = needs_browser

EXAMPLES = ["hidato", "zip", "s-bishop-4d", "bishop-maze", "petersen", "grand-tour"]
EXAMPLES += ["knight-4x4x4", "bounce-10x15", "knight-torus", "knight-fewest-turns", "coil"]
OWN = """problem: tour
board: 5x7  # mine
piece: {leaper: [[1, 2]]}
holes: [c3]
start: a1
clues: {4: b2, 12: a5}
forbidden_moves: [{from: a1, to: b3}]
"""
HEXAGONS = """problem: tour
grid: hex
piece: wazir
board: |2
    1 . .
   . . . .
  . . # . .
   . . . 9
    . . .
"""
STRIP = "problem: tour\nboard: 4x7\nwrap: [false, twisted]\npiece: knight\n"
STARTS = [OWN, *(tourwright.examples()[name].read_text(encoding="utf-8") for name in EXAMPLES)]
STARTS += [HEXAGONS, STRIP]
NOT_FOR_GRAPHS = {"piece", "wrap", "holes", "lengths", "symmetry", "uncrossed", "rapidly_filling"}
NOT_FOR_GRAPHS |= {"minimise", "maximise"}  # of turns or crossings
TYPED = {
    **dict.fromkeys(("rows", "columns", "side"), ("3", "8", "12", "")),
    "dimension": ("2", "3", "4"),
    "missing": ("1", "2..5", "any", "fewest", "many", ""),
    "constraints": ("visited(a1)", "length > 2\nsquares[1: 3] # it's", "stpe[", ""),
    "moves": ("3", ""),
    "end": ("b2", "1 1", ""),
    "lengths": ("[1, 2]", ""),
}


def facts(user):
    """What the text states, even if it is faulty: each key's value, or each item of its set."""
    stated = set()
    for key, node in Document(user.text).entries.items():
        if key == "clues":
            stated |= {(key, f"{step.text}: {one_line(at)}") for step, at in node.pairs}
        elif key == "holes":
            stated |= {(key, one_line(hole)) for hole in node.items}
        elif key in ("required_moves", "forbidden_moves"):
            for move in node.items:
                ends = sorted(map(one_line, move.items))
                stated.add((key, str(ends) if move.kind == "list" else one_line(move)))
        elif key != "grid" or instance_view(user.text)["size"]["shape"] == "rhombus":
            stated.add((key, one_line(node)))
    return stated


def keys(stated):
    return {key for key, _ in stated}


def offered(user, names):
    shown = user.page.eval_on_selector_all(
        "#form [name]", "all => all.filter(one => one.checkVisibility()).map(one => one.name)"
    )
    return [name for name in names if name in shown]


def choose_another(user, pick, name):
    old = user.field(name).input_value()
    values = user.field(name).evaluate(
        "menu => [...menu.options].filter(one => !one.disabled).map(one => one.value)"
    )
    user.choose(name, pick.choice([value for value in values if value != old]))
    return old


def find(user, pick, before):
    old = choose_another(user, pick, "problem")
    after = facts(user)
    assert keys(before - after) & keys(after - before) == {"problem"}
    assert keys(before ^ after).isdisjoint({"board", "start"})
    yield
    user.choose("problem", old)


def shape(user, pick, before):
    old = instance_view(user.text)["size"]["shape"]
    user.choose("shape", pick.choice(sorted(set(SHAPES) - {old})))
    after = facts(user)
    has_graph = any("edges" in dict(stated)["board"] for stated in (before, after))
    assert keys(before ^ after) <= {"board", "grid", *(NOT_FOR_GRAPHS if has_graph else ["wrap"])}
    yield
    user.choose("shape", old)


def menu(user, pick, before):
    if names := offered(user, ["piece", "wrap", "parity", "minimise", "direction"]):
        old = choose_another(user, pick, name := pick.choice(names))
        assert keys(before ^ facts(user)) <= {name, name.replace("mini", "maxi")}
        yield
        user.choose(name, old)


def field(user, pick, before):
    if names := offered(user, TYPED):
        old = user.field(name := pick.choice(names)).input_value()
        user.type(name, pick.choice(TYPED[name]))
        is_size = name in ("rows", "columns", "side", "dimension")
        assert keys(before ^ facts(user)) <= {"board" if is_size else name}
        yield
        user.type(name, old)


def marked_or_not(user, pick, tool):
    """The name of a square, and its marks. Half of the time it has some."""
    view = instance_view(user.text)
    if not view.get("is_clickable") or not user.page.get_by_role("radio", name=tool).count():
        return None, []
    marks = [(key, mark) for key in view["marks"] for mark in view["marks"][key]]
    marked = [square for _, mark in marks for square in mark["squares"]]
    anywhere = tuple(pick.randrange(side) for side in view["sides"])
    if len(anywhere) == 2 and anywhere[1] not in (row := view["geometry"]["rows"][anywhere[0]]):
        anywhere = (anywhere[0], row[0])
    square = pick.choice(marked) if marked and pick.random() < 0.5 else anywhere
    name = user.page.get_attribute("#square-" + "-".join(map(str, square)), "data-name")
    return name, [(key, mark) for key, mark in marks if square in mark["squares"]]


def hole(user, pick, before):
    name, _ = marked_or_not(user, pick, "Hole")
    if name:
        user.mark("Hole", name)
        assert [key for key, _ in before ^ facts(user)] == ["holes"]
        yield
        user.mark("Hole", name)


def waypoint(user, pick, before):
    name, marks = marked_or_not(user, pick, "Waypoint")
    if name:
        user.mark("Waypoint", name)
        assert keys(before ^ facts(user)) == {"waypoints"}
        if "waypoints" in keys(marks):  # it has its place again only if it goes straight back
            user.mark("Waypoint", name)
            yield
        else:
            yield
            user.mark("Waypoint", name)


def move(user, pick, before):
    tool = pick.choice(["Require", "Forbid"])
    names = [marked_or_not(user, pick, tool)[0] for _ in range(2)]
    is_directed = pick.random() < 0.5

    def click():
        user.mark(tool)
        user.field("directed").set_checked(is_directed)
        user.mark(tool, *names)

    if names[0] != names[1]:
        click()
        assert len(before ^ facts(user)) == 1
        yield
        click()


def clue(user, pick, before):
    name, marks = marked_or_not(user, pick, "Clue")
    if name and "holes" not in keys(marks):
        old = [mark for key, mark in marks if key == "clues"]
        step = pick.choice([1, 4, 12, 45, 49, 120])
        user.mark("Clue" if old else pick.choice(["Clue", "Hole"]))
        user.write(name, step)
        others = before - {("clues", mark["text"]) for mark in old}
        assert facts(user) == others | {("clues", f"{step}: {name}")}
        yield
        user.mark("Clue")
        user.write(name, old[0]["step"] if old else "")
        user.press(*([] if old else ["Backspace"]))


EDITS = [find, shape, menu, field, hole, waypoint, move, clue]


def wander(user, pick, edits):
    """Makes so many edits, and goes back over each of them, sooner or later."""
    ways_back, entered, unused = [], facts(user), []

    def go_back():
        edit, before = ways_back.pop()
        print("back from", edit.__name__)
        next(edit, None)
        assert facts(user) == before

    while edits:
        if pick.random() < 0.1 and not any(edit.__name__ == "menu" for edit, _ in ways_back):
            user.reload()  # only a menu's extra choices are not in the text
        before = facts(user)
        unused = unused or pick.sample(EDITS, len(EDITS))  # so that a short run has each kind
        edit = unused.pop()(user, pick, before)
        if next(edit, "not offered") is None:
            print(edit.__name__, "gives", user.text, sep="\n")
            ways_back.append((edit, before))
            edits -= 1
            if edit.__name__ in ("find", "shape"):
                assert keys(facts(user) - entered) <= {"problem", "board", "grid"}, "made up"
            entered |= facts(user)
        while ways_back and pick.random() < 0.3:
            go_back()
    while ways_back:
        go_back()


@pytest.mark.parametrize(
    ("seed", "edits"),
    [(12, 7), *(pytest.param(seed, 15, marks=pytest.mark.slow) for seed in range(2 * len(STARTS)))],
)
def test_an_edit_changes_only_what_was_edited_and_can_be_gone_back_on(page, server, seed, edits):
    text = STARTS[seed % len(STARTS)]
    user = User(page, server.address).open(text)
    wander(user, random.Random(seed), edits)
    assert user.problem == from_text(text)
