"""Which tours count as the same: the symmetries and reversals that keep an instance's rules."""

from collections.abc import Sequence
from itertools import compress, islice
from typing import TypeAlias

import numpy as np

from tourwright.models.core.geometries import graph_of
from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import AnyRule, Detail
from tourwright.models.problem.rules.ends import Closed
from tourwright.models.tours.constraints.conditions import has_unrolled_rules
from tourwright.models.tours.constraints.restating import unrolled
from tourwright.models.tours.geometry.pins import pins_of

Numbers: TypeAlias = tuple[int, ...]  # a tour, as the numbers of its squares

_SYMMETRIES_TO_SAVE_SOLVES = 48


def unpinned(tour: Tour) -> list[AnyRule]:
    """The rules that say more than which steps lie on which squares."""
    return [rule for rule in tour.stated if not rule.pins(tour.longest)]


def directing_rule(tour: Tour) -> AnyRule | None:
    """A rule that the reverse of a tour need not keep. A closed tour can turn about one pin."""
    pins = set(pins_of(tour, tour.longest))
    can_turn_about = len(pins) == 1 and _may_start_anywhere(tour)
    for rule in tour.stated:
        if not (can_turn_about if rule.pins(tour.longest) else rule.reversal() == rule):
            return rule
    return None


def _may_start_anywhere(tour: Tour) -> bool:
    """Whether a closed tour, read from another square, keeps every rule but the pins."""
    on_moves = tour.looking_at(Detail.EDGES, Detail.ARCS)
    return tour.closed and all(type(rule) is Closed or rule in on_moves for rule in unpinned(tour))


def _generated(elements: list[tuple[Ints, Ints]]) -> list[tuple[Ints, Ints]]:
    """The group of these images and orders, of which the first is the identity."""

    def key(element: tuple[Ints, Ints]) -> bytes:
        return np.concatenate(element, dtype=np.int32).tobytes()

    group, keys, generators = elements[:1], set(map(key, elements[:1])), []
    for element in elements:
        if key(element) not in keys:
            generators.append(element)
            for image, order in group:  # it grows
                products = ((image[other], other_order[order]) for other, other_order in generators)
                for product in (each for each in products if key(each) not in keys):
                    keys.add(key(product))
                    group.append(product)
    return group


class Orbits:
    """For tours of one length. A closed tour that no rule pins is taken from its lowest square.

    Unless they are `whole`, some symmetries may be left out.
    """

    def __init__(self, tour: Tour, whole: bool) -> None:
        tour = unrolled(tour)
        self.tour, self.graph = tour, graph_of(tour.board, tour.piece)
        self._pins = {(step - 1, self.graph.number(square)) for step, square in tour.pins}
        self._floats = _may_start_anywhere(tour) and not self._pins
        for rule in unpinned(tour) if whole else ():
            if not rule.knows_its_images:
                raise InputError(f"the rule '{rule.key}' does not say which symmetries keep it")
        most = limits.SYMMETRIES.most if whole else _SYMMETRIES_TO_SAVE_SOLVES
        symmetries = self.graph.all_symmetries() if whole else self.graph.symmetries()
        images = list(islice(symmetries, most + 1))
        limits.SYMMETRIES.enforce(len(images))
        self.has_every_symmetry = len(images) <= most
        steps = np.arange(tour.longest)
        shifts = range(tour.longest if self._pins and _may_start_anywhere(tour) else 1)
        self._group: list[tuple[Ints, Ints]] = []
        for image in {image.tobytes(): image for image in images[:most]}.values():
            forwards, backwards = self._keeps_the_rules(image)
            moved_pins = {(step, int(image[v])) for step, v in self._pins}
            for order in compress((steps, steps[::-1]), (forwards, backwards)):
                retimings = (np.roll(order, shift) for shift in shifts)
                self._group += [(image, r) for r in retimings if self._retimed(r) == moved_pins]
        if has_unrolled_rules(tour):  # a test of their form can pass two, and miss their product
            self._group = _generated(self._group)

    def _keeps_the_rules(self, image: Ints) -> tuple[bool, bool]:
        """Pins aside: for a tour's image, and for that image read backwards."""
        rules = unpinned(self.tour)
        moved: Sequence[AnyRule | None] = rules
        if (image != np.arange(len(image))).any():
            symmetry = self.graph.as_symmetry(image)
            moved = [rule.image(self.tour.board, symmetry) for rule in rules]
        return moved == rules, [rule and rule.reversal() for rule in moved] == rules

    def with_directions(self) -> list[tuple[Ints, bool]]:
        """Each symmetry, and whether it reads a tour backwards. For three squares or more."""
        return [(image, (order[1] - order[0]) % len(order) != 1) for image, order in self._group]

    def _retimed(self, order: Ints) -> set[tuple[int, int]]:
        return {(int(order[step]) if 0 <= step < len(order) else step, v) for step, v in self._pins}

    def _normal(self, numbers: Ints) -> Numbers:
        return tuple((np.roll(numbers, -numbers.argmin()) if self._floats else numbers).tolist())

    def orbit(self, squares: Ints) -> list[Numbers]:
        """The tour itself first."""
        numbers = self.graph.numbers_of(squares)
        return list(
            dict.fromkeys(self._normal(image[numbers[order]]) for image, order in self._group)
        )

    def backwards(self, numbers: Numbers) -> Numbers:
        step = min(self._pins)[0] if self.tour.closed and self._pins else None
        reverse = np.array(numbers[::-1])
        return self._normal(reverse if step is None else np.roll(reverse, 2 * step + 1))
