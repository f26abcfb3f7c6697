"""Long tours by beam search: extend many tours a move at a time, and keep those with most room.

With a width of one it is greedy play. Sets of squares and of edges are the bits of integers.
"""

import heapq
import random
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.geometries import graph_of
from tourwright.models.core.graph import NOWHERE, Graph, InducedSubgraph
from tourwright.models.core.method import Answers, Method, Task
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import only
from tourwright.models.problem.rules.clues import Clues
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.figure import Uncrossed
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.models.problem.rules.parity import ON_ARRIVAL
from tourwright.models.tours.geometry.numbering import start_and_end, walls_of
from tourwright.models.tours.geometry.segments import meets

RULES_OF_PLAY = (*ENDS, *ON_ARRIVAL, Clues, Uncrossed, RequiredMoves, ForbiddenMoves)

_NOISE = 3  # edges
_MOST_MOVES = 20_000  # on the squares that it plays on
_MOVES_AT_FIRST = 1_500
_MOST_ANCHORS = 8
_FIRST_WIDTH, _WIDENING = 4, 4
WIDEST = 50_000_000  # width times squares to the power 1.5, which bounds the time of a pass
_PLAYS_IN_AN_EFFORT = 12


class Play(NamedTuple):
    room: float  # the edges that are still open, and a little noise
    square: int
    first: int
    visited: int
    open_edges: int
    earlier: "Play | None"


class Beam:
    """On a large board it plays on a part, as squares that are never visited change no count."""

    def __init__(self, tour: Tour, most_moves: int = _MOST_MOVES) -> None:
        self.tour, whole = tour, graph_of(tour.board, tour.piece)
        most = max(most_moves // whole.neighbours.shape[1], 3)
        self.graph = graph = whole if whole.size <= most else _part_to_play_on(tour, whole, most)
        self.around = [_bits(near) for near in graph.adjacency]
        edge_to = graph.find_edge(np.arange(graph.size)[:, None], graph.neighbours).tolist()
        self.touching = [_bits(e for e in edges if e != NOWHERE) for edges in edge_to]
        walls = walls_of(graph, tour)
        self.moves = [
            [(w, edge) for w, edge in zip(near, edge_to[v], strict=False) if (v, w) not in walls]
            for v, near in enumerate(graph.adjacency)
        ]
        self.start, self.end = start_and_end(graph, tour)
        self.clues = {step: graph.number(square) for step, square in tour.clues}
        self.saved_for = {square: step for step, square in self.clues.items()}
        self.required = [
            {(graph.number(a), graph.number(b)) for a, b in RequiredMoves((move,)).arcs}
            for move in tour.required_moves
        ]
        self._ends = low, high = [graph.squares[ends] for ends in graph.edges]
        self._longest_move = np.abs(high - low).max(initial=0)
        self.extended, self.was_full = 0, False  # plays so far; whether the last search dropped any
        self.blocked_by = cache(self._blocked_by)
        self.distances = cache(lambda square: graph.distances_from(square).tolist())

    def _blocked_by(self, edge: int) -> int:
        if not self.tour.uncrossed:
            return 0
        low, high = self._ends
        reach = np.abs(high[edge] - low[edge]).max() + self._longest_move
        near = np.flatnonzero((np.abs(low - low[edge]) <= reach).all(axis=1))
        return _bits(near[meets(low[edge], high[edge], low[near], high[near])].tolist())

    def longest(self, width: int, chance: random.Random) -> Ints | None:
        tour, best, self.was_full = self.tour, None, False
        given = self.clues.get(1) if self.start is None else self.start
        has_a_step_twice = len(self.clues) < len(tour.clues)
        if has_a_step_twice or NOWHERE in (given, self.end, *self.clues.values()):
            return None
        starts = range(self.graph.size) if given is None else [given]
        every_edge = (1 << len(self.graph.edges[0])) - 1
        starts = [v for v in starts if self._may_visit(v, 1)]
        plays = [
            Play(chance.random() - len(self.moves[v]), v, v, 1 << v, every_edge, None)
            for v in starts
        ]
        for step in range(1, tour.longest + 1):
            self.was_full |= len(plays) > width
            plays = heapq.nlargest(width, plays, key=attrgetter("room"))
            self.extended += len(plays)
            if not plays:
                break
            if step in tour.lengths and step >= max(self.clues, default=0):
                best = next((play for play in plays if self._is_tour(play, step)), best)
            plays = self._extended(plays, step + 1, chance)
        return None if best is None else self.graph.squares[_squares_of(best)]

    def _extended(self, plays: list[Play], step: int, chance: random.Random) -> list[Play]:
        tour, onward = self.tour, dict[object, Play]()
        may_find = [tour.may_find(step, n) for n in range(self.graph.neighbours.shape[1] + 1)]
        closed, most_found = tour.closed, max(tour.visited_neighbours or [0])
        for play in plays:
            _, here, first, visited, open_edges, _ = play
            if here == self.end:
                continue
            left = open_edges if closed and here == first else open_edges & ~self.touching[here]
            goal = first if closed and self.end is None else self.end
            for square, edge in self.moves[here]:
                if visited >> square & 1 or not open_edges >> edge & 1:
                    continue
                if not may_find[(self.around[square] & visited).bit_count()]:
                    continue
                if self.clues and not self._may_visit(square, step):
                    continue
                now_open = left & ~(self.blocked_by(edge) | 1 << edge)
                for other, _ in self.moves[here] if most_found else ():
                    found = (self.around[other] & visited).bit_count()
                    if other not in (square, first) and found >= most_found:
                        now_open &= ~self.touching[other]
                if goal not in (None, square) and not now_open & self.touching[goal]:
                    continue
                room = now_open.bit_count() + _NOISE * chance.random()
                now_visited = visited | 1 << square
                key = (square, now_open, closed and first)
                onward[key] = Play(room, square, first, now_visited, now_open, play)
        return list(onward.values())

    def _may_visit(self, square: int, step: int) -> bool:
        if self.saved_for.get(square, step) != step:
            return False
        later = min((clue for clue in self.clues if clue >= step), default=None)
        return later is None or self.distances(self.clues[later])[square] <= later - step

    def _is_tour(self, play: Play, length: int) -> bool:
        if self.end not in (None, play.square):
            return False
        closing = (edge for square, edge in self.moves[play.square] if square == play.first)
        if self.tour.closed and not (length > 2 and any(play.open_edges >> e & 1 for e in closing)):
            return False
        if not self.required:
            return True
        squares = _squares_of(play)
        made = set(pairwise([*squares, play.first] if self.tour.closed else squares))
        return all(ways & made for ways in self.required)


def _bits(members: Iterable[int]) -> int:
    return sum(1 << member for member in members)


def _squares_of(last: Play) -> list[int]:
    plays = [last]
    while plays[-1].earlier:
        plays.append(plays[-1].earlier)
    return [play.square for play in reversed(plays)]


def _part_to_play_on(tour: Tour, whole: Graph, size: int) -> Graph:
    """The squares nearest to those that the rules name, and so between them too."""
    required = [move.origin for move in tour.required_moves]
    named = [*filter(None, (tour.start, tour.end)), *(at for _, at in tour.clues), *required]
    anchors = named[:_MOST_ANCHORS] or whole.squares[:1]
    gaps = sum(np.linalg.norm(whole.squares - anchor, axis=1) for anchor in anchors)
    return InducedSubgraph(whole, np.sort(np.argpartition(gaps, size)[:size]))


def run(tour: Tour, task: Task) -> Answers:
    """First on a small part of the board, for a tour to show at once. Then ever wider."""
    chance, width = random.Random(task.engine.seed), _FIRST_WIDTH
    beam = Beam(tour, _MOVES_AT_FIRST)
    while width * beam.graph.size**1.5 <= WIDEST:
        extended_before = beam.extended
        squares = beam.longest(width, chance)
        next_plays = _WIDENING * (beam.extended - extended_before)  # paid for in advance
        task.engine.spend(1 + next_plays // _PLAYS_IN_AN_EFFORT)
        yield None if squares is None else Answer("feasible", squares)
        if width > _FIRST_WIDTH and not beam.was_full:
            return
        if width == _FIRST_WIDTH and beam.graph.size < tour.board.size:
            beam = Beam(tour)
        width *= _WIDENING


METHOD = Method(
    "beam",
    "extends many tours a move at a time, and keeps those with most room",
    answers=Tour,
    takes=only(*RULES_OF_PLAY),
    takes_graphs=True,
    solve=run,
)
