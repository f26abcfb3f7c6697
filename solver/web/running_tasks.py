"""The page's tasks: each in a thread that watches a solver process."""

import secrets
import threading
import time
from dataclasses import dataclass, field
from typing import Any

from tourwright.models.problem.errors import TourwrightError
from tourwright.solver.result import Result
from tourwright.solver.web.page_limits import SOLVES
from tourwright.solver.web.tasks import PageTask

_KEPT = 20
_SECONDS_TO_RELOAD = 5


@dataclass
class PageSolve:
    is_advice: bool  # a hint or a check
    began: float = field(default_factory=time.monotonic)
    activity: str = "starting"
    cancelled: bool = False
    left_at: float | None = None  # when its page last went away
    polls_since_leaving: int = 0
    is_abandoned: bool = False
    results: list[Result] = field(default_factory=list)
    outcome: dict[str, Any] | None = None

    def state(self) -> dict[str, Any]:
        seconds = round(time.monotonic() - self.began, 1)
        return self.outcome or {"state": "running", "activity": self.activity, "seconds": seconds}

    def note_leaving(self) -> None:
        self.polls_since_leaving, self.left_at = 0, time.monotonic()

    def run(self, task: PageTask) -> None:
        try:
            self.results, shown = task(self._watch)
            if self.is_abandoned and shown.get("is_stopped"):
                shown["reason"] = "The search was stopped when you left the page."
            self.outcome = {"state": "done", **shown}
        except Exception as error:
            self.outcome = {
                "state": "failed",
                "error": str(error) if isinstance(error, TourwrightError) else repr(error),
            }

    def _watch(self, activity: str) -> None:
        self.activity = activity
        # One poll may have been on its way when the page left, so only a second shows it is back.
        if self.left_at is not None and self.polls_since_leaving < 2:
            self.is_abandoned = time.monotonic() > self.left_at + _SECONDS_TO_RELOAD
        if self.cancelled or self.is_abandoned:
            raise KeyboardInterrupt  # ends the solve as Ctrl-C does, with the best so far


class PageSolves(dict[str, PageSolve]):
    @property
    def are_busy(self) -> bool:
        return sum(solve.outcome is None for solve in self.values()) >= SOLVES.most

    def start(self, task: PageTask, is_advice: bool) -> str:
        """Advice is kept apart, so that many hints push no answer out."""
        alike = [
            key for key, solve in self.items() if solve.outcome and solve.is_advice == is_advice
        ]
        for key in alike[:-_KEPT]:
            del self[key]
        key = secrets.token_urlsafe(12)
        self[key] = PageSolve(is_advice)
        threading.Thread(target=self[key].run, args=(task,), daemon=True).start()
        return key
