"""One hard instance on more cores: python benchmarks/cases.py [TABLE] [WORD...]

The table `two` times one worker beside two on one method, and `plans` on whole plans. `many` runs
the cases that 64 and 1,000 workers would be given, one after another, and lays their times out on
that many clocks. `sweeps` times a sweep of counts beside its longest board. Words pick rows.
"""

import heapq
import itertools
import json
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path
from statistics import median
from unittest.mock import patch

from timing import SEEDS, ours, print_head, print_row, shown, side_by_side

import tourwright
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.cases import case_worker, in_cases as case_runs
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.planning.counts import counted
from tourwright.solver.planning.planner import plan_to_solve
from tourwright.solver.planning.running import solved
from tourwright.solver.settings import Settings

MOST_SOLVERS_KEPT = 64  # for memory; a further worker builds its formula again for every case


def tour(piece, board, **rules):
    return {"problem": "tour", "piece": piece, "board": board, **rules}


# An instance, a command and a model.
IN_CASES = {
    "refute uncrossed knight 7x7, 26 squares": (
        tour("knight", "7x7", uncrossed=True, missing=23),
        "solve",
        "cycles",
    ),
    "refute even king 7x7, 43 squares": (
        tour("king", "7x7", parity="even", missing=6),
        "solve",
        "order",
    ),
    "count odd king 7x7, 48 squares": (
        tour("king", "7x7", parity="odd", missing=1),
        "count",
        "order",
    ),
}
IN_THREADS = {
    "longest even king 8x8": (
        tour("king", "8x8", parity="even", missing="fewest"),
        "solve",
        "backtrack",
    ),
}

FROM_THE_CENTRE = tour("king", "9x9", parity="odd", start=[4, 4])
# An instance, a command and its options.
BY_PLAN = {
    "refute odd king 9x9 from the centre": (FROM_THE_CENTRE, "solve"),
    "the same by `order`": (FROM_THE_CENTRE, "solve", "--model", "order"),
    "refute odd king 7x8": (tour("king", "7x8", parity="odd"), "solve", "--from-scratch"),
    "find odd king 9x9": (tour("king", "9x9", parity="odd"), "solve", "--from-scratch"),
    "closed knight 8x8": (tour("knight", "8x8", closed=True), "solve"),
    "closed knight 300x300": (tour("knight", "300x300", closed=True), "solve"),
    "fewest turns, closed knight 8x8": (
        tour("knight", "8x8", closed=True, minimise="turns"),
        "solve",
    ),
    "longest uncrossed knight 6x6": (
        tour("knight", "6x6", uncrossed=True, missing="fewest"),
        "solve",
    ),
    "count odd king 7x9": (tour("king", "7x9", parity="odd"), "count"),
}


def picked(rows, words):
    return [(name, row) for name, row in rows.items() if not words or any(w in name for w in words)]


def two(*words):
    print_head("Question", "Model", "One worker", "Two", "Gain")
    for name, (instance, command, model) in picked(IN_CASES | IN_THREADS, words):
        both = [ours(instance, "--model", model, "--workers", n, command=command) for n in "12"]
        one, pair = side_by_side(both, limit=120)
        print_row(name, f"`{model}`", shown(one), shown(pair), f"{one.seconds / pair.seconds:.2f}")


def plans(*words):
    print_head("Question", "One worker", "Two", "Ratio")
    for name, (instance, command, *options) in picked(BY_PLAN, words):
        both = [ours(instance, *options, "--workers", n, command=command) for n in "12"]
        one, pair = side_by_side(both, limit=60, seeds=range(5))
        print_row(name, shown(one), shown(pair), f"{pair.seconds / one.seconds:.2f}")


class Clocks:
    """A pool that runs each case at once, and hands it back when its worker's clock says so."""

    def __init__(self, size):
        self.size, self.now, self.seconds = size, 0.0, []
        self._idle, self._busy = list(range(size))[::-1], []
        self._solvers, self._order = [{} for _ in range(MOST_SOLVERS_KEPT)], itertools.count()

    @property
    def running(self):
        return [key for _, _, key, _, _ in self._busy]

    def has_room(self):
        return bool(self._idle)

    def submit(self, key, task):
        number, began = self._idle.pop(), time.process_time()
        case_worker.workers_by_run = self._solvers[number] if number < MOST_SOLVERS_KEPT else {}
        outcome = task()
        self.seconds.append(time.process_time() - began)
        ends = self.now + self.seconds[-1]
        heapq.heappush(self._busy, (ends, next(self._order), key, outcome, number))

    def finished(self):
        self.now, _, key, outcome, number = heapq.heappop(self._busy)
        self._idle.append(number)
        return [(key, outcome)]


def on_clocks(instance, command, model, workers):
    """The coordinator's own time is added in full, as if the workers waited for it."""
    problem, engine, pool = tourwright.load(instance), LocalEngine(), Clocks(workers)
    # Naming a cluster puts all the work into cases; the clocks then stand in for it.
    settings = Settings(model, scheduler="clocks" if workers > 1 else None)
    began = time.process_time()
    with patch.object(case_runs, "open_pool", return_value=nullcontext(pool)):
        if command == "count":
            counted(problem, settings, Counting("directed"), engine)
        else:
            solved(plan_to_solve(problem, settings), settings, engine)
    return time.process_time() - began - sum(pool.seconds) + pool.now, pool.seconds


def many(*words):
    print_head("Question", "Workers", "Cases", "Their sum", "The longest", "Seconds", "Gain")
    for name, row in picked(IN_CASES, words):
        alone, _ = on_clocks(*row, 1)
        for workers in (64, 1000):
            seconds, cases = on_clocks(*row, workers)
            figures = (f"{figure:.3g}" for figure in (sum(cases), max(cases), seconds))
            print_row(name, f"{workers:,}", f"{len(cases):,}", *figures, f"{alone / seconds:.1f}")


def sweeps():
    def seconds(*words):
        began = time.perf_counter()
        command = [sys.executable, "-m", "tourwright", *map(str, words)]
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - began

    print_head("Closed knight's tours", "n = 100", "Every n to 100", "Ratio")
    for rows in (3, 5):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "closed.yaml")
            file.write_text(json.dumps(tour("knight", [rows, 100], closed=True)))
            sweep = ["search", file, "--rows", rows, "--columns", "1..100", "--count", "--jobs", 1]
            pairs = [(seconds("count", file), seconds(*sweep)) for _ in SEEDS]
        one, every = (median(column) for column in zip(*pairs, strict=True))
        print_row(f"{rows} x n", f"{one:.3g}", f"{every:.3g}", f"{every / one:.2f}")


if __name__ == "__main__":
    table, *words = sys.argv[1:] or ["two"]
    {"two": two, "plans": plans, "many": many, "sweeps": sweeps}[table](*words)
