"""What a solve has done and spent so far."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from tourwright.models.core.model import Answer, Arrays, Backend, Checkpoint
from tourwright.models.problem.errors import WillNotFit
from tourwright.models.problem.problems import Problem
from tourwright.solver.processes.memory import (
    Allowance,
    free_bytes,
    in_gigabytes,
    own_bytes,
    peak_bytes,
)

UNCHECKED = "unchecked_refutations"  # in the statistics: how often an outside solver was believed
_SURELY_FREE = 2**26  # bytes
_USABLE = 0.9  # of the free memory


@dataclass(frozen=True)
class Progress:
    """What a solve is doing now, and its statistics so far."""

    activity: str
    backend: Backend | None
    stats: Mapping[str, Any]


class _Unkept:
    def load(self) -> None:
        return None

    def save(self, arrays: Callable[[], Arrays]) -> None:
        pass


class Accounts:
    def __init__(self, seed: int = 0, workers: int = 1) -> None:
        self.seed, self.workers = seed, workers
        self.on_progress: Callable[[Progress], None] = lambda progress: None
        self.offer: Callable[[Answer], None] = lambda best_so_far: None
        self.checkpoint: Callable[[Problem, str], Checkpoint] = lambda problem, name: _Unkept()
        self.memory: Allowance | None = None
        self.backend: Backend | None = None
        self.goal = ""  # what the current series of solves is for
        self._activity = ""
        self._began, self._solve_seconds = time.perf_counter(), 0.0
        self._bytes_before = peak_bytes()  # the libraries, and all that a forking caller holds
        self._largest: dict[str, Any] = {}
        self._counts: Counter[str] = Counter()

    def report(self, activity: str) -> None:
        self._activity = activity
        self._announce("")

    def set_goal(self, goal: str) -> None:
        self.goal = goal
        self._announce("")

    def require_memory(self, more_bytes: int) -> None:
        if more_bytes <= _SURELY_FREE:
            return
        needed = own_bytes() - self._bytes_before + more_bytes
        if more_bytes > _USABLE * (free := free_bytes()):
            cause = f"it needs {in_gigabytes(more_bytes)} more, and {in_gigabytes(free)} are free"
        elif self.memory and needed > self.memory.most_bytes:
            cause = self.memory.refusal()
        else:
            return
        raise WillNotFit(f"it will not fit in memory: at {self._activity}, {cause}")

    def _announce(self, detail: str) -> None:
        activity = "; ".join(filter(None, (self.goal, self._activity, detail)))
        self.on_progress(Progress(activity, self.backend, self.stats))

    def begin(self, backend: Backend, solver: str, variables: int, constraints: int) -> None:
        self.backend = backend
        if constraints >= self._largest.get("constraints", 0):
            self._largest = {"solver": solver, "variables": variables, "constraints": constraints}
        self._announce(f"{solver} on {variables:,} variables, {constraints:,} constraints")

    def count(self, counts: Mapping[str, int]) -> None:
        self._counts.update(counts)

    @property
    def conflicts(self) -> int:
        """So far, with a cut counted as one."""
        return self._counts["conflicts"] + self._counts["cuts"]

    @contextmanager
    def solving(self) -> Iterator[None]:
        began, before = time.perf_counter(), self._solve_seconds
        yield
        self._solve_seconds = before + time.perf_counter() - began  # it may be nested

    @contextmanager
    def without_a_solver(self) -> Iterator[None]:
        """For a model that takes over from one: the statistics do not name what it never ran."""
        before = self.backend, self._largest
        self.backend, self._largest = None, {}
        try:
            yield
        finally:
            self.backend, self._largest = before

    @property
    def stats(self) -> dict[str, Any]:
        elapsed = time.perf_counter() - self._began
        solve_seconds = self._solve_seconds if self.backend else elapsed
        return {
            "build_seconds": round(elapsed - solve_seconds, 4),
            "solve_seconds": round(solve_seconds, 4),
            "seed": self.seed,
            "peak_megabytes": max(round((peak_bytes() - self._bytes_before) / 2**20), 1),
            **self._largest,
            **self._counts,
        }
