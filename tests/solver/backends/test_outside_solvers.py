import json
import shlex
import shutil
import signal
import sys
import time
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest
from helpers import all_gone, king, knight, run, saved, started

import tourwright
from tourwright import InputError
from tourwright.models import registry

CADICAL = "cadical -q"
needs_cadical = pytest.mark.skipif(not shutil.which("cadical"), reason="CaDiCaL is not installed")


def script(text):
    return ["sh", "-c", text, "solver"]


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@needs_cadical
def test_cadical_finds_refutes_and_counts(scratch):
    found = tourwright.solve(knight("5x6", closed=True), sat_command=CADICAL, seed=3)
    assert (found.status, found.model, found.reason) == ("feasible", "cycles:outside", None)
    longest = tourwright.solve(king("4x4", missing="fewest"), sat_command=CADICAL)
    assert (longest.status, len(longest.squares)) == ("optimal", 14)
    counted = tourwright.count(knight("3x4"), sat_command=CADICAL)
    assert counted.facts["count"] == 16
    for result in (longest, counted):
        assert 'rests on the outside solver "cadical -q"' in result.reason
    assert not list(scratch.iterdir())


@needs_cadical
def test_in_a_comparison_only_the_outside_variant_uses_it():
    runs = tourwright.compare(king("4x4"), "order,order:outside", sat_command=CADICAL).runs
    assert [(one.result.status, one.result.stats.get("sat_command")) for one in runs] == [
        ("infeasible", None),
        ("infeasible", CADICAL),
    ]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("no-such-solver", "cannot be started"),
        ("true", "it said nothing"),
        (script("echo 'bad option' >&2; exit 1"), "exit code 1; it last said 'bad option'"),
        (script("ulimit -c 0; kill -SEGV $$"), "died of SIGSEGV"),
        (script("echo s SATISFIABLE"), "printed no assignment"),
        (script("echo s SATISFIABLE; echo v 1 0"), "does not satisfy the formula"),
        (script("echo s SATISFIABLE; echo v 1 -1 0"), "both true and false"),
        (script("echo s SATISFIABLE; echo v 99999 0"), "variable 99999"),
        (script("echo s SATISFIABLE; echo v one"), "in place of a literal"),
        (script("echo s SATISFIABLE; echo s UNSATISFIABLE"), "contradict"),
        (script("echo s UNSATISFIABLE; exit 10"), "but ended with exit code 10"),
    ],
)
def test_a_faulty_solver_gets_a_clear_error(command, said):
    with pytest.raises(InputError, match=said):
        tourwright.solve(knight("3x4"), sat_command=command)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("echo s UNKNOWN", "gave up"),
        ("echo c UNKNOWN", "gave up"),
        ("kill -KILL $$", "was killed"),
        ("sh -c 'kill -KILL $$'; exit $?", "was killed"),
        ("echo s SATISFIABLE; printf 'v 1 -'; kill -TERM $$", "was killed"),
        ("ulimit -c 0; kill -XCPU $$", "time limit of its own"),
        ("exit 124", "time limit of its own"),
        ("ulimit -c 0; echo 'what(): std::bad_alloc' >&2; kill -ABRT $$", "ran out of memory"),
        ("echo 'fatal error: out-of-memory' >&2; exit 1", "ran out of memory"),
    ],
)
def test_a_solver_that_stops_refutes_nothing(text, said):
    result = tourwright.solve(knight("3x4"), sat_command=script(text))
    assert (result.status, said in result.reason) == ("unknown", True)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"sat_command": ""}, "names no program"),
        ({"sat_command": "'cadical"}, "cannot be read"),
        ({"model": "order:outside"}, "needs --sat-command"),
        ({"sat_command": CADICAL, "model": "circuit"}, "no SAT formula"),
        ({"sat_command": CADICAL, "model": "order:kissat"}, "keep one"),
        ({"sat_command": CADICAL, "proof": "proof"}, "gives no proof"),
    ],
)
def test_what_cannot_go_to_a_solver_is_refused(options, said):
    with pytest.raises(InputError, match=said):
        tourwright.solve(knight("3x4"), **options)


def test_a_comparison_says_when_no_model_would_use_the_solver():
    with pytest.raises(InputError, match="order:outside"):
        tourwright.compare(knight("3x4"), "order", sat_command=CADICAL)


def test_a_crash_costs_a_comparison_one_run_and_is_not_stored(tmp_path):
    (mended := tmp_path / "mended").write_text("ulimit -c 0; kill -ABRT $$")
    options = {"sat_command": ["sh", mended], "store": tmp_path / "s"}
    crashed = tourwright.compare(knight("3x3"), "steps:outside,steps", **options)
    assert [one.result.status for one in crashed.runs] == ["unknown", "infeasible"]
    assert "steps:outside did not finish" in str(crashed) and "SIGABRT" in str(crashed)
    mended.write_text("echo s UNSATISFIABLE")
    (again,) = tourwright.compare(knight("3x3"), "steps:outside", **options).runs
    assert again.result.status == "infeasible"


@pytest.mark.parametrize(
    "command",
    [pytest.param("cadical -q -c 0", marks=needs_cadical), script("sh -c 'kill -9 $$'; exit $?")],
)
def test_a_comparison_goes_on_after_a_solver_stops(command):
    runs = tourwright.compare(king("4x4"), "order:outside,order", sat_command=command).runs
    assert [one.result.status for one in runs] == ["unknown", "infeasible"]


def test_cp_sat_does_not_answer_in_the_name_of_an_outside_solver():
    mislabelled = replace(registry.BUILT_IN["circuit"], name="mine", backend="sat")
    tourwright.register(mislabelled)
    with pytest.raises(InputError, match="needs a SAT formula"):
        tourwright.solve(knight("3x4"), model="mine", sat_command="false")


@pytest.mark.slow
@pytest.mark.parametrize("then", ["echo s UNKNOWN", "sleep 600"])
def test_an_orphan_in_a_session_of_its_own_is_killed(tmp_path, then):
    noted = tmp_path / "pid"
    orphan = f"(setsid sh -c 'echo $$ > {noted}; exec sleep 600' &)"
    command = script(f"{orphan}; until test -s {noted}; do sleep 0.01; done; {then}")
    assert tourwright.solve(knight("3x4"), sat_command=command, time_limit=4).status == "unknown"
    with suppress(psutil.NoSuchProcess):
        assert all_gone([psutil.Process(int(noted.read_text()))])


def test_no_shell_reads_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=r"last said '\$HOME ; touch made > made"):
        tourwright.solve(knight("3x4"), sat_command="echo $HOME ; touch made > made")
    assert not list(tmp_path.iterdir())


def test_a_search_does_not_take_a_stored_lie_for_its_own(tmp_path):
    def status(**options):
        found = tourwright.search([3], [4], instance=knight("3x4"), store=tmp_path / "s", **options)
        return found.results[3, 4].status

    assert status(sat_command=script("echo s UNSATISFIABLE")) == "infeasible"
    assert status() == "feasible"


@needs_cadical
@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        script("cadical"),
        [*script('cadical -q "${1#--file=}"'), "--file={input}"],
        [*script('cadical -q "$1" | sed "s/^s SAT.*/SAT/; s/^v //" > "$2"'), "{input}", "{output}"],
    ],
    ids=["standard input", "placed", "result file"],
)
def test_other_ways_in_and_out(command):
    assert tourwright.solve(knight("3x4"), model="steps", sat_command=command).status == "feasible"


@needs_cadical
@pytest.mark.slow
@pytest.mark.parametrize("model", ["order", "order:lazy", "steps", "cycles"])
def test_cadical_agrees_with_the_solvers_inside(model):
    instances = [
        {"problem": "tour", "board": board, "piece": piece, **rules}
        for piece in ("knight", "wazir")
        for board in ("1x1", "1x2", "2x3", "3x3", "3x4")
        for rules in ({}, {"closed": True}, {"missing": "fewest"}, {"start": "a1"})
    ]
    for seed, instance in enumerate(instances):
        ours = tourwright.count(instance)
        theirs = tourwright.count(instance, model=model, seed=seed, sat_command=CADICAL)
        assert (ours.status, ours.facts["count"]) == (theirs.status, theirs.facts["count"])


@pytest.mark.slow
@pytest.mark.parametrize("no_fork", ["", "1"])
@pytest.mark.parametrize("command", ["solve", "compare"])
@pytest.mark.parametrize("stop", [None, signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_is_left_behind(tmp_path, scratch, monkeypatch, stop, command, no_fork):
    monkeypatch.setenv("TOURWRIGHT_NO_FORK", no_fork)
    begun = tmp_path / "begun"
    stubborn = script(f"trap '' TERM INT; setsid sleep 600 & sleep 600 & touch {begun}; wait")
    words = ["--model", "order:outside", "--sat-command", shlex.join(stubborn), "--json"]
    words += ["--time-limit", 600 if stop else 6]
    process, _ = started(command, saved(tmp_path, knight("3x4")), *words)
    while not begun.exists():
        assert process.poll() is None
        time.sleep(0.02)
    family = psutil.Process(process.pid).children(recursive=True)
    assert list(scratch.iterdir())
    if stop:
        process.send_signal(stop)
    printed, _ = process.communicate(timeout=60)
    assert all_gone(family)
    assert not list(scratch.iterdir())
    assert stop or json.loads(printed)["status"] == "unknown"


@pytest.mark.slow
def test_a_solver_that_prints_without_end_is_stopped(tmp_path, scratch):
    endless = [sys.executable, "-c", "while True: print('c' * 10**5)"]
    done = run("solve", saved(tmp_path, knight("3x4")), "--sat-command", shlex.join(endless))
    assert (done.returncode, "was stopped" in done.stderr) == (2, True)
    assert not list(scratch.iterdir())
