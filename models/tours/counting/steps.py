"""All that a frontier needs to know to pass each vertex of a multigraph, as plain data.

A later vertex takes a slot of the state when an edge to it is first decided. Sets of slots are
bits. Two boards whose first steps are equal have the same table after them.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations, count
from typing import NamedTuple

import numpy as np

from tourwright.models.problem.board import Ints
from tourwright.models.problem.limits import Limit
from tourwright.models.tours.counting.multigraph import ANY, Edge, Multigraph
from tourwright.models.tours.counting.sweep import keeps_prefixes

_SLOTS = Limit(60, "squares in a frontier")
_TALLY = Limit(2**16 - 1, "missed squares that a frontier counts")
NO_SLOT = -1


class Layout(NamedTuple):
    """A state is a row of bytes: the slots, then perhaps the port that each has used, and last
    perhaps two bytes of tally: the weight missed times the modulus, plus the voltage."""

    slots: int
    has_ports: bool
    modulus: int
    most_missed: int  # that the tally counts
    may_miss_more: bool  # then the tally stays at its most

    @property
    def has_tally(self) -> bool:
        return self.most_missed > 0 or self.modulus > 1

    @property
    def width(self) -> int:
        return 8 * math.ceil((self.slots * (1 + self.has_ports) + 2 * self.has_tally) / 8)


class Choice(NamedTuple):
    """What is done at a vertex that has so many edges already: its strand goes on to the slot `a`,
    or a new one joins `a` and `b`, or nothing is added."""

    degree: int
    a: int = NO_SLOT
    b: int = NO_SLOT
    own_port: int = ANY
    a_port: int = ANY
    b_port: int = ANY
    missed: int = 0
    voltage: int = 0
    a_edge: int = -1  # among the vertex's onward edges
    b_edge: int = -1


class HemmedIn(NamedTuple):
    """A later vertex with under two edges that lead out of the frontier."""

    slot: int
    neighbours: int  # in the frontier
    lacking: int  # edges, if it is untouched and those neighbours are all passed


class FrontierStep(NamedTuple):
    layout: Layout
    slot: int  # that the vertex gives up, if it had one
    choices: tuple[Choice, ...]
    hemmed_in: tuple[HemmedIn, ...]
    hubs: tuple[tuple[int, int], ...]  # the slot of each, and how many edges it is sure to get
    weights: tuple[tuple[int, int], ...]  # each weight, and the slots that have it
    # If a cycle closed now, it would miss what is missed, and all later vertices but the touched.
    # So the weight missed less that touched must lie in `slack`, and below it a state is dead.
    slack: range
    to_pass: int | None  # the slots that such a cycle must visit; None if it may not close here
    mirrors: tuple[tuple[int, ...], ...]  # where each symmetry takes each slot


def onward_edges(multigraph: Multigraph) -> list[list[Edge]]:
    onward: list[list[Edge]] = [[] for _ in multigraph.weights]
    for edge in multigraph.edges:
        onward[edge.low].append(edge)
    return onward


def mirroring(multigraph: Multigraph) -> list[list[Ints]]:
    """For each vertex, the symmetries that keep those up to it among themselves."""
    own: list[list[Ints]] = [[] for _ in multigraph.weights]
    # An edge's image may have another voltage.
    first_voltage = min((e.low for e in multigraph.edges if e.voltage), default=multigraph.size)
    for image in multigraph.symmetries:
        for vertex in np.flatnonzero(keeps_prefixes(image)[:first_voltage]):
            own[vertex].append(image)
    return own


def _layout(multigraph: Multigraph) -> Layout:
    """It has every slot that its width allows, so that boards of one kind have the same."""
    enters_at = np.arange(multigraph.size)
    if multigraph.edges:
        low, high = np.array([edge[:2] for edge in multigraph.edges]).T
        np.minimum.at(enters_at, high, low)
    entered = np.bincount(enters_at, minlength=multigraph.size).cumsum()
    _SLOTS.enforce(slots := max(int((entered - np.arange(1, multigraph.size + 1)).max()), 1))
    missing = multigraph.missing
    may_miss_more = missing.stop >= sum(multigraph.weights) - 1  # a cycle has two squares at least
    most_missed = max(missing.start if may_miss_more else missing.stop - 1, 0)
    _TALLY.enforce((most_missed + max(multigraph.weights) + 1) * multigraph.modulus)
    least = Layout(slots, multigraph.has_ports, multigraph.modulus, most_missed, may_miss_more)
    return least._replace(slots=(least.width - 2 * least.has_tally) // (1 + least.has_ports))


def _choices(
    multigraph: Multigraph, vertex: int, onward: list[Edge], slots: dict[int, int]
) -> Iterator[Choice]:
    """Those that go on come first, then those that begin a strand, and last the idle ones."""
    required = {edge.requirement for edge in onward} - {None}
    for i, edge in enumerate(onward):
        if required <= {edge.requirement}:
            to, port = slots[edge.high], edge.high_port
            yield Choice(1, to, to, edge.low_port, port, port, 0, edge.voltage, i)
    for (i, one), (j, other) in combinations(enumerate(onward), 2):
        clash = ANY != one.low_port == other.low_port
        if one.high == other.high:
            clash |= ANY != one.high_port == other.high_port
            clash |= not multigraph.has_two_cycles
        if not clash and required <= {one.requirement, other.requirement}:
            ends = slots[one.high], slots[other.high], ANY, one.high_port, other.high_port
            yield Choice(0, *ends, 0, one.voltage + other.voltage, i, j)
    if not required:
        yield Choice(2)
        weight = multigraph.weights[vertex]
        if vertex not in multigraph.visited and weight < multigraph.missing.stop:
            yield Choice(0, missed=weight)


class _Sweep:
    """The frontier's vertices, as it passes one after another."""

    def __init__(self, multigraph: Multigraph) -> None:
        self._graph, self._layout = multigraph, _layout(multigraph)
        self._onward, self._slots = onward_edges(multigraph), dict[int, int]()
        self._hubs = range(len(multigraph.squares), multigraph.size)
        # The later ends of each vertex's edges, once for each edge. A hub's are kept apart.
        self._near: list[list[int]] = [[] for _ in multigraph.weights]
        for low, high, *_ in multigraph.edges:
            if high not in self._hubs:
                self._near[low].append(high)
                self._near[high].append(low)
        required = [edge for edge in multigraph.edges if edge.requirement is not None]
        self._to_hubs = {edge[:2] for edge in required if edge.high in self._hubs}
        self._last_required = max((edge.low for edge in required), default=0)
        self._weight_left = sum(multigraph.weights)
        self._mirroring = mirroring(multigraph)

    def _bits(self, vertices: Iterable[int]) -> int:
        return sum(1 << slot for slot in {self._slots[v] for v in vertices if v in self._slots})

    def step(self, vertex: int) -> FrontierStep:
        graph, slots, onward = self._graph, self._slots, self._onward[vertex]
        own = slots.pop(vertex, NO_SLOT)
        for edge in onward:
            if edge.high not in slots:
                taken = set(slots.values())
                slots[edge.high] = next(slot for slot in count() if slot not in taken)
        for neighbour in set(self._near[vertex]):
            self._near[neighbour] = [other for other in self._near[neighbour] if other != vertex]
        self._weight_left -= graph.weights[vertex]
        sure = [hub for low, hub in self._to_hubs if low > vertex]
        weights = sorted({graph.weights[v] for v in slots} - {0})
        to_pass = [v for v in graph.visited if v > vertex]
        may_close = vertex >= self._last_required and all(v in slots for v in to_pass)
        slack = self._slack()
        by_weight = ((w, self._bits(v for v in slots if graph.weights[v] == w)) for w in weights)
        return FrontierStep(
            layout=self._layout,
            slot=own,
            choices=tuple(_choices(graph, vertex, onward, slots)),
            hemmed_in=tuple(sorted(self._worth_testing(self._bits(edge.high for edge in onward)))),
            hubs=tuple((self._bits([hub]), sure.count(hub)) for hub in self._hubs if hub > vertex),
            weights=tuple(by_weight),
            slack=slack,
            to_pass=self._bits(to_pass) if may_close and slack else None,
            mirrors=tuple(self._mirrors(vertex)),
        )

    def _hemmed_in(self) -> Iterator[HemmedIn]:
        slots, ends = self._slots, [low for low, _ in self._to_hubs]
        for vertex in {*slots, *(w for v in slots for w in self._near[v])}.difference(self._hubs):
            near = self._near[vertex]
            inside = self._bits(near)
            if (others := len(near) - inside.bit_count() + ends.count(vertex)) < 2:
                yield HemmedIn(self._bits([vertex]), inside, 2 - others)

    def _worth_testing(self, changed: int) -> Iterator[HemmedIn]:
        if self._layout.may_miss_more:  # only an open end needs an edge
            return (each for each in self._hemmed_in() if each.slot and each.lacking == 2)
        if self._hubs or self._layout.most_missed:  # what they lack is added up
            return self._hemmed_in()
        return (each for each in self._hemmed_in() if (each.slot | each.neighbours) & changed)

    def _slack(self) -> range:
        """It is cut to what a state can have, so that it does not depend on the board's length."""
        layout, missing = self._layout, self._graph.missing
        least = -sum(self._graph.weights[v] for v in self._slots)
        beyond = layout.most_missed + 1
        stop = beyond if layout.may_miss_more else min(missing.stop - self._weight_left, beyond)
        return range(max(missing.start - self._weight_left, least), max(stop, least))

    def _mirrors(self, vertex: int) -> Iterator[tuple[int, ...]]:
        for image in self._mirroring[vertex]:
            moved = {slot: self._slots[int(image[v])] for v, slot in self._slots.items()}
            yield tuple(moved.get(slot, slot) for slot in range(self._layout.slots))


def steps_of(multigraph: Multigraph) -> Iterator[FrontierStep]:
    """None at all if it is plain that there is no cycle. Raises LimitError if it is too wide."""
    met = {edge.requirement for edge in multigraph.edges}
    if multigraph.requirements <= met and multigraph.missing.stop > 0 and multigraph.edges:
        yield from map(_Sweep(multigraph).step, range(multigraph.size))
