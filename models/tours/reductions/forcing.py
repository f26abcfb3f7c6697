"""Edges that every Hamiltonian cycle takes, and edges that none does.

A vertex with only two edges takes both. A vertex with two forced edges takes no other. An edge
between the two ends of a forced path would close a cycle, so it goes unless the path has every
vertex. Each rule feeds the others, and no Hamiltonian cycle is lost.
"""

from typing import TypeAlias

import numpy as np

from tourwright.models.problem.board import Ints
from tourwright.models.tours.geometry.joining import cover_of, walk

Edge: TypeAlias = tuple[int, int]


def in_order(cycle: list[Edge]) -> Ints:
    """Its vertices, as the squares of a graph."""
    a, b = np.array(cycle).T
    return walk(cover_of(a, b, len(cycle)), 0)[:, None]


class NoCycle(Exception):
    """A proof by reduction that the graph has no Hamiltonian cycle."""


class ForcedGraph:
    """A graph of at least three vertices, after the rules. They raise NoCycle if they clash.

    >>> square_with_a_diagonal = [[1, 2, 3], [0, 2], [0, 1, 3], [0, 2]]
    >>> ForcedGraph(square_with_a_diagonal, required=[]).edges()
    [(0, 1), (0, 3), (1, 2), (2, 3)]
    """

    def __init__(self, adjacency: list[list[int]], required: list[Edge]) -> None:
        self.size, self.required = len(adjacency), required
        self.around = [set(near) for near in adjacency]
        self.forced: list[set[int]] = [set() for _ in adjacency]
        self._far_end = list(range(self.size))  # of the forced path that ends at a vertex
        self._forced_count = 0
        self._waiting = list(range(self.size))
        for u, v in required:
            self._force(u, v)
        while self._waiting:
            self._settle(self._waiting.pop())

    @property
    def is_a_cycle(self) -> bool:
        return self._forced_count == self.size

    def edges(self) -> list[Edge]:
        return [(u, v) for u, near in enumerate(self.around) for v in sorted(near) if u < v]

    def _settle(self, u: int) -> None:
        if len(self.around[u]) < 2:
            raise NoCycle
        if len(self.around[u]) == 2:
            for v in sorted(self.around[u]):
                self._force(u, v)
        elif len(self.forced[u]) == 2:
            for v in self.around[u] - self.forced[u]:
                self._remove(u, v)

    def _force(self, u: int, v: int) -> None:
        if v in self.forced[u]:
            return
        if v not in self.around[u] or len(self.forced[u]) == 2 or len(self.forced[v]) == 2:
            raise NoCycle
        self.forced[u].add(v)
        self.forced[v].add(u)
        self._forced_count += 1
        self._waiting += (u, v)
        a, b = self._far_end[u], self._far_end[v]
        self._far_end[a], self._far_end[b] = b, a
        if b in self.around[a] and b not in self.forced[a] and self._forced_count < self.size - 1:
            self._remove(a, b)

    def _remove(self, u: int, v: int) -> None:
        self.around[u].remove(v)
        self.around[v].remove(u)
        self._waiting += (end for end in (u, v) if len(self.around[end]) <= 2)
