"""The server over loopback, and the replay in a real browser. The page is in test_page.py."""

import json
import re
import signal
import time
from dataclasses import replace
from itertools import permutations

import psutil
import pytest
from helpers import HOSTILE, all_gone, king, knight, run, solve_here
from serving import HARD, Server, needs_browser

import tourwright
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.formats.instances.instance import from_text
from tourwright.solver.web.answer_view import answer_view
from tourwright.solver.web.editing import edited
from tourwright.solver.web.instance_view import instance_view
from tourwright.solver.web.running_tasks import PageSolve
from tourwright.solver.web.shapes import SHAPES

pytest.importorskip("starlette")


def test_it_listens_on_loopback_only(server):
    listening = [
        c.laddr.ip
        for c in psutil.Process(server.process.pid).net_connections()
        if c.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]
    assert run("serve", "--port", server.port).returncode == 2


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_hosts_and_origins_are_refused(server, headers):
    assert server.ask("GET", "/api/examples")[0] == 200
    assert server.ask("GET", "/api/examples", **headers)[0] == 403


def test_files_that_a_system_leaves_are_not_served(tmp_path, monkeypatch):
    from tourwright.solver.web import app

    for name in (".DS_Store", "._page.js", "Thumbs.db", "page.js"):
        (tmp_path / name).touch()
    monkeypatch.setattr(app, "STATIC_FOLDER", tmp_path)
    served = {route.path for route in app.application(8000).routes if "/api" not in route.path}
    assert served == {"/page.js", "/replay.js", "/replay.css"}


@pytest.mark.parametrize(("polls", "is_stopped"), [(0, True), (1, True), (2, False)])
def test_a_poll_that_was_on_its_way_keeps_no_solve_going(polls, is_stopped):
    def task(watcher):
        try:
            watcher("solving")
        except KeyboardInterrupt:
            return [], {"is_stopped": True}
        return [], {"is_stopped": False}

    solve = PageSolve(is_advice=False, left_at=time.monotonic() - 60, polls_since_leaving=polls)
    solve.run(task)
    assert solve.state()["is_stopped"] == is_stopped


def test_no_file_is_read_for_a_request(server, tmp_path):
    (tmp_path / "secret.yaml").write_text(json.dumps(king("3x3")))
    assert server.ask("POST", "/api/solves", {"yaml": str(tmp_path / "secret.yaml")})[0] == 400
    assert server.ask("GET", "/../app.py")[0] == 404
    (tmp_path / "secret.col").write_text("p edge 2 1\ne 1 2\n")
    assert server.ask("POST", "/api/solves", {"yaml": str(tmp_path / "secret.col")})[0] == 400
    for name in ("secret.col", "absent.col"):
        text = json.dumps({"problem": "tour", "board": {"graph": str(tmp_path / name)}})
        status, content = server.ask("POST", "/api/solves", {"yaml": text})
        assert status == 400 and b"no file is read" in content
        for route in ("/api/instance", "/api/sheet.svg"):
            assert b"no file is read" in server.ask("POST", route, {"yaml": text})[1]
    in_place = server.start("{problem: tour, board: {edges: [[a, b]]}, start: b}")
    assert server.outcome(in_place)["replay"]["names"] == ["b", "a"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"yaml": "#" * 300_000}, 413),
        ({"yaml": HARD, "time_limit": 301}, 400),
        ({"yaml": json.dumps(king("999x999"))}, 400),
        ({"yaml": json.dumps(king("999x999")), "task": "count"}, 400),
        ({"yaml": HARD, "time_limit": 301, "task": "generate"}, 400),
    ],
    ids=["size", "time", "squares", "count", "generate"],
)
def test_limits(server, body, status):
    answered, content = server.ask("POST", "/api/solves", body)
    assert (answered, b"limit" in content) == (status, True)


def test_solves_are_limited_in_number_and_time_and_can_be_cancelled(server):
    first, second = server.start(HARD), server.start(HARD, time_limit=1)
    for task in ("solve", "count", "generate"):
        assert server.ask("POST", "/api/solves", {"yaml": HARD, "task": task})[0] == 429
    assert server.ask("GET", "/")[0] == 200
    server.ask("DELETE", first)
    assert "interrupted" in server.outcome(first)["text"]
    assert "time limit" in server.outcome(second)["text"]
    assert not psutil.Process(server.process.pid).children()


def test_ctrl_c_ends_the_server_and_its_solves():
    own = Server()
    path = own.start(HARD)
    while json.loads(own.ask("GET", path)[1])["activity"] == "starting":
        time.sleep(0.02)
    children = psutil.Process(own.process.pid).children()
    own.process.send_signal(signal.SIGINT)
    assert (own.process.communicate(timeout=20)[1], own.process.returncode) == ("", 130)
    assert children
    assert all_gone(children)


@pytest.mark.parametrize("name", tourwright.examples())
def test_a_change_keeps_all_else_that_an_example_states(name):
    text = tourwright.examples()[name].read_text(encoding="utf-8")
    board = instance_view(text)["fields"]["board"]
    changed = edited(text, {"board": board, "name": '"Mine"'})
    assert from_text(changed) == replace(from_text(text), name="Mine")
    assert changed.startswith(text.split("\n")[0])


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        (
            "# a\nBoard: 3x3\n\n# b\nmine: 1 # c\n",
            {"board": "4x4"},
            "# a\nboard: 4x4\n\n# b\nmine: 1 # c\n",
        ),
        ("holes:\n- a1\n- b2\nend: c1", {"holes": None, "start": "a1"}, "end: c1\nstart: a1\n"),
        ('{"board": [3, 3], "end": "a1"}', {"end": "b2"}, "board: [3, 3]\nend: b2\n"),
        ("start: &s a1\nend: *s", {"start": "b2"}, "start: b2\nend: a1\n"),
        ("start: null\n", {"start": "[1, "}, 'start: "[1, "\n'),
        ("", {"start": "a1\nend: b2"}, 'start: "a1\\nend: b2"\n'),
        ("board: |\n  1 #\n  . .\nholes: b1", {"clues": None}, "board: 2x2\nholes: [b2, b1]\n"),
        ('name: "a # b" # c\n', {"name": "d"}, "name: d  # c\n"),
        ("holes: # a\n- a1 # b\n- b2\n", {"holes": None}, "# a\n# b\n"),
        ('# a\n{"start": "a1", "end": "a1"}', {"end": "b2"}, "# a\nstart: a1\nend: b2\n"),
        ("board: | # a\n  # .\n", {"board": "2x2"}, "board: 2x2  # a\nholes: [a1]\n"),
        ("board: |\n  . .\n", {"holes": None, "end": "a1"}, "board: |\n  . .\nend: a1\n"),
    ],
)
def test_changing_a_text(text, changes, expected):
    assert edited(text, changes) == expected


@pytest.mark.parametrize("name", tourwright.examples())
def test_every_way_through_the_problems_or_the_shapes_leads_back(name):
    original = tourwright.examples()[name].read_text(encoding="utf-8")
    view = instance_view(original)
    for key, own, values in (
        ("problem", view["fields"]["problem"], {"tour", "path", "distances", "bounce"}),
        ("shape", view["size"]["shape"], set(SHAPES)),
    ):
        for way in permutations(sorted(values - {own}), 2):
            text = original
            for value in (*way, own):
                text = edited(text, {key: value})
            assert from_text(text) == from_text(original), way
            assert all(comment in text for comment in re.findall(r"# \w.*", original))


def test_a_value_is_set_aside_in_its_place():
    path = "problem: path\nboard: 8^4\nend: [7, 3, 5, 1]  # far\npiece: s-bishop\n"
    away = edited(path, {"problem": "distances", "shape": "rectangle"})
    assert away == (
        "problem: distances\nboard: 8x8\n# set aside: end: [7, 3, 5, 1]  # far\n"
        "piece: s-bishop\n# set aside: cube: 8^4\n"
    )
    assert from_text(away) == from_text("problem: distances\nboard: 8x8\npiece: s-bishop")
    assert edited(away, {"problem": "path", "shape": "cube"}) == path


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("instance", {"changes": []}, b"takes each key"),
        ("instance", {"changes": {"colour": "red"}}, b"not a key"),
        ("instance", {"yaml": "[", "changes": {"end": "a1"}}, b"not valid YAML"),
        ("solves", {"task": "prove"}, b"the task is one of"),
        ("solves", {"task": "count", "kind": 3}, b"the kind of count"),
        ("sheet.svg", {"yaml": json.dumps(king("60x60"))}, b"limit"),
    ],
)
def test_bad_requests_are_told_why(server, route, body, cause):
    status, content = server.ask("POST", f"/api/{route}", {"yaml": HARD, **body})
    assert (status, cause in content) == (400, True)


@pytest.mark.parametrize(
    ("lines", "line", "key", "cause"),
    [
        ("piece: king\nstart: z9", 4, "start", "z9"),
        ("piece: king\nwrap: true\nminimise: turns", 5, "minimise", "turns need"),
        ("piece: king\npiece: rook", 4, "piece", "the key is repeated"),
        ("piece: king\nmoves: 3", 4, "moves", "the key is for path"),
        ("piece: king\nmine: 3", 4, "", "unknown key"),
        ("", 0, "piece", "the key is missing"),
    ],
)
def test_a_fault_comes_with_its_place(lines, line, key, cause):
    fault = instance_view(f"problem: tour\nboard: 5x5\n{lines}")["fault"]
    assert (fault["line"], fault["key"]) == (line, key)
    assert cause in fault["cause"] and "instance" not in fault["cause"]


@pytest.mark.parametrize(
    ("instance", "blamed"),
    [
        (king("5x5", parity=None, clues={1: "a1", 2: "e5", 9: "c3"}), "clue 1; a1; clue 2; e5"),
        (knight("5x5", clues={30: "a1"}), "clue 30"),
        (knight("5x5", clues={1: "a1"}, start="b2"), "clue 1; a1; b2"),
        (knight("5x5", clues={1: "a1", 2: "e5"}), "a1; e5"),
        (knight("5x5", required_moves=[["a1", "b3"]], forbidden_moves=[["a1", "b3"]]), "a1; b3"),
        (knight("1x4", piece="wazir", waypoints=["b1", "a1", "c1"]), "a1; b1; c1"),
        (king("4x4", parity=None, holes=["a2", "b1"], closed=True), "a1"),
        (king("3x5", parity=None, holes=["c1", "c3"], closed=True), "c2"),
        (king("25x27", parity=None, clues={1: [0, 0], 2: [9, 9]}), "[0, 0]; [9, 9]"),
        (knight("3x3", problem="path", start="b2", end="a1"), "a1; b2"),
        (king("7x7"), ""),
    ],
)
def test_the_squares_to_light_are_found_in_each_kind_of_reason(instance, blamed):
    view = answer_view(solve_here(instance))
    assert view["status"] == "infeasible"
    assert set(view["blamed"]) == set(filter(None, blamed.split("; "))), view["reason"]


@pytest.mark.parametrize(
    ("piece", "end", "table"),
    [
        ("knight", [0, 1, 2], [["Step", "Square"], ["1", "0, 0, 0"], ["2", "0, 1, 2"]]),
        ("s-bishop", [0, 2, 2], [["2", "2", "1, 2", "none", "0, 2, 2"]]),
    ],
)
def test_a_move_is_given_a_length_only_if_it_has_one(piece, end, table):
    path = {"problem": "path", "board": "3^3", "piece": piece, "start": [0, 0, 0], "end": end}
    assert answer_view(solve_here(path))["table"][-len(table) :] == table


def test_a_guessed_tour_is_told_before_any_solver_starts():
    tour, engine, told = (
        tourwright.load(king("7x7", parity="even", missing="fewest")),
        LocalEngine(),
        [],
    )

    def stop(progress):
        told.append(progress)
        if "at most" in progress.activity:
            raise KeyboardInterrupt

    engine.on_progress = stop
    with pytest.raises(KeyboardInterrupt):
        solve_here(tour, from_scratch=True, engine=engine)
    assert not any("solver" in progress.stats for progress in told)


@needs_browser
def test_the_replay_in_a_browser(page, tmp_path):
    result = solve_here(king("7x9", name=HOSTILE), "blocks")
    tourwright.draw(result, tmp_path / "replay.html")
    page.goto((tmp_path / "replay.html").as_uri())
    assert page.title() == HOSTILE
    assert "T = -10" in page.inner_text(".figures")
    page.keyboard.press("Home")
    rapid = 0
    for move in range(1, 63):
        page.keyboard.press("ArrowRight")
        lit = [page.locator(kind).count() for kind in (".neighbour", ".foursome")]
        figures = page.inner_text(".figures")
        assert f"Step {move + 1} of 63" in figures
        assert f"dN = {lit[0]}, dF = {lit[1]}," in figures
        rapid += "rapidly filling" in figures
    assert rapid
    page.fill("input[type=range]", "5")
    assert page.locator(".stops > g:not(.hidden)").count() == 5
    page.keyboard.press("Space")
    page.wait_for_selector("text=/Step ([7-9]|[0-9]{2}) of/")  # a busy machine may miss step 7
