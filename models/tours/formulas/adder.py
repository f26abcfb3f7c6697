"""The binary adder: each vertex has its position in binary, and an arc adds one to it.

With p(root) = 0, taking u -> v means p(v) = p(u) + 1, unless v is the root; then p(u) = n - 1.
Positions cannot rise all the way round a cycle, so every cycle passes the root, and there is one.

Adding one needs no variable for a carry: it carries out of a bit exactly when that bit falls from
1 to 0. Distances from the root narrow each position down before the search begins.

Neng-Fa Zhou, "In Pursuit of an Efficient SAT Encoding for the Hamiltonian Cycle Problem", CP 2020.
"""

import numpy as np
from numpy.typing import ArrayLike

from tourwright.models.core.formula import FALSE, TRUE, Formula
from tourwright.models.core.graph import sparse_graph
from tourwright.models.core.method import ON, Options
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.tours.formulas.hamiltonian import model
from tourwright.models.tours.formulas.variables.successors import Arcs


def positions_rise(formula: Formula, arcs: Arcs, options: Options) -> bool:
    bits = formula.variables("position", (arcs.size, max(arcs.size - 1, 1).bit_length()))
    u, v, taken = arcs.onward()
    adds_one(formula, taken, bits[u], bits[v])
    formula.add(-taken, -bits[u, -1], bits[v, -1])  # no overflow
    (seconds, opens), (lasts, closes) = arcs.opening(), arcs.closing()
    spells(formula, TRUE, bits[arcs.root], 0)
    spells(formula, opens, bits[seconds], 1)
    spells(formula, closes, bits[lasts], arcs.size - 1)
    if options["distances"] == "on":
        positions_are_within_reach(formula, arcs, bits)
    return True


def adds_one(formula: Formula, taken: Ints, x: Ints, y: Ints) -> None:
    """Where an arc is taken y = x + 1, but for overflow. Each row has the lowest bit first."""
    formula.equal(y[:, 0], -x[:, 0], unless=[-taken])
    for i in range(1, x.shape[1]):
        falls = [x[:, 0]] if i == 1 else [x[:, i - 1], -y[:, i - 1]]  # all hold if it carries
        formula.equal(y[:, i], -x[:, i], unless=[-taken, *(-literal for literal in falls)])
        for literal in falls:
            formula.equal(y[:, i], x[:, i], unless=[-taken, literal])


def spells(formula: Formula, condition: ArrayLike, bits: Ints, number: int) -> None:
    is_set = _binary(np.array(number), bits.shape[-1])
    formula.add(-np.asarray(condition)[..., None], np.where(is_set, bits, -bits))


def positions_are_within_reach(formula: Formula, arcs: Arcs, bits: Ints) -> None:
    """A vertex comes no sooner than the root can reach it, and leaves time to get back."""
    from scipy.sparse.csgraph import dijkstra

    matrix = sparse_graph(arcs.origins, arcs.targets, arcs.size)
    distances = np.array([dijkstra(m, indices=arcs.root) for m in (matrix, matrix.T)])
    if np.isinf(distances).any():
        formula.add(FALSE)
        return
    there, back = distances.astype(int)
    _is_at_least(formula, bits, _binary(there, bits.shape[1]))
    _is_at_least(formula, -bits, ~_binary(arcs.size - np.maximum(back, 1), bits.shape[1]))
    u, v, _ = arcs.onward()
    if ((there[u] + there[v]) % 2).all():  # every arc changes colour
        formula.add(np.where(there % 2, bits[:, 0], -bits[:, 0]))


def _is_at_least(formula: Formula, bits: Ints, least: Bools) -> None:
    """Each 1 of the bound is matched, unless a higher 0 of it is beaten."""
    beats = np.where(least, FALSE, bits)
    for i in range(bits.shape[1]):
        formula.add_rows(np.column_stack([bits[:, i], beats[:, i + 1 :]])[least[:, i]])


def _binary(numbers: Ints, width: int) -> Bools:
    return np.asarray((numbers[..., None] >> np.arange(width)) & 1, dtype=bool)


MODEL = model("adder", "a position in binary for each square", positions_rise, {"distances": ON})
