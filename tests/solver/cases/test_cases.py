"""One instance in cases: nothing is lost or counted twice, whoever dies."""

import json
import os
import random
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, nullcontext, suppress
from functools import partial

import brute
import psutil
import pytest
from helpers import COMMAND, all_gone, dask_cluster, king, knight, run, saved, started
from symmetry_classes import classes

import tourwright
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.cases import (
    case_worker,
    coordinator as coordinator,
    in_cases as case_runs,
)
from tourwright.solver.cases.case_tree import Tree, covers_once
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.planning.assignment import proof_in_cases
from tourwright.solver.planning.count_plans import plan_to_count
from tourwright.solver.planning.counts import counted
from tourwright.solver.planning.planner import plan_to_solve
from tourwright.solver.planning.running import solved
from tourwright.solver.proofs import certificate, proof_folders
from tourwright.solver.settings import Settings

REFUTED = king("6x6", parity="even", missing=4)
COUNTED, ITS_TOURS = knight("5x6", start="a1"), 4542


class Stopped(Exception):
    pass


class CarelessPool:
    """Three workers in this process. Their outcomes come in any order, and some are lost."""

    size = 3

    def __init__(self, chance, monkeypatch, tasks=-1):
        self._chance, self._monkeypatch, self._tasks_left = chance, monkeypatch, tasks
        self._memories, self._ended, self._until_a_loss = [{}, {}, {}], [], 4

    @property
    def running(self):
        return [key for key, _ in self._ended]

    def has_room(self):
        return len(self._ended) < self.size

    def submit(self, key, task):
        if self._tasks_left == 0:
            raise Stopped
        self._tasks_left, self._until_a_loss = self._tasks_left - 1, self._until_a_loss - 1
        self._monkeypatch.setattr(
            case_worker, "workers_by_run", self._chance.choice(self._memories)
        )
        outcome = task()
        if self._until_a_loss <= 0 and not key.deaths:
            outcome, self._until_a_loss = None, self._chance.randrange(30)
        self._ended.append((key, outcome))

    def finished(self):
        return [self._ended.pop(0 if self._chance.random() < 0.9 else -1)]

    def abandon(self):
        self._ended.clear()


@pytest.fixture
def in_cases(monkeypatch, tmp_path):
    """Runs the work with tiny cases, stopping it now and then and starting it again."""
    monkeypatch.setattr(coordinator, "SHORT_EFFORT", 2)
    monkeypatch.setattr(coordinator, "FULL_EFFORT", 10)
    monkeypatch.setattr(case_worker, "EFFORT_OF_A_TOUR", 2)

    def finish(work, model, chance):
        settings = Settings(model, store=tmp_path / f"{chance.random()}.db")
        for tasks in (chance.randrange(5), chance.randrange(20), -1):
            pool = nullcontext(CarelessPool(chance, monkeypatch, tasks))
            monkeypatch.setattr(case_runs, "open_pool", lambda *_, pool=pool, **__: pool)
            with suppress(Stopped):
                return work(settings=settings, engine=LocalEngine())
        raise AssertionError

    return finish


@pytest.mark.parametrize(
    "batch", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 12))]
)
def test_counts_against_brute_force(batch, in_cases):
    split = 0
    for seed in range(batch * 70, batch * 70 + 70):
        chance = random.Random(seed)
        instance = brute.random_tour(chance) | {"missing": chance.choice([0, 1, 2])}
        try:
            model = chance.choice(["order", "steps", "cycles"])
            tour, counting = tourwright.load(instance), Counting("directed")
            plan_to_count(tour, Settings(model), counting, lists=False)
        except tourwright.InputError:
            continue
        if len(tours := brute.tours(instance)) < 300:
            expected = classes(instance, tours, "directed")
            result = in_cases(partial(counted, tour, counting=counting), model, chance)
            assert (result.facts["count"], result.facts["exact"]) == (expected, True), instance
            split += result.stats.get("cases", 0) > 1
    assert split > 5


@pytest.mark.parametrize(
    ("instance", "model", "status"),
    [
        (king("4x4"), "order", "infeasible"),
        (king("4x4", missing=2), "order", "feasible"),
        (king("4x4", missing="fewest"), "order", "optimal"),
        (king("3x4"), "steps", "infeasible"),
        (knight("4x5", closed=True), "adder", "infeasible"),
        (knight("5x6", closed=True), "adder", "feasible"),
    ],
)
def test_a_solve_in_cases(instance, model, status, in_cases):
    plan = plan_to_solve(tourwright.load(instance), Settings(model))
    result = in_cases(partial(solved, plan), model, random.Random(0))
    assert (result.status, "cases" in result.stats) == (status, True)


@pytest.mark.parametrize("seed", range(3))
def test_a_proof_in_cases_replays_and_fails_without_them(seed, in_cases, tmp_path):
    tour = tourwright.load(king("4x5"))
    refuted = tourwright.Result(tour, "infeasible", "order")

    def prove(settings, engine):
        return certificate.certified(refuted, None, engine, proof_in_cases(settings, engine))

    folder = tmp_path / "proof"
    folder.mkdir()
    proof_folders.saved(in_cases(prove, None, random.Random(seed)), folder)
    assert tourwright.check_proof(tour, folder)
    (proof,) = folder.glob("*.drat")
    lines = proof.read_text().splitlines()
    proof.write_text("\n".join(lines[len(lines) // 2 :]) + "\n")
    assert not tourwright.check_proof(tour, folder)


@pytest.mark.parametrize(
    ("parts", "covers"),
    [
        ([()], True),
        ([(1,), (-1, 2), (-1, -2)], True),
        ([(1,), (-1, 2)], False),
        ([(1,), (1,), (-1,)], False),
        ([(1,), (-1,), (2,)], False),
        ([(), (1,), (-1,)], False),
    ],
)
def test_parts_cover_their_case_once(parts, covers):
    assert covers_once(parts) == covers
    if not covers:
        with pytest.raises(ValueError, match="do not cover"):
            Tree().learn((), tuple(parts))


def cases_in(store):
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"file:{store}?mode=ro", uri=True)) as db:
        return db.execute("SELECT count(*) FROM cases").fetchone()[0]
    return 0


def wait_for_cases(store, cases, process):
    while cases_in(store) < cases:
        assert process.poll() is None
        time.sleep(0.01)


def test_a_worker_is_killed_and_then_the_command(tmp_path):
    store = tmp_path / "s.db"
    words = ["count", saved(tmp_path, COUNTED), "--model", "cycles", "--json"]
    words += ["--workers", 2, "--store", store]
    process, _ = started(*words)
    wait_for_cases(store, 2, process)
    everyone = psutil.Process(process.pid).children(recursive=True)
    everyone[-1].kill()
    wait_for_cases(store, cases_in(store) + 2, process)
    everyone = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    process.communicate()
    assert all_gone(everyone)
    kept = cases_in(store)
    result = json.loads(run(*words).stdout)
    assert (result["facts"]["count"], result["facts"]["exact"]) == (ITS_TOURS, True)
    assert result["stats"]["cases_recalled"] == kept
    assert json.loads(run(*words).stdout)["stats"]["recalled"]


def test_a_damaged_case_is_reported_and_never_skipped(tmp_path):
    store = tmp_path / "s.db"
    asked = {"model": "cycles", "store": store}
    tourwright.count(COUNTED, limit=300, **asked)
    with closing(sqlite3.connect(store)) as db, db:
        db.execute("UPDATE cases SET outcome = x'00' WHERE rowid = 1")
    with pytest.raises(tourwright.InputError, match="one of its cases cannot be read"):
        tourwright.count(COUNTED, **asked)


@pytest.mark.slow
def test_a_killed_refutation_goes_on_and_gives_a_proof(tmp_path):
    store, file = tmp_path / "s.db", saved(tmp_path, REFUTED)
    words = ["solve", file, "--model", "order", "--workers", 2, "--store", store]
    words += ["--proof", tmp_path / "proof"]
    for _ in range(3):
        before = cases_in(store)
        process, _ = started(*words)
        wait_for_cases(store, before + 15, process)
        process.kill()
        process.communicate()
    assert run(*words).returncode == 0
    assert run("check", file, "--proof", tmp_path / "proof").returncode == 0


@pytest.mark.slow
def test_a_cluster_loses_a_worker(tmp_path):
    store = tmp_path / "s.db"
    with dask_cluster(tmp_path) as (address, workers):
        words = ["count", saved(tmp_path, COUNTED), "--model", "cycles", "--json"]
        process, _ = started(*words, "--scheduler", address, "--store", store)
        wait_for_cases(store, 4, process)
        workers[0].kill()
        assert json.loads(process.communicate()[0])["facts"]["count"] == ITS_TOURS
        proof = tmp_path / "proof"
        result = tourwright.solve(REFUTED, model="order", scheduler=address, proof=proof)
        assert (result.status, result.stats["cases"] > 1) == ("infeasible", True)
        assert tourwright.check_proof(REFUTED, proof)


SLEEPER = """
import os, pathlib, time
from dataclasses import replace
import tourwright
from tourwright.models import registry

def encode(tour, options):
    encoding = registry.BUILT_IN["cycles"].encode(tour, options)
    if "IS_THE_CLIENT" not in os.environ:  # so this is a worker
        pathlib.Path(f"{os.getpid()}.pid").touch()
        time.sleep(600)
    return encoding

tourwright.register(replace(registry.BUILT_IN["cycles"], name="sleeper", encode=encode))
"""


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("command", ["compare", "count"])
def test_a_cluster_stops_solving_when_the_command_does(tmp_path, command, stop):
    (plugin := tmp_path / "sleeper.py").write_text(SLEEPER)
    with dask_cluster(tmp_path) as (address, _):
        words = [command, saved(tmp_path, COUNTED), "--plugin", plugin, "--model", "sleeper"]
        words += ["--scheduler", address, "--time-limit", 600]
        process = subprocess.Popen(
            [*COMMAND, *map(str, words)], env=os.environ | {"IS_THE_CLIENT": "1"}
        )
        while not (begun := list(tmp_path.glob("*.pid"))):
            assert process.poll() is None
            time.sleep(0.05)
        solvers = [psutil.Process(int(file.stem)) for file in begun]
        process.send_signal(stop)
        process.wait()
        assert all_gone(solvers)
        survey = tourwright.search([3], [4, 5], scheduler=address)
        assert [result.status for result in survey.results.values()].count("unknown") == 0
