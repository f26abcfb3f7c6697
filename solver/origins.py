"""What a result owes to code that is not ours, so that a store does not pass it off as ours."""

from dataclasses import asdict, dataclass, replace

from tourwright.models.registry import BUILT_IN
from tourwright.solver.backends.statistics import UNCHECKED
from tourwright.solver.formats.results.record import NO_MODEL
from tourwright.solver.result import Result

REGISTERED = "registered"  # in place of a digest, for a model whose code is in no plugin


@dataclass(frozen=True)
class Origin:
    plugin: str | None = None  # a digest of its code
    sat_command: str | None = None

    @classmethod
    def of(cls, result: Result) -> "Origin":
        """Before 1.2.0, only its name marked a registered model's result."""
        name = result.model.partition(":")[0]
        unmarked = None if name in BUILT_IN or name == NO_MODEL else REGISTERED
        return cls(result.stats.get("plugin", unmarked), result.stats.get("sat_command"))

    def stamped(self, result: Result) -> Result:
        if not (stamp := {key: value for key, value in asdict(self).items() if value}):
            return result
        reason = result.reason
        if _rests_on_a_refutation(result):
            remark = f'this rests on the outside solver "{self.sat_command}"'
            remark += ', whose "unsatisfiable" is not checked'
            reason = "; ".join(filter(None, (reason, remark)))
        return replace(result, reason=reason, stats={**result.stats, **stamp})


def _rests_on_a_refutation(result: Result) -> bool:
    """A route is checked, but that there is no other, or no better, is the solver's word."""
    if not result.stats.get(UNCHECKED):
        return False
    if count := result.typed_facts.count:
        return count.exact
    return not (result.status == "feasible" and result.is_settled)
