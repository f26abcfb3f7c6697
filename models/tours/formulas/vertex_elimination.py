"""Vertex elimination: a cycle that skips one of its vertices is a cycle of a smaller graph.

To eliminate v, give each u -> v -> w an arc u -> w, which is taken if the old u -> w was, or both
halves were. Forbid u -> v -> u. A short cycle shrinks with each of its vertices that goes, until
it has two and is forbidden. Three vertices have room for only one cycle, so that is the end.

The vertex with the fewest pairs (u, w) goes first. That suits a sparse graph, but each step makes
the rest denser, so the hybrid stops where a step grows dear and gives the rest to the binary adder.

Masood Feyzbakhsh Rankooh and Jussi Rintanen, "Propositional Encodings of Acyclicity and
Reachability by Using Vertex Elimination", AAAI 2022. Neng-Fa Zhou, "Encoding the Hamiltonian Cycle
Problem into SAT Based on Vertex Elimination", CP 2024, has this form for cycles, and the hybrid.
"""

import math
from array import array
from heapq import heapify, heappop, heappush

import numpy as np

from tourwright.models.core.formula import FALSE, Formula
from tourwright.models.core.method import ON, Options
from tourwright.models.tours.formulas.adder import positions_rise
from tourwright.models.tours.formulas.hamiltonian import model
from tourwright.models.tours.formulas.variables.successors import Arcs

MOST_PAIRS = 100  # at a vertex that the hybrid eliminates; each pair costs clauses


class Shrinking:
    """The graph that is left, and a record of the steps so far."""

    def __init__(self, formula: Formula, arcs: Arcs) -> None:
        self._formula = formula
        self.leaving: dict[int, dict[int, int]] = {v: {} for v in range(arcs.size)}
        self.entering: dict[int, dict[int, int]] = {v: {} for v in range(arcs.size)}
        for u, v, taken in np.column_stack([arcs.origins, arcs.targets, arcs.taken]).tolist():
            self.leaving[u][v] = self.entering[v][u] = taken
        self.bypasses = array("i")  # in fours: the new u -> w, the old one, u -> v and v -> w
        self.returns = array("i")  # in twos: u -> v and v -> u

    def pairs(self, v: int) -> int:
        return len(self.entering[v]) * len(self.leaving[v])

    def eliminate(self, v: int) -> set[int]:
        """Returns its neighbours."""
        entering, leaving = self.entering.pop(v), self.leaving.pop(v)
        count = len(entering) * len(leaving) - len(entering.keys() & leaving.keys())
        self._formula.reserve(3 * len(self.bypasses) + 12 * count)
        fresh = self._formula.variables(f"past_{v}", count).tolist()
        for w in leaving:
            del self.entering[w][v]
        for u, into in entering.items():
            del self.leaving[u][v]
            for w, onward in leaving.items():
                if u == w:
                    self.returns.extend((into, onward))
                else:
                    self.bypasses.extend((fresh[-1], self.leaving[u].get(w, FALSE), into, onward))
                    self.leaving[u][w] = self.entering[w][u] = fresh.pop()
        return entering.keys() | leaving.keys()

    def rest(self) -> Arcs:
        numbers = {v: number for number, v in enumerate(sorted(self.leaving, key=self.pairs))}
        rows = [(numbers[u], numbers[w], x) for u in numbers for w, x in self.leaving[u].items()]
        origins, targets, taken = np.array(rows, dtype=np.int32).reshape(-1, 3).T
        return Arcs(len(numbers), origins, targets, taken, root=0)


def cycle_survives_elimination(formula: Formula, arcs: Arcs, options: Options) -> bool:
    graph = Shrinking(formula, arcs)
    _shrink(graph, MOST_PAIRS if options["hybrid"] == "on" else math.inf)
    new, old, into, onward = np.array(graph.bypasses).reshape(-1, 4).T
    formula.add(-into, -onward, new)
    formula.add(-old, new)
    formula.add(-new, old, into)
    formula.add(-new, old, onward)
    formula.add_rows(-np.array(graph.returns).reshape(-1, 2))
    return len(graph.leaving) <= 3 or positions_rise(formula, graph.rest(), {"distances": "on"})


def _shrink(graph: Shrinking, most_pairs: float) -> None:
    queue = [(graph.pairs(v), v) for v in graph.leaving]
    heapify(queue)
    while len(graph.leaving) > 3 and queue[0][0] <= most_pairs:
        pairs, v = heappop(queue)
        if v in graph.leaving and pairs == graph.pairs(v):
            for neighbour in graph.eliminate(v):
                heappush(queue, (graph.pairs(neighbour), neighbour))


MODEL = model(
    "vertex-elimination",
    "arcs that skip one square after another",
    cycle_survives_elimination,
    {"hybrid": ON},
)
