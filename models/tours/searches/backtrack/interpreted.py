"""The search in plain Python: for every rule that the model takes, and for small jobs."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product

from tourwright.models.core.geometries import graph_of
from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.clues import Clues
from tourwright.models.problem.rules.ends import End, Start
from tourwright.models.problem.rules.figure import Symmetric
from tourwright.models.problem.rules.moves import ForbiddenMoves
from tourwright.models.problem.rules.parity import ON_ARRIVAL
from tourwright.models.problem.rules.waypoints import Waypoints
from tourwright.models.tours.formulas.symmetry_breaking import may_start
from tourwright.models.tours.geometry.numbering import start_and_end, walls_of
from tourwright.models.tours.geometry.segments import meets

_SLICE = 1_000  # positions between two pauses
_MOST_REMEMBERED = 5_000_000


class InterpretedSearch:
    """Sets of squares are the bits of an integer."""

    def __init__(self, tour: Tour, seed: int, breaks_symmetry: bool) -> None:
        limits.ORDERED_SQUARES.enforce(tour.board.size)
        self.tour, self.graph = tour, graph_of(tour.board, tour.piece)
        self.around = [sum(1 << w for w in near) for near in self.graph.adjacency]
        self.everything = (1 << self.graph.size) - 1
        self.clues = [(step, self.graph.number(square)) for step, square in tour.clues]
        self.may_find = cache(tour.may_find)
        self.waypoints = list(map(self.graph.number, tour.waypoints))
        self.awaited = {later: 1 << earlier for earlier, later in pairwise(self.waypoints)}
        start, self.end = start_and_end(self.graph, tour)
        self.starts = list(range(self.graph.size)) if start is None else [start]
        if breaks_symmetry:
            is_lowest = may_start(tour, self.graph)
            self.starts = [square for square in self.starts if is_lowest[square]]
        self.walls = walls_of(self.graph, tour)
        self.required = [
            (self.graph.number(a), self.graph.number(b), is_directed)
            for a, b, is_directed in tour.required_moves
        ]
        self.rank = list(range(self.graph.size))  # breaks ties between squares
        if seed:
            random.Random(seed).shuffle(self.rank)
        self.path: list[int] = []
        self.positions, self.wanted = 0, max(tour.lengths.start, 1)
        # The future depends on the visited set alone, unless a rule looks back at the moves.
        self.remembers = tour.has_only(*ON_ARRIVAL, Start, End, Clues, Waypoints, ForbiddenMoves)
        self.failed: set[tuple[int, int]] = set()

    def must_beat(self, squares: Ints) -> None:
        self.wanted = max(self.wanted, len(squares) + 1)

    def ever_longer(self) -> Iterator[Ints | None]:
        """Each tour is longer than the one before. None is a pause."""
        starts = sorted(self.starts, key=self.rank.__getitem__)
        path, visited, choices = self.path, 0, [iter(starts)]
        while choices and self.wanted <= self.tour.longest:
            square = next(choices[-1], None)
            if square is None:
                choices.pop()
                if path:
                    if self.remembers and len(self.failed) < _MOST_REMEMBERED:
                        self.failed.add((visited, path[-1]))
                    visited ^= 1 << path.pop()
            elif (
                self.may_visit(square, visited)
                and (visited | 1 << square, square) not in self.failed
            ):
                path.append(square)
                visited |= 1 << square
                self.positions += 1
                if self.is_tour():
                    self.wanted = len(path) + 1
                    yield self.graph.squares[path]
                if self.positions % _SLICE == 0:
                    yield None
                choices.append(iter(self.onward(square, visited)))

    def may_visit(self, square: int, visited: int) -> bool:
        tour, step = self.tour, len(self.path) + 1
        found = (self.around[square] & visited).bit_count()
        if not self.may_find(step, found) or self.awaited.get(square, 0) & ~visited:
            return False
        if any((step == clue) != (square == at) for clue, at in self.clues):
            return False
        if self.path and (self.path[-1], square) in self.walls:
            return False
        if tour.rapidly_filling is False and self.fills_rapidly(square, visited):
            return False
        return not (tour.uncrossed and self.crosses(square))

    def onward(self, square: int, visited: int) -> list[int]:
        """The next squares, those with the fewest ways on first; none if too little is in reach."""
        free = self.everything & ~visited
        reached, frontier, dead_ends = 0, self.around[square] & free, 0
        while frontier:
            at = frontier.bit_length() - 1
            reached |= 1 << at
            dead_ends += (self.around[at] & (free | 1 << square)).bit_count() == 1
            frontier = (frontier | self.around[at] & free) & ~reached
        longest = len(self.path) + reached.bit_count() - max(dead_ends - 1, 0)
        if longest < self.wanted or len(self.path) >= self.tour.longest:
            return []
        near = [w for w in self.graph.adjacency[square] if free >> w & 1]
        return sorted(near, key=lambda w: ((self.around[w] & free).bit_count(), self.rank[w]))

    def is_tour(self) -> bool:
        tour, path = self.tour, self.path
        if len(path) < self.wanted or any(step > len(path) for step, _ in self.clues):
            return False
        if self.waypoints and self.waypoints[-1] not in path:
            return False
        if self.end not in (None, path[-1]):
            return False
        if tour.closed and (len(path) < 3 or path[0] not in self.graph.adjacency[path[-1]]):
            return False
        if tour.closed and tour.uncrossed and self.crosses(path[0]):
            return False
        track = [*path, path[0]] if tour.closed else path
        made = set(pairwise(track))
        if made & self.walls or not all(
            (a, b) in made or ((b, a) in made and not is_directed)
            for a, b, is_directed in self.required
        ):
            return False
        if tour.symmetry:
            turned = Symmetric(tour.symmetry).turned(tour.board, self.graph.squares[track])
            image = self.graph.numbers_of(turned)
            if set(map(frozenset, made)) != set(map(frozenset, pairwise(image))):
                return False
        return not tour.rapidly_filling or any(
            self.fills_rapidly(square, sum(1 << w for w in path[:step]))
            for step, square in enumerate(path)
        )

    def fills_rapidly(self, square: int, visited: int) -> bool:
        seen = [w for w in self.graph.adjacency[square] if visited >> w & 1]
        steps = set(map(tuple, (self.graph.squares[seen] - self.graph.squares[square]).tolist()))
        foursomes = sum({(r, 0), (0, c), (r, c)} <= steps for r, c in product((1, -1), repeat=2))
        return foursomes >= 1 and len(seen) > 2 * foursomes + 1

    def crosses(self, square: int) -> bool:
        track, target = self.graph.squares[self.path], self.graph.squares[square]
        return len(track) > 1 and bool(meets(track[-1], target, track[:-1], track[1:]).any())
