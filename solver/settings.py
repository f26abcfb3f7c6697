"""The options that the commands share."""

import shlex
import time
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real

from tourwright.models import registry
from tourwright.models.core.encoding import OUTSIDE
from tourwright.models.core.method import Method, Variant
from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.limits import require_count
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.origins import REGISTERED, Origin
from tourwright.solver.parallel.memory import Allowance
from tourwright.solver.parallel.programs import Command, words_of
from tourwright.solver.plugins.proxies import plugin_of


@dataclass(frozen=True)
class Settings:
    """They carry a user's model, so its name means the same wherever they are sent.

    A cluster's worker serves many programs, so its own registry must never be asked.
    """

    model: str | None = None
    time_limit: float | None = None
    seed: int = 0
    workers: int = 1
    from_scratch: bool = False
    sat_command: Command | None = None
    memory: Allowance | None = None  # a count has one
    store: FilePath | None = None  # these two are for one hard instance, and not for a study
    scheduler: str | None = None
    users_models: Mapping[str, Method] | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        limit = self.time_limit
        if limit is not None and not (isinstance(limit, Real) and limit > 0):
            raise InputError(f"the time limit is a number of seconds above 0; found {limit!r}")
        require_count("the seed", self.seed, 0, 2**63 - 1)
        require_count("the number of workers", self.workers)
        limits.WORKERS.enforce(self.workers)
        object.__setattr__(self, "seed", int(self.seed))
        if self.model is not None and self.users_models is None:
            object.__setattr__(self, "users_models", _users_models_named(self.model))
        if (named := self.variant) and self.sat_words:
            object.__setattr__(self, "model", _with_outside_solver(named))
        elif named and is_outside(named):
            raise InputError(f"model {self.model} needs --sat-command, as in 'cadical -q'")

    @property
    def variant(self) -> Variant | None:
        """The one that `model` names."""
        methods = ChainMap(dict(self.users_models or {}), registry.BUILT_IN)
        return None if self.model is None else registry.variant(self.model, methods)

    @property
    def sat_words(self) -> tuple[str, ...] | None:
        return None if self.sat_command is None else words_of(self.sat_command)

    @property
    def origin(self) -> Origin:
        command = shlex.join(words) if (words := self.sat_words) else None
        if not ((named := self.variant) and named.method.is_users):
            return Origin(None, command)
        plugin = plugin_of(named.method)
        return Origin(plugin.digest if plugin else REGISTERED, command)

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


def _users_models_named(name: str) -> dict[str, Method]:
    """The one of this name, or none."""
    from tourwright.solver.plugins.loading import load_if_unknown

    load_if_unknown(name)
    method = registry.variant(name).method
    return {method.name: method} if method.is_users else {}


def is_outside(variant: Variant) -> bool:
    return variant.options.get("sat") == OUTSIDE


def _with_outside_solver(variant: Variant) -> str:
    name, method = variant.name, variant.method
    if is_outside(variant):
        return name
    if method.backend != "sat":
        raise InputError(f"model {method.name} has no SAT formula to give to --sat-command")
    if any(word.removeprefix("sat=") in method.options.get("sat", ()) for word in name.split(":")):
        raise InputError(f"model {name} names a solver, and so does --sat-command; keep one")
    return f"{name}:{OUTSIDE}"
