"""A Hamiltonian cycle along arcs: cover the vertices by cycles, then patch those into one.

Giving each vertex a different successor is a matching problem, and with no matching there is no
tour. Two matchings differ by exchanges: a vertex takes another's successor, which takes a third's,
and so on back to the first. One that begins between two cycles often leaves fewer cycles.
"""

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.geometries import graph_of
from tourwright.models.core.graph import NOWHERE, Graph, components, load_scipy, sparse_graph
from tourwright.models.core.method import Answers, Method, Task
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import Detail, only
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.moves import ForbiddenMoves
from tourwright.models.tours.geometry.numbering import ends_of_walls, from_start_to_end

_PATIENCE = 500  # exchanges in a row that leave no fewer cycles
_EFFORT_OF_AN_EXCHANGE, _ARCS_IN_AN_EFFORT = 3, 1_000


def _arcs(tour: Tour, graph: Graph) -> tuple[Ints, Ints]:
    """Those that the rules allow. An open tour closes through one more vertex."""
    walled = graph.find(graph.arcs, *ends_of_walls(graph, tour))
    origins, targets = (np.delete(ends, walled) for ends in graph.arcs)
    firsts, lasts = (
        np.array([graph.number(square)]) if square else np.arange(graph.size)
        for square in (tour.start, tour.end)
    )
    if tour.closed:
        is_kept = (origins == lasts[0]) == (targets == firsts[0])
        has_both_ends = tour.start and tour.end
        return (origins[is_kept], targets[is_kept]) if has_both_ends else (origins, targets)
    return (
        np.concatenate([origins, lasts, np.full_like(firsts, graph.size)]),
        np.concatenate([targets, np.full_like(lasts, graph.size), firsts]),
    )


def _exchanged(after: Ints, origins: Ints, targets: Ints, arc: int) -> Ints | None:
    """By the shortest exchange in which this arc is taken, if there is one."""
    from scipy.sparse.csgraph import breadth_first_order

    before, vertex = after.argsort(), origins[arc]
    takes_from = sparse_graph(origins, before[targets], len(after))
    _, takers = breadth_first_order(takes_from, before[targets[arc]])
    if takers[vertex] < 0:
        return None
    exchanged = after.copy()
    exchanged[vertex] = targets[arc]
    while takers[vertex] >= 0:
        exchanged[takers[vertex]], vertex = after[vertex], takers[vertex]
    return exchanged


def _route(tour: Tour, graph: Graph, after: Ints) -> Ints:
    following = after.tolist()
    order = [0 if tour.closed else following[graph.size]]
    while len(order) < graph.size:
        order.append(following[order[-1]])
    return from_start_to_end(graph, tour, np.array(order))


def run(tour: Tour, task: Task) -> Answers:
    from scipy.sparse.csgraph import maximum_bipartite_matching

    graph, chance = graph_of(tour.board, tour.piece), np.random.default_rng(task.engine.seed)
    (origins, targets), here = _arcs(tour, graph), np.arange(graph.size + (not tour.closed))
    shuffled = chance.permutation(here)  # or else the first matching has many short cycles
    choices = sparse_graph(origins, shuffled[targets], len(here))
    matched = maximum_bipartite_matching(choices, perm_type="column")
    if (matched == NOWHERE).any():
        cause = f"the {tour.board.words.squares} cannot each be given a different one to move to"
        yield Answer("infeasible", reason=f"matching: {cause}")
        return
    after = shuffled.argsort()[matched]
    cycles, failures = components(here, after, len(here)), 0
    while failures < _PATIENCE and (crosses := cycles[origins] != cycles[targets]).any():
        other = _exchanged(after, origins, targets, chance.choice(np.flatnonzero(crosses)))
        its_cycles = cycles if other is None else components(here, other, len(here))
        failures = 0 if its_cycles.max() < cycles.max() else failures + 1
        if other is not None and its_cycles.max() <= cycles.max():
            after, cycles = other, its_cycles
        task.engine.spend(_EFFORT_OF_AN_EXCHANGE + len(origins) // _ARCS_IN_AN_EFFORT)
        yield None
    if not cycles.any():
        yield Answer("feasible", _route(tour, graph, after))


def objection(tour: Tour) -> str | None:
    if tour.board.has_coordinates or not tour.looking_at(Detail.ARCS):
        return "it is for directed graphs"
    if not tour.is_complete or tour.board.size < 3:
        return "it is for tours of three vertices or more that miss none"
    return None


METHOD = Method(
    "patching",
    "covers a directed graph by cycles, and exchanges arcs until they are one",
    objection,
    answers=Tour,
    takes=only(*ENDS, ForbiddenMoves),
    takes_graphs=True,
    solve=run,
    can_refute=True,
    preload=lambda tour: load_scipy(),
)
