"""What in the graph of moves stands in a tour's way. Valid for every piece, board and rule.

A tour that passes through k squares of a set is cut by them into at most k + 1 parts, or k if it
is closed. So if removing the set leaves more pieces than that, the surplus pieces are missed.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tourwright.models.core.graph import NOWHERE, Graph, components, sparse_graph
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.notation import abridged, counted
from tourwright.models.problem.pieces import NO_PIECE
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.formulas import dense_clues
from tourwright.models.tours.geometry.numbering import ends_of, given_ends

_CUT_WITH_ANY_CLUES = 600  # squares
_SEARCHED_FOR_CUTS = 20_000  # squares; or any number on a narrow board, where cuts are common
_NARROW = 8
_TIGHT_SETS_TRIED = 8
_SETS_OF_HUBS_TRIED = 3


@dataclass(frozen=True)
class Bound:
    """Every tour of the instance leaves out at least `missing` squares."""

    missing: int
    reason: str


def seeks_cuts(tour: Tour) -> bool:
    """A large puzzle with many clues is solved in less time than that takes."""
    return tour.board.size <= _CUT_WITH_ANY_CLUES or not dense_clues.suits(tour)


class Obstacles:
    def __init__(self, tour: Tour, graph: Graph) -> None:
        self.tour, self.graph, self.words = tour, graph, tour.board.words
        self.ends = given_ends(graph, tour)
        required = ends_of(graph, tour.required_moves)
        clues = graph.numbers_of([at for _, at in tour.clues]).tolist() if tour.clues else []
        self.visited = [*self.ends, *clues, *required[0].tolist()]
        # Each square twice, with every move crossing over: two colours show as two components.
        (a, b), size = self.graph.edges, self.graph.size
        labels = components(np.concatenate([a, b]), np.concatenate([b, a]) + size, 2 * size)
        self.parts = np.minimum(labels[:size], labels[size:])
        self.alternates = bool((labels[:size] != labels[size:]).all())
        self.light = labels[:size] < labels[size:]

    def bounds(self) -> Iterator[Bound]:
        yield self._disconnected()
        if self.alternates:
            yield from map(self._colours, (self.light, ~self.light))
        yield self._dead_ends()
        if not seeks_cuts(self.tour):
            return
        is_small = self.graph.size <= _SEARCHED_FOR_CUTS
        if is_small or np.ptp(self.graph.squares, axis=0).min() < _NARROW:
            yield from map(self._cut, self._tight_sets())
        if is_small and self.graph.degrees[0]:
            yield self._cut(self._busiest_cut_square())
        if is_small and not self.tour.board.has_coordinates:
            yield from map(self._cut, self._hubs())

    def _disconnected(self) -> Bound:
        sizes, own = np.bincount(self.parts), set(self.parts[self.visited].tolist())
        reached = sizes[list(own)].max() if own else sizes.max()
        if len(own) > 1:
            reached = 0
        lone = np.flatnonzero(self.graph.degrees == 0)
        is_named = len(lone) and not self.tour.board.has_coordinates  # it may be a wrong header
        piece = self.tour.piece
        moves = "its edges" if piece == NO_PIECE else f"the {piece.name}'s moves"
        return Bound(
            self.graph.size - int(reached),
            f"the {self.words.board} is disconnected: {moves} split it into"
            f" {np.count_nonzero(sizes):,} parts, and a tour stays in one"
            + (f"; no edge leads to {self._names(lone)}" if is_named else ""),
        )

    @property
    def alternation(self) -> str:
        if self.tour.piece == NO_PIECE:
            return "the graph is bipartite, with every edge between two colours"
        return f"the {self.tour.piece.name} changes colour with every move"

    def _parts_allowed(self, removed: Bools) -> int:
        count = int(removed.sum())
        return max(count, 1) if self.tour.closed else count + 1 - int(removed[self.ends].sum())

    def _colours(self, removed: Bools) -> Bound:
        own, other = int(removed.sum()), int((~removed).sum())
        has_an_end = not self.tour.closed and removed[self.ends].any()
        pinned = " (with an end of the tour)" if has_an_end else ""
        closing = " in a closed tour" if self.tour.closed else ""
        return Bound(
            other - self._parts_allowed(removed),
            f"unequal colours: {self.alternation}, and"
            f" {self.words.counted(own)} of one colour{pinned} cannot link {other:,} of the other"
            f"{closing}",
        )

    def _dead_ends(self) -> Bound:
        dead = np.flatnonzero(self.graph.degrees <= 1)
        free_ends = 0 if self.tour.closed else 2 - len(self.ends)
        return Bound(
            len(dead if self.tour.closed else np.setdiff1d(dead, self.ends)) - free_ends,
            f"too many dead ends: {self.words.counted(len(dead))} with at most one"
            f" {self.words.move} ({self._names(dead)}), and a tour can only begin or end on such a"
            f" {self.words.square}",
        )

    def _cut(self, removed: Bools) -> Bound:
        a, b = self.graph.edges
        kept = ~removed[a] & ~removed[b]
        pieces = components(a[kept], b[kept], self.graph.size)[~removed]
        _, sizes = np.unique(pieces, return_counts=True)
        allowed, squares = self._parts_allowed(removed), np.flatnonzero(removed)
        return Bound(
            int(np.sort(sizes)[: max(len(sizes) - allowed, 0)].sum()),
            f"removing {self.words.counted(len(squares))} ({self._names(squares)}) leaves"
            f" {counted(len(sizes), self.words.part)}, and a tour through them can link only"
            f" {allowed:,}",
        )

    def _tight_sets(self) -> Iterator[Bools]:
        """The neighbours of sets that have no more neighbours than members, from a matching."""
        from scipy.sparse.csgraph import connected_components

        size, (origins, targets) = self.graph.size, self.graph.arcs
        mate = _matching(self.graph)
        needs = np.where(mate[targets] < 0, size, mate[targets])  # each target's present owner
        _, groups = connected_components(
            sparse_graph(origins, needs, size + 1), connection="strong"
        )
        looks_outside = groups[origins[groups[origins] != groups[needs]]]
        for group in np.setdiff1d(groups[origins], looks_outside)[:_TIGHT_SETS_TRIED]:
            yield np.bincount(targets[groups[origins] == group], minlength=size) > 0

    def _hubs(self) -> Iterator[Bools]:
        """The vertices above each of the widest gaps between degrees."""
        degrees = np.unique(self.graph.degrees)
        widest_first = np.argsort(degrees[:-1] / degrees[1:], kind="stable")
        for gap in widest_first[:_SETS_OF_HUBS_TRIED]:
            yield self.graph.degrees > degrees[gap]

    def _busiest_cut_square(self) -> Bools:
        """The square whose removal leaves the most pieces, by Hopcroft and Tarjan's low points."""
        from scipy.sparse.csgraph import depth_first_order

        order, parents = depth_first_order(self.graph.matrix(), 0)
        found = np.full(self.graph.size, self.graph.size)
        found[order] = np.arange(len(order))
        low = np.full(self.graph.size, self.graph.size)
        np.minimum.at(low, self.graph.arcs[0], found[self.graph.arcs[1]])
        pieces = np.ones(self.graph.size, dtype=int)
        pieces[0] = 0
        for square in order[:0:-1].tolist():
            parent = parents[square]
            pieces[parent] += low[square] >= found[parent]
            low[parent] = min(low[parent], low[square])
        return np.asarray(np.arange(self.graph.size) == pieces.argmax())

    def _names(self, numbers: Ints) -> str:
        return abridged((self.tour.board.name_of(self.graph.squares[v]) for v in numbers), 6)


def _matching(graph: Graph) -> Ints:
    """For as many squares as can have one, a square of its own that moves there; else NOWHERE.

    It is found as a flow, since SciPy's `maximum_bipartite_matching` stalls on some plain boards.
    """
    from scipy.sparse.csgraph import maximum_flow

    size, (origins, targets) = graph.size, graph.arcs
    here, source, sink = np.arange(size), 2 * size, 2 * size + 1
    tails = np.concatenate([np.full(size, source), origins, here + size], dtype=np.int32)
    heads = np.concatenate([here, targets + size, np.full(size, sink)], dtype=np.int32)
    network = sparse_graph(tails, heads, sink + 1).astype(np.int32)
    movers, reached = maximum_flow(network, source, sink).flow[:size, size:source].nonzero()
    mate = np.full(size, NOWHERE)
    mate[reached] = movers
    return mate
