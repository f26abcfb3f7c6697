"""What makes one route better than another. The cost is measured on the route; lower is better."""

from collections.abc import Sized
from dataclasses import dataclass, replace
from typing import Protocol

from tourwright.models.problem.problems import Path, Problem, Tour


class Objective(Protocol):
    @property
    def noun(self) -> str: ...
    def cost(self, squares: Sized) -> int: ...
    def within(self, costs: range) -> Problem:
        """The problem with no objective, whose routes are those of these costs."""


@dataclass(frozen=True)
class FewestMissing:
    tour: Tour
    noun = "missing"

    def cost(self, squares: Sized) -> int:
        return self.tour.board.size - len(squares)

    def within(self, costs: range) -> Tour:
        return self.tour.missing_within(costs)


@dataclass(frozen=True)
class FewestMoves:
    path: Path
    noun = "moves"

    def cost(self, squares: Sized) -> int:
        return len(squares) - 1

    def within(self, costs: range) -> Path:
        (moves,) = costs  # a model of paths states one number of moves
        return replace(self.path, moves=moves, max_moves=None)


def objective_of(problem: Problem) -> Objective | None:
    if isinstance(problem, Tour) and problem.fewest:
        return FewestMissing(problem)
    if isinstance(problem, Path) and problem.fewest:
        return FewestMoves(problem)
    return None
