"""What must hold on every system. CI also runs all of this on Windows' Python, under Wine."""

import json
import os
import signal
import subprocess
import threading
import time
import urllib.request

import psutil
import pytest
from helpers import COMMAND, all_gone, king, knight, model_that_says, run, saved

import tourwright
from tourwright.solver.parallel.children import Child, streamed

ENDLESS = ["--model", "steps"]  # on an odd king tour of 11x11


@pytest.fixture
def no_fork(monkeypatch):
    monkeypatch.setenv("TOURWRIGHT_NO_FORK", "1")


def test_an_iterator_outlives_the_thread_that_began_it():
    numbers = streamed(lambda: (str(number) * 100_000 for number in range(10)))
    thread = threading.Thread(target=next, args=[numbers])
    thread.start()
    thread.join()
    assert [text[0] for text in numbers] == list("123456789")


def test_a_search_carries_a_registered_model_to_a_new_process(no_fork):
    tourwright.register(model_that_says("mine", None))
    result = tourwright.search([3], [3], model="mine").results[3, 3]
    assert (result.model, result.status) == ("mine", "infeasible")


@pytest.mark.parametrize("forking", ["", "off"])
def test_the_callers_memory_is_not_counted(monkeypatch, forking):
    monkeypatch.setenv("TOURWRIGHT_NO_FORK", forking)
    ballast = b"x" * 200_000_000
    assert 0 < tourwright.solve(king("4x5", missing=2)).stats["peak_megabytes"] < 100 < len(ballast)


def test_a_solve_s_own_memory_is_counted():
    def produce():
        from tourwright.solver.backends.monitor import Monitor

        monitor = Monitor()
        # Far more than the free memory that a fork inherits, which costs nothing new.
        yield len(b"x" * 2**29), monitor.stats["peak_megabytes"]

    ((_, megabytes),) = streamed(produce)
    assert 400 < megabytes < 640


@pytest.mark.slow
def test_a_child_that_nobody_hears_ends_after_its_deadline(no_fork):
    with Child(lambda send: time.sleep(600), time.monotonic()) as child:
        assert child.receive().died


def test_a_console_that_is_not_utf_8(tmp_path):
    instance = saved(tmp_path, {"problem": "bounce", "board": "3x3", "name": "é 日"}, "日 é.yaml")
    environment = os.environ | {"PYTHONIOENCODING": "cp437"}
    done = run("solve", instance, env=environment, encoding="cp437")
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, r"é \u65e5")


def solving(folder):
    """A command in the middle of a solve that never ends, and its processes."""
    command = [*COMMAND, "solve", saved(folder, king("11x11")), *ENDLESS]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    parent = psutil.Process(process.pid)
    while True:
        children = parent.children(recursive=True)
        # A child that is still being created can show its parent's size.
        at_work = parent.memory_info().rss + 60_000_000
        if any(child.memory_info().rss > at_work for child in children):
            return process, children
        assert process.poll() is None
        time.sleep(0.05)


def test_killing_the_command_leaves_no_new_interpreter(no_fork, tmp_path):
    process, children = solving(tmp_path)
    process.kill()
    process.communicate(timeout=20)
    assert all_gone(children)


@pytest.mark.slow
def test_ctrl_c(no_fork):
    """The signal is raised inside, since Windows sends Ctrl-C only to a whole console."""

    def press(activity):
        if "variables" in activity:
            children.extend(psutil.Process().children())
            signal.raise_signal(signal.SIGINT)

    before, children = set(psutil.Process().children()), []
    with pytest.raises(tourwright.Interrupted, match="interrupted"):
        tourwright.solve(king("11x11"), model="steps", progress=press)
    assert set(children) - before and all_gone(set(children) - before)


def test_the_compiled_search():
    result = tourwright.solve(king("6x6", parity="even", missing="fewest"))
    assert (result.model, result.status, len(result.squares)) == ("backtrack", "optimal", 29)


@pytest.mark.slow
def test_the_main_job_and_its_pictures(tmp_path):
    (tmp_path / "out.txt").write_text(run("solve", "instances/odd-king-7x9.yaml").stdout)
    for suffix in ("svg", "png", "tex", "html"):
        picture = tmp_path / f"é 日.{suffix}"
        done = run("check", "odd-king-7x9", tmp_path / "out.txt", "--picture", picture)
        assert (done.returncode, picture.stat().st_size > 1000) == (0, True)


@pytest.mark.slow
def test_a_time_out(tmp_path):
    done = run("solve", saved(tmp_path, king("11x11")), *ENDLESS, "--time-limit", 5, "--workers", 2)
    assert (done.returncode, "time limit" in done.stdout) == (3, True)


@pytest.mark.slow
def test_a_search_with_its_store_and_proofs(tmp_path):
    words = ["--rows", 4, "--columns", "3..4", "--missing", 1, "--store", "é #1.db"]
    for _ in ("solving", "resuming"):
        done = run("search", *words, "--proof", "proofs", "--picture", "map.png", cwd=tmp_path)
        assert (done.returncode, done.stdout.splitlines()[3].split()) == (0, ["4", "+", "-"])
    assert len(tourwright.recall(tmp_path / "é #1.db", 3, 4).squares) == 11
    assert tourwright.check_proof(king("4x4", missing=1), tmp_path / "proofs/4x4")


@pytest.mark.slow
@pytest.mark.parametrize("model", ["order:glucose", "order:cadical"])
def test_a_proof(tmp_path, model):
    instance = saved(tmp_path, king("5x5"))
    done = run("solve", instance, "--model", model, "--proof", tmp_path / "proof")
    assert (done.returncode, done.stderr) == (0, "")
    assert (
        "each step of the proof follows"
        in run("check", instance, "--proof", tmp_path / "proof").stdout
    )


@pytest.mark.slow
def test_the_other_commands(tmp_path):
    instance = saved(tmp_path, knight("3x4"))
    assert json.loads(run("count", instance, "--json").stdout)["facts"]["count"] == 16
    assert len(run("count", instance, "--list").stdout.splitlines()) == 16
    assert "\np cnf " in run("export", instance, "-o", "-").stdout
    assert "optimal" in run("solve", "s-bishop-4d").stdout
    runs = run("compare", instance, "--models", "order,circuit", "--json").stdout.splitlines()
    assert [json.loads(line)["status"] for line in runs] == ["feasible", "feasible"]
    for command in ("models", "examples", "blocks"):
        assert run(command).returncode == 0


@pytest.mark.slow
def test_the_page_is_served():
    pytest.importorskip("starlette")
    command = [*COMMAND, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"Tourwright" in direct.open(server.stdout.readline().split()[1]).read()
        finally:
            server.kill()
