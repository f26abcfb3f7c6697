"""Time limits and signals. Bounds on time here are generous: they catch hangs, not slowness."""

import json
import os
import re
import signal
import sys
import time

import psutil
import pytest
from helpers import all_gone, king, knight, run, saved, started

import tourwright

HARD = king("11x11", missing="fewest", end="f6")  # short tours are easy to find, long ones not
POSIX = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.mark.parametrize("model", ["steps:cadical", "steps:kissat", "circuit", "backtrack"])
def test_a_time_out_is_unknown(model):
    before = psutil.Process().children()
    result = tourwright.solve(king("11x11"), model=model, time_limit=0.4)
    assert (result.status, result.squares) == ("unknown", None)
    assert "time limit" in result.reason
    assert psutil.Process().children() == before


def test_a_time_out_keeps_the_best_tour_so_far():
    result = tourwright.solve(HARD, model="order", time_limit=5)
    assert result.status == "feasible"
    assert tourwright.check(HARD, result)
    assert "time limit" in result.reason


def test_even_a_large_board_has_a_best_so_far():
    result = tourwright.solve(king("16x16", parity="even", missing="fewest"), time_limit=3)
    assert (result.status, result.facts["missing_at_least"]) == ("feasible", 14)


@POSIX
def test_progress_shows_on_a_terminal_and_ctrl_c_prints_the_best_so_far(tmp_path):
    words = ["solve", saved(tmp_path, HARD), "--model", "order", "--json"]
    screen, line = os.openpty()
    process, children = started(*words, stderr=line, env=os.environ | {"COLUMNS": "200"})
    os.close(line)
    shown = b""
    while not re.search(rb"missing at least \d+, at most", shown):
        shown += os.read(screen, 65536)
    os.killpg(process.pid, signal.SIGINT)
    out, _ = process.communicate(timeout=10)
    assert (process.returncode, json.loads(out)["status"]) == (130, "feasible")
    assert all_gone(children)
    assert run(*words, "--time-limit", 0.8).stderr == ""


@POSIX
@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM", "SIGHUP"])
def test_killing_the_command_leaves_no_solver(tmp_path, name):
    process, children = started(
        "solve", saved(tmp_path, king("11x11")), "--model", "steps", "--workers", 2
    )
    time.sleep(0.5)
    process.send_signal(signal.Signals[name])
    assert process.communicate(timeout=10)[1] == ""
    assert all_gone(children)


@POSIX
@pytest.mark.parametrize(
    "words",
    [
        ["count", "knight-closed-8x8"],
        ["count", "knight-closed-8x8", "--list"],
        ["search", "--rows", 9, "--columns", 9, "--model", "steps"],
        ["compare", "odd-king-7x9", "--models", "steps"],
        ["theorem"],
        ["blocks", "--regenerate", "."],
    ],
    ids=lambda words: words[0],
)
def test_ctrl_c_stops_every_long_command(tmp_path, words):
    process, children = started(*words, cwd=tmp_path)
    time.sleep(0.4)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate(timeout=10)[1].strip(), process.returncode) == ("", 130)
    assert all_gone(children)
    assert not list(tmp_path.iterdir())


def test_a_killed_solver_is_unknown(tmp_path):
    process, children = started("solve", saved(tmp_path, king("11x11")), "--model", "steps")
    children[0].kill()
    assert "unknown" in process.communicate(timeout=10)[0]
    assert process.returncode == 3


def test_the_time_limit_covers_reading(tmp_path):
    rows = [" ".join(map(str, range(700 * row + 1, 700 * row + 701))) for row in range(700)]
    done = run("solve", saved(tmp_path, knight(rows)), "--time-limit", 0.2, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"]) == (3, "unknown")
    assert result["reason"] == "the time limit of 0.2 s ran out while the instance was being read"
