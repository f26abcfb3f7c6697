"""Counting tours one by one, with any SAT model: find a tour, rule it out, and ask again."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.encoding import SatEncoding
from tourwright.models.core.facts import CountKind
from tourwright.models.core.method import Answers, Task, Variant
from tourwright.models.core.model import encoded
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.counting.orbits import Numbers, Orbits

EVERY_TOUR = {"symmetry-breaking": "off", "joins": "off"}
# More than a tour takes, since a counter does better where tours come easily.
EFFORT_OF_A_TOUR = 100
_HOPELESSLY_BEHIND = 100_000  # tours that a counter has shown to be there


class Listing:
    """With `breaks_only_symmetries`, the model is known to keep an image of every tour."""

    def __init__(
        self, tour: Tour, variant: Variant, kind: CountKind | None, breaks_only_symmetries: bool
    ) -> None:
        self.tour, self.variant, self.kind = tour, variant, kind
        self._breaks_only_symmetries = breaks_only_symmetries

    @cached_property
    def _orbits(self) -> Orbits:
        return Orbits(self.tour, whole=self.kind == "up-to-symmetry")

    def encoding(self) -> SatEncoding:
        """It has a tour of every orbit. An orbit restores the tours that the solver skips."""
        variant = self.variant
        if not (self._breaks_only_symmetries and self._orbits.has_every_symmetry):
            variant = variant.method.with_options({**variant.options, **EVERY_TOUR})
        encoding = encoded(self.tour, variant)
        if not isinstance(encoding, SatEncoding) or encoding.exclude is None:
            raise cannot_list(self.variant)
        return encoding

    def images(self, squares: Ints) -> list[Ints]:
        """A tour rules out all these, which saves their solves."""
        orbits = self._orbits
        return [squares, *(orbits.graph.squares[list(each)] for each in orbits.orbit(squares))]

    def found(self, task: Task) -> Iterator[Ints | None]:
        """A tour of each orbit. None is a pause."""
        session = task.engine.session(self.encoding())
        while True:
            answer = session.solve(effort=None if task.is_alone else task.effort)
            if answer.status == "infeasible":
                return
            if answer.squares is None:
                yield None
                continue
            task.engine.spend(EFFORT_OF_A_TOUR)
            yield (squares := np.asarray(answer.squares))
            for image in self.images(squares):
                session.exclude(image)

    def counted(self, found: Iterable[Ints | None], task: Task) -> Answers:
        """One tour of each class, however often its orbit is found."""
        orbits, seen, total = self._orbits, set[Numbers](), 0
        for squares in found:
            if task.bounds.count > total + _HOPELESSLY_BEHIND:
                return
            if squares is None:
                yield None
                continue
            orbit = [numbers for numbers in orbits.orbit(squares) if numbers not in seen]
            seen.update(orbit)
            for numbers in orbit[:1] if self.kind == "up-to-symmetry" else orbit:
                if self.kind != "undirected" or numbers <= orbits.backwards(numbers):
                    total += 1
                    task.engine.spend(1)
                    yield Answer("feasible", orbits.graph.squares[list(numbers)], count=total)
        yield Answer("unknown", count=total, is_exact=True)

    def __call__(self, tour: Tour, task: Task) -> Answers:
        return self.counted(self.found(task), task)


def cannot_list(variant: Variant) -> InputError:
    advice = "try order, steps or cycles, or give a SatEncoding of your own an 'exclude'"
    return InputError(f"model {variant.name} cannot list tours; {advice}")
