"""The options that the commands share."""

import shlex
import time
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any

from tourwright.models import registry
from tourwright.models.core.model import Model
from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.limits import require_count
from tourwright.models.problem.problems import Problem
from tourwright.solver.core.origins import Origin
from tourwright.solver.core.outside_models import default_model, is_outside, outside_variant
from tourwright.solver.plugins.loading import model_named
from tourwright.solver.plugins.stand_ins import plugin_of
from tourwright.solver.processes.memory import Allowance
from tourwright.solver.processes.programs import Command, words_of


@dataclass(frozen=True)
class Settings:
    """They carry the model that they name, so a user's model is known wherever they are sent."""

    model: str | None = None
    time_limit: float | None = None
    seed: int = 0
    workers: int = 1
    from_scratch: bool = False
    sat_command: Command | None = None
    memory: Allowance | None = None  # a count has one
    _named: Model | None = field(default=None, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        limit = self.time_limit
        if limit is not None and not (isinstance(limit, Real) and limit > 0):
            raise InputError(f"the time limit is a number of seconds above 0; found {limit!r}")
        require_count("the seed", self.seed, 0, 2**63 - 1)
        require_count("the number of workers", self.workers)
        limits.WORKERS.enforce(self.workers)
        object.__setattr__(self, "seed", int(self.seed))
        if self.model is not None:
            object.__setattr__(self, "_named", model_named(self.model))
        if self.sat_words and self.model is not None:
            object.__setattr__(self, "model", outside_variant(self.model))
        elif self.model and self._named and is_outside(self.model):
            raise InputError(f"model {self.model} needs --sat-command, as in 'cadical -q'")

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        if self._named:
            registry.put(self._named)

    @property
    def sat_words(self) -> tuple[str, ...] | None:
        return None if self.sat_command is None else words_of(self.sat_command)

    @property
    def origin(self) -> Origin:
        plugin = plugin_of(self._named) if self._named else None
        words = self.sat_words
        return Origin(plugin.digest if plugin else None, shlex.join(words) if words else None)

    def for_problem(self, problem: Problem, counting: bool = False) -> "Settings":
        """An outside solver needs a formula, so it names a model where the user has not."""
        if self.sat_command is None or self.model is not None:
            return self
        return replace(self, model=default_model(problem, counting))

    def require_proving(self) -> None:
        if self.sat_command is not None:
            raise InputError("an outside solver gives no proof; leave out --proof or --sat-command")

    @property
    def time_ran_out(self) -> str:
        return f"the time limit of {self.time_limit:g} s ran out"

    def deadline(self) -> float | None:
        """When the time runs out, if it starts now."""
        return None if self.time_limit is None else time.monotonic() + self.time_limit
