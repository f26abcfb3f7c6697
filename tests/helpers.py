import json
import math
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tourwright import list_models, load
from tourwright.models import registry
from tourwright.models.core.encoding import SatEncoding
from tourwright.models.core.formula import Formula
from tourwright.models.core.model import Model
from tourwright.solver.api.count import counting_of
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.planning.counts import counted, listed
from tourwright.solver.planning.planner import plan_to_solve
from tourwright.solver.planning.running import solved
from tourwright.solver.settings import Settings

ROOT = Path(__file__).parent.parent
HOSTILE = r"</title></script><img src=x onerror=alert(1)> & $x^2$ \input{x} %é日"
COMMAND = [sys.executable, "-m", "tourwright"]


def batches(quick, total):
    """The numbers of batches of seeds, of which all but the first few are slow."""
    return [pytest.param(n, marks=[pytest.mark.slow] * (n >= quick)) for n in range(total)]


def solve_here(instance, model=None, seed=0, from_scratch=False, engine=None, show=id):
    """Solve without a child process, which thousands of small cases cannot afford."""
    settings = Settings(model, seed=seed, from_scratch=from_scratch)
    return solved(
        plan_to_solve(load(instance), settings), settings, engine or LocalEngine(seed), show
    )


def count_here(instance, undirected=False, up_to_symmetry=False, model=None):
    counting = counting_of(undirected, up_to_symmetry)
    facts = counted(load(instance), Settings(model), counting, LocalEngine()).facts
    assert facts["exact"]
    return facts["count"]


def list_here(instance, model=None):
    return listed(load(instance), Settings(model), Counting("directed"), LocalEngine())


def least_missing(instance):
    """The bound that the short arguments put on a longest tour."""
    result = solve_here(instance | {"missing": "fewest"}, "counting")
    return result.facts.get("missing_at_least", 0)


def picked(instance, **options):
    (name,) = (report.name for report in list_models(instance, **options) if report.picked)
    return name


def methods_run(result):
    return {method["name"] for method in result.stats["methods"]}


def model_that_says(name, squares):
    """A user's model that gives this route to any question, or else refutes it."""

    def encode(problem, options):
        formula = Formula()
        variable = formula.variables("said", 1)
        formula.add(variable)
        if squares is None:
            formula.add(-variable)
        return SatEncoding(formula, lambda true: squares)

    return Model(name, "", encode=encode, takes=lambda rule: True)


# Each of these may leave a small instance open; any other method settles what it takes.
PARTIAL = ("counting", "fixing", "frontier", "patching", "prices", "reachability")


def models_for(instance, complete=True):
    """The methods that take an instance and settle it; or else those that may leave it open."""
    problem = load(instance)
    return [
        name
        for name, method in registry.by_name().items()
        if not method.declines(problem)
        if complete == (method.can_refute and name not in PARTIAL)
    ]


def king(board, **rules):
    return {"problem": "tour", "board": board, "piece": "king", "parity": "odd", **rules}


def knight(board, **rules):
    return {"problem": "tour", "board": board, "piece": "knight", **rules}


def run(*words, stdin=None, **options):
    command = [*COMMAND, *map(str, words)]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, **options)
    assert "Traceback" not in done.stderr
    return done


def saved(folder, instance, name="instance.yaml"):
    path = folder / name
    path.write_text(json.dumps(instance))
    return path


def started(*words, **options):
    """A running command, and its solver processes."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
    process = subprocess.Popen([*COMMAND, *map(str, words)], start_new_session=True, **pipes)
    while not (children := psutil.Process(process.pid).children(recursive=True)):
        assert process.poll() is None
        time.sleep(0.02)
    return process, children


def all_gone(processes):
    def running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 10
    while any(map(running, processes)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return not any(map(running, processes))


@contextmanager
def dask_cluster(folder):
    """The address of a scheduler on this machine, and the processes of its two workers."""
    distributed = pytest.importorskip("distributed")
    place = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, **place) as cluster:
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        worker += ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"]
        worker += ["--dashboard-address", "127.0.0.1:0"]
        workers = [subprocess.Popen(worker, stderr=subprocess.DEVNULL, cwd=folder) for _ in "ab"]
        try:
            cluster.wait_for_workers(2, timeout=60)
            yield cluster.scheduler_address, workers
        finally:
            for one in workers:
                one.kill()
                one.wait()


KNOWN = json.loads((ROOT / "tests/data/known-values.json").read_text())
FAMILIES = {
    "odd": {},
    "even": {"parity": "even"},
    "odd_not_rapidly_filling": {"rapidly_filling": False},
}
# (instance without `missing`, squares on the board, squares in a longest tour, such tours)
LONGEST = [
    (king(board, **rules), math.prod(map(int, board.split("x"))), length, tours)
    for family, rules in FAMILIES.items()
    for board, (length, tours) in KNOWN["longest_king_tours"][family].items()
]
