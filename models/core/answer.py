"""What a method or a solver has concluded."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from tourwright.models.core.facts import Facts
from tourwright.models.problem.board import Ints

Status: TypeAlias = Literal["optimal", "feasible", "infeasible", "unknown"]
Squares: TypeAlias = Ints | Sequence[Sequence[int]]


@dataclass(frozen=True)
class Answer:
    """Its squares have not been checked yet."""

    status: Status
    squares: Squares | None = None
    reason: str | None = None
    facts: Facts = field(default_factory=Facts)
    least: int | None = None  # no route costs less
    count: int | None = None  # there are at least so many routes
    is_exact: bool = False  # and no more

    def route_alone(self) -> "Answer":
        """Without any claim that the checker cannot confirm."""
        if self.squares is None:
            return Answer("unknown")
        return Answer("feasible", self.squares, facts=self.facts)
