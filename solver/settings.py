"""The options that the commands share."""

import shlex
import time
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from tourwright.models import registry
from tourwright.models.core.encoding import OUTSIDE
from tourwright.models.core.method import Method
from tourwright.models.core.model import Model
from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.limits import require_count
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.origins import Origin
from tourwright.solver.parallel.memory import Allowance
from tourwright.solver.parallel.programs import Command, words_of
from tourwright.solver.plugins.proxies import plugin_of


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
    store: FilePath | None = None  # these two are for one hard instance, and not for a study
    scheduler: str | None = None
    _named: Method | None = field(default=None, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        limit = self.time_limit
        if limit is not None and not (isinstance(limit, Real) and limit > 0):
            raise InputError(f"the time limit is a number of seconds above 0; found {limit!r}")
        require_count("the seed", self.seed, 0, 2**63 - 1)
        require_count("the number of workers", self.workers)
        limits.WORKERS.enforce(self.workers)
        object.__setattr__(self, "seed", int(self.seed))
        if self.model is not None:
            from tourwright.solver.plugins.loading import model_named

            is_users = (method := model_named(self.model)) in registry.USERS_MODELS.values()
            object.__setattr__(self, "_named", method if is_users else None)
        if self.sat_words and self.model is not None:
            object.__setattr__(self, "model", _with_outside_solver(self.model))
        elif self.model and is_outside(self.model):
            raise InputError(f"model {self.model} needs --sat-command, as in 'cadical -q'")

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        if isinstance(self._named, Model):
            registry.register(self._named)

    @property
    def sat_words(self) -> tuple[str, ...] | None:
        return None if self.sat_command is None else words_of(self.sat_command)

    @property
    def origin(self) -> Origin:
        plugin = plugin_of(self._named) if self._named else None
        words = self.sat_words
        return Origin(plugin.digest if plugin else None, shlex.join(words) if words else None)

    @property
    def keeps_cases(self) -> bool:
        return self.store is not None or self.scheduler is not None

    def require_proving(self) -> None:
        if self.sat_command is not None:
            raise InputError("an outside solver gives no proof; leave out --proof or --sat-command")

    @property
    def time_ran_out(self) -> str:
        return f"the time limit of {self.time_limit:g} s ran out"

    def deadline(self) -> float | None:
        """When the time runs out, if it starts now."""
        return None if self.time_limit is None else time.monotonic() + self.time_limit


def is_outside(name: str) -> bool:
    return registry.variant(name).options.get("sat") == OUTSIDE


def _with_outside_solver(name: str) -> str:
    if is_outside(name):
        return name
    method = registry.variant(name).method
    if method.backend != "sat":
        raise InputError(f"model {method.name} has no SAT formula to give to --sat-command")
    if any(word.removeprefix("sat=") in method.options.get("sat", ()) for word in name.split(":")):
        raise InputError(f"model {name} names a solver, and so does --sat-command; keep one")
    return f"{name.strip()}:{OUTSIDE}"
