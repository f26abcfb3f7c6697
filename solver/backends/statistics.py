"""What each method has cost and given."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tourwright.models.core.encoding import Backend

UNCHECKED = "unchecked_refutations"  # a count: how often an outside solver was believed


@dataclass
class Cost:
    """Kept by whichever process runs the method."""

    effort: int = 0
    solver_seconds: float = 0
    backend: Backend | None = None
    largest: Mapping[str, Any] = field(default_factory=dict)  # formula, and its solver
    counts: Counter[str] = field(default_factory=Counter)  # the solvers' own


@dataclass
class MethodStatistics:
    name: str
    worker: int
    cost: Cost = field(default_factory=Cost)
    routes: int = 0  # each better than the last
    bounds: int = 0
    past_seconds: float = 0
    activity: str = ""  # what it was doing when another took over
    turn_began: float | None = None  # on a clock that all processes share

    @property
    def seconds(self) -> float:
        return self.past_seconds + (time.monotonic() - self.turn_began if self.turn_began else 0)

    def end_turn(self, cost: Cost) -> None:
        self.cost, self.past_seconds, self.turn_began = cost, self.seconds, None

    def as_json(self) -> dict[str, Any]:
        spent = {"seconds": round(self.seconds, 4), "effort": self.cost.effort}
        gave = {"routes": self.routes, "bounds": self.bounds}
        return {"name": self.name, "worker": self.worker, **spent, **gave}


@dataclass(frozen=True)
class Progress:
    """What a solve is doing now, and its statistics so far."""

    activity: str
    stats: Mapping[str, Any]
    methods: Sequence[MethodStatistics] = ()
    cost: Cost = field(default_factory=Cost)  # of the method that is running
