"""The options that the commands share."""

import time
from dataclasses import dataclass
from numbers import Real

from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.limits import require_count


@dataclass(frozen=True)
class Settings:
    model: str | None = None
    time_limit: float | None = None
    seed: int = 0
    workers: int = 1
    from_scratch: bool = False

    def __post_init__(self) -> None:
        limit = self.time_limit
        if limit is not None and not (isinstance(limit, Real) and limit > 0):
            raise InputError(f"the time limit is a number of seconds above 0; found {limit!r}")
        require_count("the seed", self.seed, 0, 2**63 - 1)
        require_count("the number of workers", self.workers)
        limits.WORKERS.enforce(self.workers)
        object.__setattr__(self, "seed", int(self.seed))

    @property
    def time_ran_out(self) -> str:
        return f"the time limit of {self.time_limit:g} s ran out"

    def deadline(self) -> float | None:
        """When the time runs out, if it starts now."""
        return None if self.time_limit is None else time.monotonic() + self.time_limit
