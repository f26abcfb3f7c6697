"""The cycles that a symmetry fixes, as the cycles of smaller multigraphs: its quotients.

A symmetry that keeps a cycle's direction shifts it along itself, so that every vertex of it has an
orbit of one length d. The cycle goes d times round a cycle of orbits. Each edge of that has a
voltage, which is by how many powers of the symmetry it moves on, and one lap must reach them all.

A symmetry that reverses a cycle reflects it about two hinges: each is a vertex that stays, or an
edge whose ends change places. Half of the cycle is a path of orbits from one hinge to the other.
"""

import math
from collections.abc import Hashable, Iterator

import numpy as np

from tourwright.models.problem.board import Ints
from tourwright.models.tours.counting.multigraph import ANY, IN, OUT, Edge, Multigraph

_OTHER_PORT = {ANY: ANY, IN: OUT, OUT: IN}


class _Orbits:
    """Of one permutation. Each is known by its first vertex, and `power` leads from that."""

    def __init__(self, multigraph: Multigraph, image: Ints, reverses: bool) -> None:
        self.whole, self._image, self._reverses = multigraph, image, reverses
        self.first, self.power, self.length = [-1] * len(image), [0] * len(image), dict[int, int]()
        for start in range(len(image)):
            vertex, power = start, 0
            while self.first[vertex] < 0:
                self.first[vertex], self.power[vertex] = start, power
                vertex, power = int(image[vertex]), power + 1
            self.length[start] = power or self.length[self.first[start]]
        self._least = self._least_requirements()

    def _least_requirements(self) -> dict[Hashable, Hashable]:
        """One requirement stands for its orbit, since a fixed cycle meets all or none of those."""
        at = {_key(e): e.requirement for e in self.whole.edges if e.requirement is not None}
        least: dict[Hashable, Hashable] = {}
        for key, first in at.items():
            while at[key] not in least:
                least[at[key]], (a, b, a_port, b_port) = first, key
                ports = (_OTHER_PORT[a_port], _OTHER_PORT[b_port]) if self._reverses else key[2:]
                key = _key(_edge(int(self._image[a]), int(self._image[b]), *ports))
        return least

    def ways(self) -> Iterator[Edge]:
        """Each edge from either end, with the least requirement of its orbit."""
        for low, high, low_port, high_port, requirement, _ in self.whole.edges:
            yield Edge(low, high, low_port, high_port, self._least.get(requirement))
            yield Edge(high, low, high_port, low_port, self._least.get(requirement))

    def quotient(
        self, lengths: set[int], edges: list[Edge], hub: bool = False, modulus: int = 1
    ) -> Multigraph | None:
        """Of the orbits of these lengths. An edge may lead to a new hub, after the last vertex."""
        whole, old = self.whole, range(self.whole.size)

        def is_kept(vertex: int) -> bool:
            return self.length[vertex] in lengths

        kept = [v for v in old if self.first[v] == v and is_kept(v)]
        if not all(map(is_kept, whole.visited)) or not whole.requirements <= self._least.keys():
            return None
        number = {v: n for n, v in enumerate([*kept, whole.size])}
        left_out = sum(whole.weights[v] for v in old if not is_kept(v))
        commuting = (s for s in whole.symmetries if (s[self._image] == self._image[s]).all())
        hubs = [len(kept)] if hub else []
        symmetries = [
            np.array([*(number[self.first[s[v]]] for v in kept), *hubs])
            for s in commuting
            if not (self._reverses and whole.has_ports)  # it may exchange the ports of an orbit
        ]
        return Multigraph(
            squares=[whole.squares[v] for v in kept if v < len(whole.squares)],
            weights=[whole.weights[v] * self.length[v] for v in kept] + [0] * len(hubs),
            edges=[edge._replace(low=number[edge.low], high=number[edge.high]) for edge in edges],
            visited=frozenset([*(number[self.first[v]] for v in whole.visited), *hubs]),
            requirements=frozenset(self._least.values()),
            missing=range(whole.missing.start - left_out, whole.missing.stop - left_out),
            symmetries=symmetries,
            modulus=modulus,
            has_two_cycles=modulus > 1,
        )


def _key(edge: Edge) -> tuple[int, int, int, int]:
    return edge.low, edge.high, edge.low_port, edge.high_port


def _edge(a: int, b: int, a_port: int, b_port: int, *others: Hashable) -> Edge:
    ends = (a, b, a_port, b_port) if a < b else (b, a, b_port, a_port)
    return Edge(*ends, *others)  # type: ignore[arg-type]


def shifted(multigraph: Multigraph, image: Ints) -> Iterator[tuple[Multigraph | int, int]]:
    """Multigraphs, or numbers of cycles; each with how many of those make one fixed cycle."""
    orbits = _Orbits(multigraph, image, reverses=False)
    for length in sorted(set(orbits.length.values())):
        # Modulo 2 a voltage is the same either way, and for a power of 2 that is all that matters.
        modulus = min(length, 2) if length.bit_count() == 1 else length
        must_orient = modulus > 2 and not multigraph.has_ports
        ways = list(_with_voltages(orbits, length, modulus, must_orient))
        edges = [edge for edge in ways if edge.low != edge.high]
        if quotient := orbits.quotient({length}, edges, modulus=modulus):
            yield quotient, 1 + must_orient
            if length > 2:  # each loop was met from both of its ends
                loops = [edge for edge in ways if edge.low == edge.high]
                yield _cycles_of_one_orbit(orbits, quotient, loops, length), 2 * (1 + must_orient)


def _with_voltages(orbits: _Orbits, length: int, modulus: int, must_orient: bool) -> Iterator[Edge]:
    for a, b, a_port, b_port, requirement, _ in orbits.ways():
        first, power = orbits.first[b], orbits.power[b]
        if orbits.first[a] == a <= first and orbits.length[a] == orbits.length[b] == length:
            for ports in ((OUT, IN), (IN, OUT)) if must_orient else [(a_port, b_port)]:
                voltage = -power if ports[0] == IN else power
                yield Edge(a, first, *ports, requirement, voltage % modulus)


def _cycles_of_one_orbit(
    orbits: _Orbits, quotient: Multigraph, loops: list[Edge], length: int
) -> int:
    visited = {orbits.first[v] for v in orbits.whole.visited}
    return sum(
        math.gcd(loop.voltage, quotient.modulus) == 1
        and visited <= {loop.low}
        and quotient.requirements <= {loop.requirement}
        and sum(quotient.weights) - length in quotient.missing
        for loop in loops
    )


def reflected(multigraph: Multigraph, image: Ints) -> Iterator[tuple[Multigraph | int, int]]:
    """As `shifted`. A new hub joins the hinges, and a vertex that stays has a port for it."""
    orbits, hub = _Orbits(multigraph, image, reverses=True), multigraph.size
    edges = [Edge(v, hub, OUT) for v in range(hub) if orbits.length[v] == 1]
    for a, b, a_port, b_port, requirement, _ in orbits.ways():
        first, length = orbits.first[b], orbits.length[b]
        if orbits.first[a] != a or orbits.length[a] != 2:
            continue
        if length == 1:
            edges.append(_edge(a, b, a_port, IN, requirement))
        elif first == a:
            edges.append(Edge(a, hub, a_port, ANY, requirement))
        elif length == 2 and a < first:
            port = b_port if b == first else _OTHER_PORT[b_port]
            edges.append(Edge(a, first, a_port, port, requirement))
    quotient = orbits.quotient({1, 2}, edges, hub=True)
    if quotient and sum(edge.high == hub for edge in edges) >= 2:
        yield quotient, 1
