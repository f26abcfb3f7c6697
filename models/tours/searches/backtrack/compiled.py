"""A tour's rules as the tables of the compiled search, and the loop that runs it."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import islice

import numpy as np

from tourwright.models.core.engine import Arrays, Engine
from tourwright.models.core.geometries import graph_of
from tourwright.models.core.graph import NOWHERE
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.bounds import tolls
from tourwright.models.tours.formulas.symmetry_breaking import instance_symmetries, may_start
from tourwright.models.tours.geometry.numbering import ends_of_walls
from tourwright.models.tours.searches.backtrack import search_kernel as kernel
from tourwright.models.tours.searches.backtrack.bitboards import Bits, Words, words
from tourwright.models.tours.searches.backtrack.branches import Branches
from tourwright.models.tours.searches.backtrack.search_kernel import Stack, Tables

_ENDLESS = 2**32
_MOST_SYMMETRIES = 16  # any subset may be used


class CompiledSearch:
    """A square is known here by its bit. Low bits are tried first, so a seed shuffles them."""

    def __init__(self, tour: Tour, engine: Engine, breaks_symmetry: bool) -> None:
        engine.compile(kernel)
        self.tour, self.graph = tour, graph_of(tour.board, tour.piece)
        self.positions, self._engine = 0, engine
        self._name = f"backtrack, seed {engine.seed}, symmetry-breaking {breaks_symmetry}"
        self._square_of = np.arange(self.graph.size)
        if engine.seed:
            np.random.default_rng(engine.seed).shuffle(self._square_of)
        self._bit_of = self._square_of.argsort()
        symmetries = instance_symmetries(tour, self.graph) if breaks_symmetry else ()
        self._images = [np.arange(self.graph.size), *islice(symmetries, _MOST_SYMMETRIES - 1)]
        self._may_stand = self._places()
        if breaks_symmetry:
            self._may_stand[1] &= may_start(tour, self.graph)
        self.wanted = max(tour.lengths.start, 3 if tour.closed else 1, *dict(tour.clues))
        self._best = np.zeros(0, np.int64)

    def must_beat(self, squares: Ints) -> None:
        if len(squares) >= self.wanted:
            self._found(self._bit_of[self.graph.numbers_of(squares)])

    def ever_longer(self) -> Iterator[Ints | None]:
        """Each tour is longer than the one before. None is a pause."""
        checkpoint = self._engine.checkpoint(self.tour, self._name)
        kept = checkpoint.load()
        # What was left out for being too short must still be too short.
        if kept and kept["wanted"] > max(self.wanted, len(kept["best"]) + 1):
            kept = None
        if kept and len(kept["best"]) >= self.wanted:
            yield self._found(kept["best"])
        for number, branches in enumerate(self._searches()):
            if kept and number < kept["number"]:
                continue
            if kept and number == kept["number"]:
                branches.restore(kept)
                kept = None
            while branches and self.wanted <= self.tour.longest:
                for made in branches.search_on(self.wanted, self._engine):
                    self.positions += made.tried
                    if made.path is not None and len(made.path) >= self.wanted:
                        yield self._found(made.path)
                checkpoint.save(partial(self._as_arrays, number, branches))
                yield None

    def _searches(self) -> Iterator[Branches]:
        starts = np.flatnonzero(self._may_stand[1])
        if not self.tour.closed:
            yield self._from(starts, self._open_tables)
            return
        for start in starts.tolist():  # where it may end depends on the start, so nothing is shared
            yield self._from(np.array([start]), self._closing_tables(start))

    def _from(self, starts: Ints, tables: Tables) -> Branches:
        return Branches(tables, self._empty_stack(starts, len(tables.images)))

    def _found(self, path: Ints) -> Ints:
        self._best, self.wanted = path, len(path) + 1
        return self.graph.squares[self._square_of[path]]

    def _as_arrays(self, number: int, branches: Branches) -> Arrays:
        place = {"number": np.array(number), "wanted": np.array(self.wanted), "best": self._best}
        return {**branches.as_arrays(), **place}

    def _sets(self, members: Ints | list[Ints]) -> Words:
        """From rows of squares' numbers, which may be padded."""
        return words(self._bit_of[row[row != NOWHERE]].tolist() for row in members)

    def _places(self) -> Bools:
        """[step, square]: whether the rules let that step be there."""
        tour, size = self.tour, self.graph.size
        places = np.zeros((size + 2, size), dtype=bool)
        places[1 : max(tour.longest, 0) + 1] = True
        for step, square in [*tour.clues, *([(1, tour.start)] if tour.start else [])]:
            is_there = np.arange(size) == self.graph.number(square)
            is_then = np.arange(size + 2) == step
            places &= is_then[:, None] == is_there
        return places

    @cached_property
    def _most_found(self) -> int:
        """0 if no square can have too many visited neighbours for good."""
        most = max(self.tour.visited_neighbours or [0])
        return most if most < self.graph.degrees.max() else 0

    @cached_property
    def _moves(self) -> Bools:
        """[origin, target]."""
        moves = np.zeros((self.graph.size,) * 2, dtype=bool)
        moves[self.graph.arcs] = True
        moves[ends_of_walls(self.graph, self.tour)] = False
        return moves

    @cached_property
    def _open_tables(self) -> Tables:
        """Those of a tour that need not close."""
        tour, graph, by_bit = self.tour, self.graph, self._square_of
        numbers = range(graph.size)
        may_find = [[tour.may_find(step, n) for n in numbers] for step in range(graph.size + 2)]
        foursomes, moves = tolls.foursomes(tour), self._moves.copy()
        if tour.end:
            moves[graph.number(tour.end)] = False
        return Tables(
            self._sets(graph.neighbours[by_bit]),
            self._sets([np.flatnonzero(row) for row in moves[by_bit]]),
            self._sets([np.flatnonzero(row) for row in self._may_stand]),
            np.array(may_find),
            self._most_found,
            self._ends(np.ones(graph.size, dtype=bool)),
            np.array([self._bit_of[image[by_bit]] for image in self._images], dtype=np.int64),
            self._sets(foursomes[by_bit[: len(foursomes)]].reshape(-1, 3)),
            *tolls.least_tolls(tour),
        )

    def _closing_tables(self, start: int) -> Tables:
        images, bit = self._open_tables.images, self._bit_of[start]
        return self._open_tables._replace(
            may_end=self._ends(self._moves[:, start]), images=images[images[:, bit] == bit]
        )

    def _ends(self, allowed: Bools) -> Bits:
        if self.tour.end:
            allowed = allowed & (np.arange(self.graph.size) == self.graph.number(self.tour.end))
        low, high = self._sets([np.flatnonzero(allowed)])[0]
        return low, high

    def _empty_stack(self, starts: Ints, symmetries: int) -> Stack:
        rows = self.graph.size + 1
        # Squares that are used up take no toll with them, so then the tolls must never run out.
        total = _ENDLESS if self._most_found else tolls.total_toll(self.tour, self.graph)
        stack = Stack(
            path=np.zeros(rows, dtype=np.int64),
            untried=np.zeros((rows, 2), dtype=np.uint64),
            visited=np.zeros((rows * symmetries, 2), dtype=np.uint64),
            in_reach=np.zeros((rows, 2), dtype=np.uint64),
            tolls_left=np.full(rows, total, dtype=np.int64),
        )
        stack.untried[0], stack.in_reach[0] = self._sets([starts, self._square_of])
        return stack
