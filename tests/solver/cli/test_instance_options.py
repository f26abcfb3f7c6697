import json

import pytest
from helpers import knight, run, saved
from pysat.formula import CNF
from pysat.solvers import Cadical195

import tourwright
from tourwright.solver.cli.instance_options import InstanceOptions


@pytest.mark.parametrize(
    ("options", "instance"),
    [
        ({"board": "8x8", "piece": "knight", "closed": True}, knight("8x8", closed=True)),
        (
            {"board": "5x6", "piece": "knight", "missing": "2..5", "start": "[1, 2]", "end": "a1"},
            knight("5x6", missing="2..5", start=[1, 2], end="a1"),
        ),
        (
            {"board": "{hexagon: 3}", "piece": "{leaper: [[1, 2]]}", "parity": "even"},
            knight({"hexagon": 3}, piece={"leaper": [[1, 2]]}, parity="even"),
        ),
        ({"file": "knight-closed-8x8", "board": "5x5", "closed": False}, knight("5x5")),
    ],
)
def test_options_state_an_instance(options, instance):
    assert tourwright.load(InstanceOptions(**options).instance()) == tourwright.load(instance)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "give a FILE"),
        ({"board": "8x8"}, "--piece knight"),
        ({"board": "8x8", "piece": "nite"}, "key 'piece'.*nite"),
        ({"board": "8x8", "piece": "king", "start": "[1, "}, "--start: not valid"),
        ({"file": "bishop-maze", "closed": True}, "for tour problems"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(tourwright.InputError, match=cause):
        tourwright.load(InstanceOptions(**options).instance())


@pytest.mark.parametrize("command", [["solve"], ["count", "--list"], ["generate"]])
def test_the_time_limit_covers_reading_a_file_with_options(tmp_path, command):
    rows = [" ".join(map(str, range(700 * row + 1, 700 * row + 701))) for row in range(700)]
    done = run(*command, saved(tmp_path, knight(rows)), "--piece", "king", "--time-limit", 0.1)
    assert done.returncode == 3
    assert "while the instance was being read" in done.stdout + done.stderr


def test_a_graph_that_an_option_names_is_not_sought_beside_the_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "inner").mkdir()
    (tmp_path / "g.edges").write_text("1 2\n2 3\n")
    (folder / "g.edges").write_text("1 2\n")
    file = str(saved(folder, {"problem": "tour", "board": {"graph": "g.edges"}}))
    for options, size in (({"board": "{graph: g.edges}"}, 3), ({"start": "1"}, 2)):
        assert tourwright.load(InstanceOptions(file, **options).instance()).board.size == size


def test_a_first_answer_needs_no_file():
    done = run("solve", "--board", "8x8", "--piece", "knight", "--closed", "--json")
    assert tourwright.check("knight-closed-8x8", json.loads(done.stdout))
    assert "exactly 304" in run("count", "--board=5x5", "--piece=knight", "--start=a1").stdout


def test_a_sample_and_a_formula_need_no_file():
    board = ("--board", "3x4", "--piece", "knight")
    assert tourwright.check(knight("3x4"), run("sample", *board).stdout.split())
    formula = run("export", *board, "--model", "steps", "-o", "-").stdout
    with Cadical195(CNF(from_string=formula)) as solver:
        assert solver.solve()
        assignment = f"v {' '.join(map(str, solver.get_model()))} 0"
    done = run("decode", *board, "--model", "steps", "-", stdin=assignment)
    assert "feasible: 12 squares" in done.stdout
    assert "decode FILE ASSIGNMENT" in run("decode", "zip").stderr
