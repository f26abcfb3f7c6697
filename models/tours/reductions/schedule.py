"""Who looks for the Hamiltonian cycle, and for how long.

Tables and the core suit a sparse graph with few cycles. Where there are many, the model `cycles`
joins its first few covers into one, and sooner. So it goes first, for as long as covers come
easily, and then keeps a share.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from tourwright.models.core.model import Answer, Clauses, Engine, Options, SatSession
from tourwright.models.problem.board import Bools
from tourwright.models.problem.graph_board import GraphBoard
from tourwright.models.problem.pieces import NO_PIECE
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.encodings import cycles
from tourwright.models.tours.reductions.forcing import Edge, ForcedGraph, in_order
from tourwright.models.tours.reductions.ordering import WIDEST, elimination_order

_SHORT_TURN, _LONG_TURN = 3_000, 20_000  # conflicts
_EARLY_TURNS = 7  # short ones of `cycles`, at most
_SHARE, _SHARE_IF_NARROW = 3, 50  # the reductions' effort, for each unit of that of `cycles`
_ROUND = 150, 5  # a round of `cycles` is charged so many conflicts, and one for so many edges
_SMALL = 500  # vertices; such a graph is often settled before the compiled loops would load
_DENSE = 5  # edges for each vertex
_SAMPLED = 4  # edges that each vertex of a dense graph brings to the guess
_WORTH_MERGING = 0.25  # of the vertices can be eliminated

Turn: TypeAlias = tuple[int, Answer]  # the effort that it had, and its outcome
_UNDECIDED = Answer("unknown")


class _Joining:
    """The model `cycles` on some edges. Its formula waits for its first turn."""

    def __init__(self, graph: ForcedGraph, edges: list[Edge], solver: str, engine: Engine) -> None:
        self._graph, self._edges, self._solver, self._engine = graph, edges, solver, engine
        self.is_stuck = False  # whether its last turn found no cover

    def turn(self, effort: int) -> Turn:
        self.is_stuck = True
        return effort, self.session.solve(effort=effort)

    @cached_property
    def session(self) -> SatSession:
        """Its rounds are charged dearly, since a graph that suits it needs few."""
        required = [((u,), (v,)) for u, v in self._graph.required]
        board = GraphBoard(range(self._graph.size), self._edges)
        tour = Tour(board, NO_PIECE, closed=True, required_moves=required)
        options = {"sat": self._solver, "joins": "on", "symmetry-breaking": "off"}
        encoding = cycles.encode(tour, options)

        def cuts(true: Bools) -> Clauses:
            assert encoding.cuts
            self.is_stuck = False
            return encoding.cuts(true)

        base, edges_to_a_conflict = _ROUND
        charge = base + len(self._edges) // edges_to_a_conflict
        return self._engine.session(replace(encoding, cuts=cuts, effort_of_a_round=charge))


def turns(graph: ForcedGraph, options: Options, engine: Engine, most: float) -> Iterator[Turn]:
    """Without end, and the first has at `most` so much effort. They may raise NoCycle."""
    edges, solver = graph.edges(), options["sat"]
    if graph.is_a_cycle:
        yield 0, Answer("feasible", in_order(edges))
    if options["race"] == "off":
        yield from _reducing(graph, elimination_order(graph.around), solver, engine, _LONG_TURN)
    first, is_small = int(min(most, _SHORT_TURN)), graph.size <= _SMALL
    if is_dense := len(edges) > _DENSE * graph.size:
        _, guess = _Joining(graph, _sample(graph, engine.seed), solver, engine).turn(first)
        yield first, guess if guess.status == "feasible" else _UNDECIDED
    joining = _Joining(graph, edges, solver, engine)
    if is_small or is_dense or most < math.inf or not _hangs_on_hubs(graph):
        yield joining.turn(first)
    order = elimination_order(graph.around)
    is_narrow = len(order) == graph.size
    for _ in range(_EARLY_TURNS if is_small or not is_narrow else 0):
        if not joining.is_stuck:
            yield joining.turn(_SHORT_TURN)
    if len(order) < _WORTH_MERGING * graph.size:
        yield from _solving(joining.session)
    share = _SHARE_IF_NARROW if is_narrow else _SHARE
    for effort, answer in _reducing(graph, order, solver, engine, share * _SHORT_TURN):
        yield effort, answer
        yield joining.turn(effort // share)


def _hangs_on_hubs(graph: ForcedGraph) -> bool:
    """Most edges end at a vertex with very many. That swells a formula, and not a table."""
    degrees = np.array([len(near) for near in graph.around])
    return bool(degrees[degrees > WIDEST].sum() > degrees.sum() / 4)


def _reducing(
    graph: ForcedGraph, order: list[int], solver: str, engine: Engine, effort: int
) -> Iterator[Turn]:
    from tourwright.models.tours.reductions import core, kernel
    from tourwright.models.tours.reductions.merging import Merging

    engine.compile(kernel)
    engine.report("merging narrow parts into tables")
    merging = Merging(graph, order)
    merging.go_on(effort)
    while not merging.is_over:
        yield effort, _UNDECIDED
        merging.go_on(effort)
    if merging.cycle:
        yield effort, Answer("feasible", in_order(merging.cycle.taken(0)))
    engine.report("solving the core")
    yield from _solving(engine.session(core.encode(merging.core(), solver)))


def _solving(session: SatSession) -> Iterator[Turn]:
    """The turns grow, for a solver that begins each one afresh."""
    effort = _LONG_TURN
    while True:
        yield effort, session.solve(effort=effort)
        effort += effort // 2


def _sample(graph: ForcedGraph, seed: int) -> list[Edge]:
    """A few random edges at each vertex usually hold a cycle. If not, that refutes nothing."""
    chance = np.random.default_rng(seed)
    return [
        (u, v)
        for u, near in enumerate(graph.around)
        for v in (*graph.forced[u], *chance.permutation(sorted(near))[:_SAMPLED].tolist())
    ]
