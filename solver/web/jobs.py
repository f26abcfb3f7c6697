"""The page's solves: each in a thread that watches a solver process, and within limits."""

import secrets
import threading
import time
from dataclasses import dataclass, field
from typing import Any

import tourwright
from tourwright.models.problem.errors import TourwrightError
from tourwright.models.problem.limits import Limit
from tourwright.models.problem.problems import Distances, Path, Problem
from tourwright.solver.core.result import Result
from tourwright.solver.core.supervisor import Interrupted
from tourwright.solver.views.pictures.replay import replay_data

SECONDS = Limit(300, "seconds for a solve on this page")
SQUARES = Limit(250_000, "squares for a tour or bounce on this page")
AXES = Limit(2_000, "axes on this page")
SOLVES = Limit(2, "solves at once on this page")
_KEPT = 20


@dataclass
class PageSolve:
    began: float = field(default_factory=time.monotonic)
    activity: str = "starting"
    cancelled: bool = False
    result: Result | None = None
    outcome: dict[str, Any] | None = None

    def state(self) -> dict[str, Any]:
        seconds = round(time.monotonic() - self.began, 1)
        return self.outcome or {"state": "running", "activity": self.activity, "seconds": seconds}

    def run(self, problem: Problem, seconds: float) -> None:
        try:
            try:
                result = tourwright.solve(problem, time_limit=seconds, progress=self._watch)
            except Interrupted as interruption:
                result = interruption.result
            replay = None if isinstance(problem, Distances) else replay_data(result)
            self.result = result
            self.outcome = {
                "state": "done",
                "status": result.status,
                "text": str(result),
                "replay": replay,
            }
        except Exception as error:
            self.outcome = {
                "state": "failed",
                "error": str(error) if isinstance(error, TourwrightError) else repr(error),
            }

    def _watch(self, activity: str) -> None:
        self.activity = activity
        if self.cancelled:
            raise KeyboardInterrupt  # ends the solve as Ctrl-C does, with the best so far


class PageSolves(dict[str, PageSolve]):
    @property
    def are_busy(self) -> bool:
        return sum(job.outcome is None for job in self.values()) >= SOLVES.most

    def start(self, problem: Problem, seconds: float) -> str:
        advice = "the command line allows more"
        AXES.enforce(problem.board.dimension, advice)
        if not isinstance(problem, Path | Distances) and problem.board.can_be_listed:
            SQUARES.enforce(problem.board.size, advice)
        for key in [key for key, job in self.items() if job.outcome][:-_KEPT]:
            del self[key]
        key = secrets.token_urlsafe(12)
        self[key] = PageSolve()
        threading.Thread(target=self[key].run, args=(problem, seconds), daemon=True).start()
        return key
