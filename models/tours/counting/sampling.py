"""Tours with exactly equal chances: keep every table of a count, and walk back through them.

A cycle is chosen by its closing transition, and then by the one before, and so on, each time with
chances in proportion to the ways that lead there. The transitions are made again, and not kept.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.draws import Drawn, Draws, weighted
from tourwright.models.core.engine import Engine
from tourwright.models.core.facts import CountKind
from tourwright.models.core.geometries import graph_of
from tourwright.models.core.method import Answers, Task
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import LimitError, WillNotFit
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.counting import tables
from tourwright.models.tours.counting.frontier import directions
from tourwright.models.tours.counting.multigraph import (
    IN,
    OUT,
    Edge,
    Multigraph,
    multigraph_of,
    single_squares,
)
from tourwright.models.tours.counting.simpath import Frontier, blocks
from tourwright.models.tours.counting.steps import FrontierStep, mirroring, onward_edges, steps_of
from tourwright.models.tours.counting.tables import Table
from tourwright.models.tours.counting.transitions import Transitions, VectorisedStep
from tourwright.models.tours.geometry.numbering import from_start_to_end

_FILTER_BITS = 20  # of a hash; few states pass that are not wanted


class _Way(NamedTuple):
    """Into a state, or to a whole cycle."""

    state: bytes  # that it comes from
    choice: int
    mirror: int


class Sampler:
    """Raises LimitError or WillNotFit where the tables are too large."""

    def __init__(self, tour: Tour, engine: Engine, kind: CountKind | None) -> None:
        self._tour, self._engine, self._multigraph = tour, engine, multigraph_of(tour)
        self._steps, self._singles = list(steps_of(self._multigraph)), single_squares(tour)
        self._before: list[list[Table]] = []
        self._closed_at: list[int] = []
        self._directions = directions(tour, kind)

    def counting(self) -> Iterator[int]:
        """It fills the tables, with a lower bound after each step. It must end before a draw."""
        if not self._steps:
            return
        frontier = Frontier.before(self._steps[0], self._engine)
        for step in self._steps:
            frontier.report(len(self._steps))
            self._before.append(list(frontier.parts))
            earlier = frontier.cycles
            frontier.advance(step)
            self._closed_at.append(frontier.cycles - earlier)
            yield self._directions * frontier.cycles
            if not frontier.size:
                return

    @property
    def count(self) -> int:
        return self._directions * sum(self._closed_at) + len(self._singles)

    def drawn(self, how_many: int, chance: Random) -> list[Ints]:
        """Each independently of the others, as rows of coordinates."""
        if not self.count:
            return []
        weights = [len(self._singles), *(self._directions * cycles for cycles in self._closed_at)]
        ends = weighted(list(enumerate(weights, -1)), chance)
        last_steps = [next(ends) for _ in range(how_many)]
        graph = graph_of(self._tour.board, self._tour.piece)
        orders = (self._order(edges, chance) for edges in self._cycles(last_steps, chance))
        return [from_start_to_end(graph, self._tour, np.array(order)) for order in orders]

    def _cycles(self, last_steps: list[int], chance: Random) -> list[list[Edge]]:
        multigraph, onward = self._multigraph, onward_edges(self._multigraph)
        cycles: list[list[Edge]] = [[] for _ in last_steps]
        symmetries, at = mirroring(multigraph), dict[int, bytes | None]()
        for vertex in reversed(range(max(last_steps, default=-1) + 1)):
            self._engine.report(f"walking back, at square {vertex + 1}")
            step, mirrors = self._steps[vertex], symmetries[vertex]
            at |= {cycle: None for cycle, last in enumerate(last_steps) if last == vertex}
            ways = self._ways_into(set(at.values()), step, self._before[vertex])
            draws = {to: weighted(own, chance) for to, own in ways.items()}
            for cycle, state in at.items():
                way = next(draws[state])
                at[cycle], choice = way.state, step.choices[way.choice]
                if way.mirror >= 0:  # this way led to the state's image, and so must the rest
                    back = mirrors[way.mirror].argsort().tolist()
                    cycles[cycle] = [
                        Edge(back[e.low], back[e.high], e.low_port) for e in cycles[cycle]
                    ]
                cycles[cycle] += (
                    onward[vertex][e] for e in (choice.a_edge, choice.b_edge) if e >= 0
                )
        return cycles

    def _ways_into(
        self, wanted: set[bytes | None], step: FrontierStep, parts: list[Table]
    ) -> dict[bytes | None, list[tuple[_Way, int]]]:
        """With the count of each. None stands for a whole cycle."""
        vectorised, ways = VectorisedStep(step), defaultdict(list)
        joined = b"".join(filter(None, wanted))
        states = np.frombuffer(joined, np.uint8).reshape(-1, step.layout.width)
        may_be_wanted = np.zeros(2**_FILTER_BITS, dtype=bool)
        may_be_wanted[tables.hashes(states) >> 64 - _FILTER_BITS] = True

        def note(block: Table, by: Transitions, mirrors: Ints, to: Sequence[bytes | None]) -> None:
            origins = block.at(by.rows)
            own = map(_Way, map(bytes, origins.states), by.choices.tolist(), mirrors.tolist())
            for state, way, count in zip(to, own, tables.numbers(origins.counts), strict=True):
                if state in wanted:
                    ways[state].append((way, count))

        for block in (block for part in parts for block in blocks(part, step)):
            after, by, mirrors, closing = vectorised.successors(block.states)
            kept = np.flatnonzero(may_be_wanted[tables.hashes(after) >> 64 - _FILTER_BITS])
            into = list(map(bytes, after[kept]))
            note(block, Transitions(by.rows[kept], by.choices[kept]), mirrors[kept], into)
            if None in wanted:
                note(block, closing, np.full(len(closing.rows), -1), [None] * len(closing.rows))
        return ways

    def _order(self, edges: list[Edge], chance: Random) -> list[int]:
        """A cycle's squares, from its lowest or the hub. With no edge, it is a single square."""
        if not edges:
            return [chance.choice(self._singles)]
        cycle = _walked(edges, self._multigraph)
        if not self._multigraph.has_ports and chance.random() < 0.5:
            cycle.reverse()
        first = cycle.index(min(cycle))
        return [square for square in cycle[first:] + cycle[:first] if square >= 0]


def draw(draws: Draws, tour: Tour, task: Task) -> Answers:
    """Lack of memory ends a plan. After a limit, each length is drawn from by itself."""
    try:
        yield from _counted_and_drawn(draws, tour, task)
        return
    except WillNotFit:
        if not tour.has_several_lengths:
            raise
    # Raised out here, where no traceback holds on to the tables.
    raise LimitError("the tables of all the lengths together will not fit in memory")


def _counted_and_drawn(draws: Draws, tour: Tour, task: Task) -> Answers:
    sampler = Sampler(tour, task.engine, task.kind)
    for bound in sampler.counting():
        yield Answer("unknown", count=bound)
    yield Drawn.among(sampler.count, sampler.drawn(draws.size, draws.chance))


def _walked(edges: list[Edge], multigraph: Multigraph) -> list[int]:
    """The squares in order, with -1 for the hub."""
    onward = defaultdict[int, list[int]](list)
    for low, high, low_port, *_ in edges:
        if low_port != IN:
            onward[low].append(high)
        if low_port != OUT:
            onward[high].append(low)
    order = [edges[0].low, onward[edges[0].low][0]]
    while len(order) < len(edges):
        order.append(next(other for other in onward[order[-1]] if other != order[-2]))
    return [multigraph.squares[v] if multigraph.weights[v] else -1 for v in order]
