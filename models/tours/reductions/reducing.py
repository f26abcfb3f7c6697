"""Complete tours by reductions: force edges, merge narrow parts into tables, and solve the core.

They all speak of a Hamiltonian cycle. An open tour is one through a further vertex, the hub, which
lies between its last square and its first.
"""

from dataclasses import replace

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.attempts import SLICE
from tourwright.models.core.encoding import SAT_SOLVERS, SatEncoding
from tourwright.models.core.engine import LOADING_A_KERNEL
from tourwright.models.core.geometries import graph_of
from tourwright.models.core.graph import Graph
from tourwright.models.core.method import ON, Answers, Method, Task
from tourwright.models.core.model import encoded
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import AnyRule, Detail, only
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.models.tours.formulas import cycles
from tourwright.models.tours.geometry.numbering import (
    ends_of,
    from_start_to_end,
    given_ends,
    without_walls,
)
from tourwright.models.tours.reductions.forcing import ForcedGraph, NoCycle, in_order
from tourwright.models.tours.reductions.ordering import elimination_order

_MOST_SQUARES = 100_000
_BYTES_FOR_A_MOVE = 200
_MOVES_IN_AN_EFFORT = 100
_DISCOUNT_IF_NARROW = 10  # the tables are then all but sure to finish, so they ask for more turns
_BEFORE_SAMPLING = 4_000  # conflicts; most cores need fewer, and so no cuts in advance
_SLICES_OF_GLUCOSE = 3  # it is the quicker on most cores, but slows down in a long search
_WORTH_MERGING = 0.25  # of the vertices can be eliminated; with fewer, `cycles` does as well


def as_cycle(tour: Tour, graph: Graph) -> ForcedGraph:
    adjacency = without_walls(graph, tour).adjacency
    origins, targets = ends_of(graph, tour.required_moves)
    required = list(zip(origins.tolist(), targets.tolist(), strict=True))
    named = given_ends(graph, tour)
    if not tour.closed:
        hub = graph.size
        adjacency = [*([*near, hub] for near in adjacency), list(range(hub))]
        required += [(hub, end) for end in named]
    elif len(named) == 2:
        required.append((named[0], named[1]))
    return ForcedGraph(adjacency, required)


def as_route(tour: Tour, graph: Graph, cycle: Ints) -> Ints:
    if not tour.closed:
        cycle = np.roll(cycle, -cycle.argmax())[1:]  # from the hub, which has the highest number
    return from_start_to_end(graph, tour, cycle)


def run(tour: Tour, task: Task) -> Answers:
    engine = task.engine
    if tour.board.size < 3 or (tour.start and tour.start == tour.end):  # no cycle stands for these
        yield engine.solve(encoded(tour, cycles.MODEL.with_options(task.options)))
        return
    graph = graph_of(tour.board, tour.piece)
    engine.report("forcing edges")
    moves = int(graph.degrees.sum())
    engine.require_memory(_BYTES_FOR_A_MOVE * moves)
    engine.spend(moves // _MOVES_IN_AN_EFFORT)
    try:
        for answer in _reducing(as_cycle(tour, graph), task):
            if answer and answer.squares is not None:
                answer = Answer("feasible", as_route(tour, graph, np.ravel(answer.squares)))
            yield answer
    except NoCycle:
        yield Answer("infeasible")


def _reducing(graph: ForcedGraph, task: Task) -> Answers:
    """Its routes are Hamiltonian cycles of this graph. It raises NoCycle if a table runs empty."""
    engine = task.engine
    if graph.is_a_cycle:
        yield Answer("feasible", in_order(graph.edges()))
    engine.spend(LOADING_A_KERNEL + graph.size)
    yield None
    order = elimination_order(graph.around)
    is_raced = task.options["race"] == "on"
    if is_raced and len(order) < _WORTH_MERGING * graph.size:
        return
    from tourwright.models.tours.reductions import core, merge_kernel as kernel
    from tourwright.models.tours.reductions.merging import Merging
    from tourwright.models.tours.reductions.short_cycles import cuts_in_advance

    engine.compile(kernel)
    merging = Merging(graph, order)
    discount = _DISCOUNT_IF_NARROW if len(order) == graph.size else 1
    while not merging.is_over:
        engine.report("merging narrow parts into tables")
        engine.spend(merging.go_on(task.effort) // discount)
        yield Answer("feasible", in_order(merging.cycle.taken(0))) if merging.cycle else None
    engine.report("solving the core")
    formula, left = core.encode(merging.core())
    encoding = SatEncoding(formula, left.decode, left.cuts, solver=task.options["sat"])
    quick = engine.session(replace(encoding, solver="glucose")) if is_raced else None
    if quick:
        yield quick.solve(effort=_BEFORE_SAMPLING)
    cuts: list[list[int]] = []
    for clauses in cuts_in_advance(formula, left, engine):
        cuts += clauses
        yield None
    if quick:
        quick.add(cuts)
        for _ in range(_SLICES_OF_GLUCOSE):
            yield quick.solve(effort=SLICE)
    session = engine.session(encoding)
    session.add(cuts)
    while True:
        yield session.solve(effort=task.effort)


def _takes(rule: AnyRule) -> bool:
    return only(*ENDS, RequiredMoves, ForbiddenMoves)(rule) and rule.looks_at != Detail.ARCS


def objection(tour: Tour) -> str | None:
    if not tour.is_complete:
        return "it is for tours that miss no square"
    if tour.board.size > _MOST_SQUARES:
        return f"it is for at most {_MOST_SQUARES:,} squares"
    return None


METHOD = Method(
    "reductions",
    "forced edges, tables for narrow parts, and SAT on the core that is left",
    objection,
    solve=run,
    can_refute=True,
    backend="sat",
    options={"sat": SAT_SOLVERS, "race": ON},
    answers=Tour,
    takes=_takes,
    takes_graphs=True,
)
