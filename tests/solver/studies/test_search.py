import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest
from helpers import COMMAND, KNOWN, all_gone, dask_cluster, king, run, started

import tourwright
from tourwright import InputError, search
from tourwright.models import registry

LONGEST = {board: length for board, (length, _) in KNOWN["longest_king_tours"]["odd"].items()}
SWEEP = ["search", "--rows", "2..4", "--columns", "2..7", "--missing", "fewest", "--json"]


def stored(path, columns="*"):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"SELECT {columns} FROM results ORDER BY rowid").fetchall()


def assert_swept(output):
    lines = {tuple(line["board"]): line for line in map(json.loads, output.splitlines())}
    assert len(lines) == len(output.splitlines()) == 18
    for (m, n), line in lines.items():
        assert line["status"] == "optimal"
        assert tourwright.check(king([m, n], missing="fewest"), line)
        assert len(line["squares"]) == LONGEST.get(f"{min(m, n)}x{max(m, n)}", len(line["squares"]))


def test_every_board_gets_its_line_and_transposes_are_solved_once(tmp_path):
    done = run(*SWEEP, "--store", "s.db", "--csv", "s.csv", "--picture", "s.png", cwd=tmp_path)
    assert_swept(done.stdout)
    assert len(stored(tmp_path / "s.db")) == 15
    assert len((tmp_path / "s.csv").read_text().splitlines()) == 19
    assert (tmp_path / "s.png").read_bytes().startswith(b"\x89PNG")
    shown = run("show", "7x4", "--store", "s.db", "--picture", "t.svg", cwd=tmp_path)
    assert "27 squares, 1 missing, proved the fewest" in shown.stdout
    assert "<svg" in (tmp_path / "t.svg").read_text()


def test_what_is_stored_answers_other_questions(tmp_path):
    store = tmp_path / "s.db"
    search([4], range(4, 8), missing="fewest", store=store)
    rows = stored(store)
    grid = str(search(range(4, 8), [4], store=store)).splitlines()
    assert [line.split()[-1] for line in grid[3:7]] == ["-", "-", "-", "+"]
    assert len(search([4], [7], missing=5, store=store).results[4, 7].squares) == 23
    assert stored(store) == rows
    assert (
        search([4], [4], missing=5, parity="even", store=store).results[4, 4].status == "feasible"
    )
    assert len(stored(store)) == len(rows) + 1


def test_unknown_is_not_impossible_and_is_tried_again_with_another_seed(tmp_path):
    words = ["search", "--rows", 9, "--columns", "2,9", "--missing", 0, "--model", "steps"]
    for _ in range(2):
        done = run(*words, "--time-limit", 1.5, "--store", tmp_path / "s.db")
        assert (done.returncode, done.stdout.splitlines()[3].split()) == (3, ["9", "-", "?"])
    assert [row[1] for row in stored(tmp_path / "s.db", "status, seed") if row[0] == "unknown"] == [
        0,
        1,
    ]


def test_a_killed_search_goes_on_where_it_stopped(tmp_path):
    store = tmp_path / "s.db"
    process, _ = started(*SWEEP, "--store", store, "--jobs", 1)
    seen = [json.loads(process.stdout.readline())["board"] for _ in range(8)]
    process.kill()
    process.communicate()
    before = stored(store)
    assert set(map(frozenset, seen)) <= {frozenset(json.loads(row[0])["board"]) for row in before}
    assert_swept(run(*SWEEP, "--store", store).stdout)
    assert stored(store)[: len(before)] == before
    assert stored(store, "status").count(("optimal",)) == 15


def test_a_dead_worker_loses_nothing():
    process, children = started("search", "--rows", 6, "--columns", 7, "--missing", 0, "--json")
    children[0].kill()
    assert json.loads(process.communicate()[0])["status"] == "infeasible"
    assert all_gone(children)


def test_a_full_disk_loses_nothing(tmp_path, monkeypatch):
    resource = pytest.importorskip("resource", reason="Windows cannot limit a file's size")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Python would keep what is cut short

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (13_000, 13_000))

    full = run(*SWEEP, "--store", tmp_path / "s.db", preexec_fn=small_disk)
    assert (full.returncode, "what was finished is kept" in full.stderr) == (2, True)
    assert stored(tmp_path / "s.db")
    assert_swept(run(*SWEEP, "--store", tmp_path / "s.db").stdout)


def test_two_searches_share_a_store(tmp_path):
    command = [*COMMAND, *SWEEP, "--store", tmp_path / "s.db", "--jobs", "1"]
    for process in [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in "ab"]:
        assert_swept(process.communicate()[0])


def test_opening_a_store_keeps_the_locks_of_this_process(tmp_path):
    store = tmp_path / "s.db"
    search([2], [3], store=store)
    writer = "import sqlite3; sqlite3.connect('s.db', timeout=0).execute('BEGIN IMMEDIATE')"
    with closing(sqlite3.connect(store)) as db:
        db.execute("BEGIN IMMEDIATE")
        tourwright.recall(store, 2, 3)
        done = subprocess.run([sys.executable, "-c", writer], cwd=tmp_path, capture_output=True)
    assert b"database is locked" in done.stderr


def test_a_proof_that_cannot_be_written_is_a_bad_output(tmp_path):
    (tmp_path / "4x4").touch()
    done = run("search", "--rows", 4, "--columns", 4, "--proof", tmp_path)
    assert (done.returncode, "4x4: cannot be written" in done.stderr) == (2, True)


def test_stored_tours_are_checked_again(tmp_path):
    store = tmp_path / "s.db"
    search([3], [4], store=store)
    with closing(sqlite3.connect(store)) as db, db:
        db.execute("UPDATE results SET squares = '[[0,0],[2,2]]'")
    with pytest.raises(InputError, match="damaged"):
        tourwright.recall(store, 3, 4)
    survey = search([3], [4], store=store)
    assert (survey.damaged, len(survey.results[3, 4].squares)) == ({(3, 4)}, 11)


@pytest.mark.parametrize("kind", ["text", "other database", "newer"])
def test_a_foreign_file_is_refused_and_untouched(tmp_path, kind):
    path = tmp_path / "s.db"
    if kind == "text":
        path.write_text("my thesis")
    else:
        if kind == "newer":
            search([2], [2], store=path)
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA user_version = 3")
    before = path.read_bytes()
    with pytest.raises(InputError, match="untouched"):
        search([2], [3], store=path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_proofs_are_written_even_for_what_is_already_stored(tmp_path):
    for proof in (None, tmp_path / "proofs"):
        search([4], [4, 5], missing=0, store=tmp_path / "s.db", proof=proof)
    assert all(tourwright.check_proof(king(b), tmp_path / "proofs" / b) for b in ("4x4", "4x5"))


@pytest.mark.parametrize(
    "words",
    [
        ["--rows", "9..2"],
        ["--rows", "0"],
        ["--missing", "few"],
        ["--jobs", "0"],
        ["--rows", "1..999999999"],
    ],
)
def test_bad_options(words):
    assert run("search", "--rows", 2, "--columns", 2, *words).returncode == 2


@pytest.mark.slow
def test_a_cluster_with_a_worker_killed_midway(tmp_path):
    with dask_cluster(tmp_path) as (address, workers):
        process = subprocess.Popen(
            [*COMMAND, *SWEEP, "--scheduler", address], stdout=subprocess.PIPE, text=True
        )
        first = [process.stdout.readline() for _ in range(6)]
        workers[0].kill()
        assert_swept("".join(first) + process.stdout.read())
        assert process.wait() == 0
        words = ["compare", "-", "--models", "order", "--scheduler", address]
        compared = run(*words, stdin=json.dumps(king("3x4", missing="fewest")))
        assert (compared.returncode, "optimal" in compared.stdout) == (0, True)
        order = registry.BUILT_IN["order"]
        own = replace(order, name="own", encode=lambda *given: order.encode(*given))
        tourwright.register(own)
        assert search([3], [4], model="own", scheduler=address).results[3, 4].model == "own"
