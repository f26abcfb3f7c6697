"""Drawing routes with exactly equal chances: in whole numbers, since floats would round them."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.method import Answers, Run, Task
from tourwright.models.problem.board import Ints
from tourwright.models.problem.limits import Limit

Item = TypeVar("Item")

SAMPLED = Limit(100_000, "routes in a sample")
LISTED = Limit(2_000_000, "squares, added up, in the list of tours that a sample is drawn from")


@dataclass(frozen=True)
class Draws:
    """What a sample asks for. All its runs share `chance`, so that their draws are independent."""

    size: int
    chance: Random


Drawing: TypeAlias = Callable[[Draws, Any, Task], Answers]  # a count that ends with a `Drawn`


@dataclass(frozen=True)
class Drawn(Answer):
    """An exact count, with routes drawn from those that it counts."""

    routes: Sequence[Ints] = ()

    @classmethod
    def among(cls, total: int, routes: Sequence[Ints]) -> "Drawn":
        return cls("unknown", count=total, is_exact=True, routes=routes)


def weighted(options: Sequence[tuple[Item, int]], chance: Random) -> Iterator[Item]:
    bounds = list(accumulate(weight for _, weight in options))
    while True:
        yield options[bisect_right(bounds, chance.randrange(bounds[-1]))][0]


class Mixture(Generic[Item]):
    """A sample of several disjoint sets together, from a sample of each."""

    def __init__(self, draws: Draws) -> None:
        self.draws, self.total = draws, 0
        self.items: dict[int, Item] = {}

    def add(self, count: int, item_at: Callable[[int], Item]) -> None:
        """Each place goes to the new set with that set's share of all so far."""
        self.total += count
        for place in range(self.draws.size if count else 0):
            if self.draws.chance.randrange(self.total) < count:
                self.items[place] = item_at(place)


def from_the_list(listing: Run, draws: Draws, problem: Any, task: Task) -> Answers:
    """Nothing is drawn unless the list is complete: a solver finds some routes sooner."""
    routes, squares = list[Ints](), 0
    for answer in listing(problem, task):
        if answer and answer.squares is not None:
            routes.append(np.asarray(answer.squares))
            squares += len(answer.squares)
            LISTED.enforce(squares)
        if answer and answer.is_exact and routes:
            sample = [draws.chance.choice(routes) for _ in range(draws.size)]
            answer = Drawn.among(len(routes), sample)
        yield answer
