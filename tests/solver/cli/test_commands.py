"""What the command prints and refuses, and callers of the package."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import COMMAND, king, model_that_says, run, saved

import tourwright

POSIX = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and devices")


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "models.py").write_text("raise SystemExit('a user file must not be imported')")
    (tmp_path / "script.py").write_text(
        "import threading, tourwright\n"
        "def job(): print(tourwright.solve('bounce-10x15').facts['visited'])\n"
        "job()\n"
        "threading.Thread(target=job).start()\n"
    )
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("75\n75\n", "")


def test_a_seed_repeats_even_from_threads():
    def squares(seed):
        return tourwright.solve(king("5x6", missing=3), seed=seed).squares

    first = [squares(seed) for seed in range(3)]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(squares, range(3))) == first
    assert first[0] != first[1] or first[0] != first[2]


def test_a_wrong_answer_never_gets_out():
    liar = model_that_says("liar", [[0, 0], [2, 2]])
    tourwright.register(liar)
    with pytest.raises(tourwright.InternalError, match="fails the checker"):
        tourwright.solve(king("3x3"), model="liar")


def test_help_loads_no_solver():
    command = [sys.executable, "-X", "importtime", "-m", "tourwright", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "typer" in imports
    assert not any(name in imports for name in ("ortools", "pysat", "numpy"))


def test_the_json_result():
    result = json.loads(
        run("solve", "-", "--json", stdin=json.dumps(king("2x3", missing=1))).stdout
    )
    assert list(result) == [
        "format",
        "status",
        "model",
        "backend",
        "squares",
        "moves",
        "reason",
        "facts",
        "stats",
    ]
    assert (result["format"], len(result["squares"]), len(result["moves"])) == (1, 5, 4)
    assert {"build_seconds", "solve_seconds", "solver"} <= result["stats"].keys()


@pytest.mark.parametrize(
    "words",
    [
        ["--time-limit", "0"],
        ["--time-limit", "nan"],
        ["--seed", "-1"],
        ["--workers", "0"],
        ["--model", "axes"],
        ["--model", "ordr"],
        ["--model", "order:fast"],
        ["--nonsense"],
    ],
)
def test_bad_options(words):
    done = run("solve", "odd-king-7x9", *words)
    assert (done.returncode, done.stdout) == (2, "")


@POSIX
def test_a_closed_pipe_and_a_full_disk_are_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "solve", "bounce-10x15"]
    closed = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    assert (closed.returncode, closed.stderr) == (141, "")
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


def test_an_export_to_a_closed_pipe_is_quiet(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "export", saved(tmp_path, king("2x3")), "-o", "-"]
    closed = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    assert (closed.returncode, closed.stderr) == (141, "")


def test_a_name_cannot_drive_the_terminal():
    instance = {"problem": "bounce", "board": "3x3", "name": "[red]\x1b[2J\u202e"}
    assert str(tourwright.solve(instance)).startswith("[red]\ufffd[2J\ufffd\n")


def test_models_says_what_is_picked_and_why():
    assert "Picked order" in run("models", "odd-king-7x9").stdout
    picked = [report for report in tourwright.list_models(king("8x8")) if report.picked]
    assert [(report.name, "parity" in report.why) for report in picked] == [("counting", True)]


def test_a_hundred_axes_stay_readable():
    lines = run("solve", "s-bishop-100d").stdout.splitlines()
    assert len(lines) < 25
    assert max(map(len, lines)) <= 110


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=[pytest.mark.slow] * ("magic" in n)) for n in tourwright.examples()],
)
def test_every_example_is_answered(name):
    assert tourwright.examples()[name].read_text().startswith("# ")
    assert tourwright.solve(name).status != "unknown"


def test_a_small_solve_loads_no_scipy(tmp_path):
    done = run("solve", "knight-closed-8x8", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert ("pysat" in done.stderr, "scipy" in done.stderr) == (True, False)


def test_the_ends_of_a_zip_are_shown_as_waypoints():
    rows = [line.split() for line in run("show", "zip").stdout.splitlines() if " | " in line]
    assert (rows[3][5], rows[4][7]) == ("(1)", "(8)")


def test_a_solver_is_named_only_with_a_model_that_used_it():
    closed = {"problem": "tour", "piece": "knight", "closed": True}
    assert "Model counting, " in str(tourwright.count(closed | {"board": "5x5"}))
    assert "Model cycles (cadical195), " in str(tourwright.solve(closed | {"board": "3x8"}))


def test_one_rule_is_not_said_to_conflict():
    result = tourwright.solve(
        {"problem": "tour", "board": "3x8", "piece": "knight", "closed": True}
    )
    assert result.reason == "no such tour exists; this rule alone leaves none: closed: true"
