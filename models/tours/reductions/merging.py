"""Merging parts, from single edges up, for as long as their tables stay small.

To eliminate a vertex is to merge every part that has it, which puts it inside. On a graph of small
treewidth this ends in one part, and so in a cycle or a refutation. On another it swallows the
gadgets that hang on small cuts, and leaves a core.

Throughout, if the graph has a Hamiltonian cycle then it has one that is made of a state of each
part. So a state may go if it cannot fit the degrees that the other parts' states allow.
"""

from tourwright.models.tours.reductions.forcing import ForcedGraph
from tourwright.models.tours.reductions.merge_kernel import PLACES
from tourwright.models.tours.reductions.parts import Part, edge_part, merged

MOST_PAIRS = 50_000_000  # of states in one merge, which tries every pair
MOST_STORED = 20_000_000  # states in all, of 32 bytes each
_PAIRS_IN_A_CONFLICTS_TIME = 5_000
STATES_OF_ANY_PART = 2  # so small a table is never worth splitting for the core
_STATES_FOR_A_VERTEX_INSIDE = 0.5


class Merging:
    def __init__(self, graph: ForcedGraph, order: list[int]) -> None:
        self.cycle: Part | None = None
        self._waiting = order[::-1]
        self._size, self._effort, self._stored = graph.size, 0, 0
        self._parts: list[dict[Part, None]] = [{} for _ in range(graph.size)]  # as ordered sets
        self._least, self._most = [0] * graph.size, [0] * graph.size  # over a vertex's parts
        for u, v in graph.edges():
            self._add(edge_part(u, v, v in graph.forced[u]))

    @property
    def is_over(self) -> bool:
        return self.cycle is not None or not self._waiting or self._stored > MOST_STORED

    def go_on(self, effort: int) -> int:
        """Returns the effort that it took. Raises NoCycle if a part has no state."""
        self._effort = 0
        while not self.is_over and self._effort < effort:
            self._eliminate(self._waiting.pop())
        return self._effort

    def core(self) -> list[Part]:
        """The parts that are left. One with many states for its size is split up again."""
        waiting, kept = list({part: None for parts in self._parts for part in parts}), []
        while waiting:
            part = waiting.pop()
            worth = STATES_OF_ANY_PART + _STATES_FOR_A_VERTEX_INSIDE * part.inside
            if part.halves and len(part.table) > worth:
                waiting += part.halves
            else:
                kept.append(part)
        return kept

    def _eliminate(self, v: int) -> None:
        """It gives up at a merge that is too dear, and the vertex stays in the core."""
        parts = iter(sorted(self._parts[v], key=lambda part: len(part.table)))
        so_far = next(parts, None)
        for part in parts:
            if so_far is None or self.cycle:
                return
            so_far = self._merge(so_far, part)

    def _merge(self, left: Part, right: Part) -> Part | None:
        vertices, pairs = left.border | right.border, len(left.table) * len(right.table)
        if len(vertices) > PLACES or pairs > MOST_PAIRS:
            return None
        self._effort += 1 + pairs // _PAIRS_IN_A_CONFLICTS_TIME
        self._remove(left)
        self._remove(right)
        outside = {v: (self._least[v], self._most[v]) for v in vertices if self._parts[v]}
        both = merged(left, right, outside, self._size)
        if both is None:
            self._add(left)
            self._add(right)
            return None
        self._add(both)
        self._stored += len(both.table)
        if both.inside == self._size:
            self.cycle = both
        return both

    def _add(self, part: Part) -> None:
        for v, (least, most) in part.border.items():
            self._parts[v][part] = None
            self._least[v] += least
            self._most[v] += most

    def _remove(self, part: Part) -> None:
        for v, (least, most) in part.border.items():
            del self._parts[v][part]
            self._least[v] -= least
            self._most[v] -= most
