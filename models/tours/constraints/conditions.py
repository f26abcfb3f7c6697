"""Unrolled constraints and aims, as the rules that models take."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NoReturn, Self

import numpy as np

from tourwright.models.problem.board import Board, Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import AnyRule, Detail, Entry, Rule, Spelling, Symmetry
from tourwright.models.problem.rules.aims import Aim, Maximise, Minimise
from tourwright.models.tours.constraints import images
from tourwright.models.tours.constraints.algebra import Algebra
from tourwright.models.tours.constraints.arithmetic import as_sum
from tourwright.models.tours.constraints.logic import all_of, conjuncts
from tourwright.models.tours.constraints.terms import (
    At,
    Before,
    First,
    Last,
    Moves,
    Step,
    Sum,
    Term,
    Truth,
    within,
)


def detail_of(term: Term, is_closed: bool) -> Detail:
    """A closed tour's moves do not say where it starts."""
    of_ends = Detail.ORDER if is_closed else Detail.ARCS
    details = {Moves: Detail.ARCS, First: of_ends, Last: of_ends, Before: Detail.ORDER}
    details |= {At: Detail.STEPS, Step: Detail.STEPS}
    return max(details.get(type(part), Detail.EDGES) for part in within([term]))


@dataclass(frozen=True)
class Unrolled(Rule[Any]):
    """A symmetry keeps it if it maps its terms onto themselves."""

    algebra: Algebra = field(compare=False, repr=False, kw_only=True)

    is_for_graphs = True
    is_invariant = False

    @classmethod
    def read(cls, entry: Entry) -> NoReturn:
        entry.refuse("no file states it")

    @property
    def terms(self) -> Iterable[Term]:
        raise NotImplementedError

    @cached_property
    def parts_within(self) -> list[Term]:
        return list(within(self.terms))

    def written(self, spell: Spelling = tuple) -> object:
        return list(map(str, self.terms))

    def _becomes(self, other: Self, substitution: images.Substitution) -> bool:
        raise NotImplementedError

    def image(self, board: Board, symmetry: Symmetry) -> Self | None:
        """Only itself and its reversal are of use, and most others show at their first term."""
        graph = self.algebra.graph
        image = graph.numbers_of(symmetry(graph.squares)).astype(np.int32)
        kept, generators = self._known_symmetries
        if image.tobytes() in kept or any(undo[image].tobytes() in kept for undo in generators):
            kept.add(image.tobytes())
            return self
        moved = images.moved(self.algebra, image.tolist())
        if self._becomes(self, moved):
            kept.add(image.tobytes())
            generators.append(image.argsort().astype(np.int32))
            return self
        return self.reversal() if self._becomes(self.reversal(), moved) else None

    @cached_property
    def _known_symmetries(self) -> tuple[set[bytes], list[Ints]]:
        """Those that keep it, and the inverses of some. A product of two needs no test."""
        return set(), []

    def reversal(self) -> Self:
        return self._reversal

    @cached_property
    def _reversal(self) -> Self:
        return self._under(images.reversed_(self.algebra))

    def _under(self, substitution: images.Substitution) -> Self:
        raise NotImplementedError


class Conditions(Unrolled):
    """Each truth holds."""

    value: tuple[Truth, ...]

    @property
    def terms(self) -> tuple[Truth, ...]:
        return self.value

    @cached_property
    def _as_a_set(self) -> frozenset[Truth]:
        return frozenset(self.value)

    def _becomes(self, other: Self, substitution: images.Substitution) -> bool:
        are_among = all(substitution(term) in other._as_a_set for term in self.value)
        return are_among and len(self.value) == len(other.value)

    def _under(self, substitution: images.Substitution) -> Self:
        return replace(self, value=conjuncts(all_of(map(substitution, self.value))))


class OnEdges(Conditions, is_in_files=False):
    key, looks_at = "constraints on edges", Detail.EDGES


class OnArcs(Conditions, is_in_files=False):
    key, looks_at = "constraints on arcs", Detail.ARCS


class OnOrder(Conditions, is_in_files=False):
    key, looks_at = "constraints on order", Detail.ORDER


class OnSteps(Conditions, is_in_files=False):
    key, looks_at = "constraints on steps", Detail.STEPS


CONDITIONS: dict[Detail, type[Conditions]] = {
    Detail.EDGES: OnEdges,
    Detail.ARCS: OnArcs,
    Detail.ORDER: OnOrder,
    Detail.STEPS: OnSteps,
}


@dataclass(frozen=True)
class UnrolledAim(Unrolled, Aim):
    value: Sum

    @property
    def terms(self) -> tuple[Sum]:
        return (self.value,)

    @cached_property
    def looks_at(self) -> Detail:
        return detail_of(self.value, self.algebra.is_closed)

    def possible(self, squares: int) -> range:
        low, high = self.value.bounds
        return range(low, high + 1)

    def _becomes(self, other: Self, substitution: images.Substitution) -> bool:
        return self._under(substitution) == other

    def _under(self, substitution: images.Substitution) -> Self:
        return replace(self, value=as_sum(substitution(self.value)))


class Least(UnrolledAim, Minimise):
    pass


class Most(UnrolledAim, Maximise):
    pass


def has_unrolled_rules(tour: Tour) -> bool:
    return any(isinstance(rule, Unrolled) for rule in tour.stated)


def timing_truths(tour: Tour) -> list[Truth]:
    """What its constraints say of the order of visits, and of steps."""
    rules = (rule for rule in tour.stated if isinstance(rule, OnOrder | OnSteps))
    return [truth for rule in rules for truth in rule.value]


def adds_up_steps(rules: Iterable[AnyRule]) -> bool:
    """Whether one needs steps as numbers, and not only which square has which."""
    unrolled = (rule for rule in rules if isinstance(rule, Unrolled))
    return any(isinstance(part, Step) for rule in unrolled for part in rule.parts_within)


def unrolled_parts(tour: Tour, *details: Detail) -> list[Term]:
    """Every term of its unrolled rules, or of those that look at these details."""
    rules = tour.looking_at(*details) if details else tour.stated
    return [part for rule in rules if isinstance(rule, Unrolled) for part in rule.parts_within]
