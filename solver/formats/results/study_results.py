"""What `search` and `compare` keep of their answers."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from tourwright.solver.formats.instances.family import Family, Place
from tourwright.solver.formats.results.counting import Counting, settles
from tourwright.solver.formats.results.record import Record

LengthUnit: TypeAlias = Literal["squares", "moves"]


@dataclass(frozen=True)
class SearchResults:
    """The results so far. `damaged` places had a bad stored row."""

    family: Family
    counting: Counting | None = None
    by_place: dict[Place, Record] = field(default_factory=dict)
    damaged: set[Place] = field(default_factory=set)
    length: LengthUnit | None = None  # to show a longest tour by, in place of the squares missing

    @property
    def meaningless(self) -> dict[Place, str]:
        return self.family.meaningless

    def is_settled(self, result: Record | None) -> bool:
        return result is not None and settles(result, self.counting)


@dataclass(frozen=True)
class ComparedRun:
    """One model on one instance, with one seed, in a comparison."""

    instance: str
    seed: int
    time_limit: float
    result: Record

    @property
    def charged_seconds(self) -> float:
        """PAR-2: a time-out costs twice the limit."""
        return self.result.seconds if self.result.is_settled else 2 * self.time_limit
