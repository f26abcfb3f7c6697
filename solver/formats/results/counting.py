"""What a count is asked for, and whether a result answers that."""

from dataclasses import dataclass

from tourwright.models.core.facts import CountKind
from tourwright.solver.formats.results.record import Record


@dataclass(frozen=True)
class Counting:
    kind: CountKind
    limit: int | None = None


def settles(result: Record, counting: Counting | None) -> bool:
    if counting is None:
        return result.is_settled
    count = result.typed_facts.count
    return count is not None and (count.exact or count.count == counting.limit)
