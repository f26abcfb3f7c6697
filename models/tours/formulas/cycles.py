"""Tours without rules of order: SAT finds a cover by cycles, swaps join them, cuts bar the rest."""

from functools import lru_cache
from itertools import combinations, permutations

import numpy as np

from tourwright.models.core.edges import EdgeGraph
from tourwright.models.core.encoding import SAT_SOLVERS, Clauses, SatEncoding
from tourwright.models.core.formula import FALSE, Formula
from tourwright.models.core.method import ON, Options
from tourwright.models.core.model import Model
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import Detail
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.models.tours.constraints.conditions import (
    Least,
    Most,
    OnEdges,
    has_unrolled_rules,
    unrolled_parts,
)
from tourwright.models.tours.constraints.terms import Joined
from tourwright.models.tours.formulas.rule_clauses import rules_up_to, state
from tourwright.models.tours.formulas.symmetry_breaking import (
    may_start,
    opening_is_lowest_of_its_kind,
)
from tourwright.models.tours.formulas.variables.cover import (
    Cover,
    ends_are_in_place,
    moves_run_one_way,
    tour_keeps_to_one_component,
    visited_squares_have_two_moves,
)
from tourwright.models.tours.geometry.joining import cover_of, join, pieces_of, walk
from tourwright.models.tours.geometry.numbering import ends_of, from_start_to_end, without_walls

_SURVIVE_SWAPS = (*ENDS, RequiredMoves, ForbiddenMoves, OnEdges, Least, Most)
_DOUBLED_UP_TO = 48  # edges in a cut


def crossed_twice(cut: list[int]) -> Clauses:
    """A cycle crosses a cut twice: once, whichever edge is set aside. A wide cut asks only once.

    The second crossing follows by parity, but a solver can take for ever to see that.
    """
    edges = [literal for literal in cut if literal != FALSE]
    if 2 <= len(edges) <= _DOUBLED_UP_TO:
        return [list(others) for others in combinations(edges, len(edges) - 1)]
    return [[FALSE, *edges]]


class Pieces:
    """The cycles and the path that an assignment's cover falls into, joined as far as they go."""

    def __init__(self, cover: Cover, joins: bool) -> None:
        tour, graph = cover.tour, cover.graph
        self.cover, self._allowed = cover, without_walls(graph, tour)
        self.joins = joins and tour.has_only(*_SURVIVE_SWAPS) and cover.arcs is None
        a, b = (ends.tolist() for ends in ends_of(graph, tour.required_moves))
        self._kept = {*zip(a, b, strict=True), *zip(b, a, strict=True)}
        if named := [e.squares for e in unrolled_parts(tour) if isinstance(e, Joined)]:
            # No swap makes or breaks a move that a constraint names.
            self._allowed = self._allowed.without(*np.array(named).T)
            self._kept |= {*named, *(edge[::-1] for edge in named)}
        if len(cover.closing):
            self._kept |= set(permutations(cover.named, 2))
        self._joined = lru_cache(maxsize=1)(self._join)  # cuts and decoding both ask

    def partners(self, true: Bools) -> Ints:
        return self._joined(true[self.cover.edges].tobytes())

    def _join(self, edges_made: bytes) -> Ints:
        graph, made = self.cover.graph, np.frombuffer(edges_made, dtype=bool)
        partners = cover_of(graph.edges[0][made], graph.edges[1][made], graph.size)
        if self.joins:
            join(self._allowed, partners, self._kept)
        return partners

    def cuts(self, true: Bools) -> Clauses:
        """If a square inside a piece and one outside are visited, some move leaves the piece."""
        cover = self.cover
        pieces, visited = pieces_of(self.partners(true)), np.flatnonzero(~true[cover.out])
        labels, first_visited = np.unique(pieces[visited], return_index=True)
        if len(labels) == 1:
            return []
        inside, outside = visited[first_visited], np.roll(visited[first_visited], 1)
        cuts = {
            label: cover.out[[u, w]].tolist()
            for label, u, w in zip(labels, inside, outside, strict=True)
        }
        origins, targets = cover.graph.arcs
        leaves = (pieces[origins] != pieces[targets]) & ~true[cover.out[origins]]
        leaving = cover.either_way(origins[leaves], targets[leaves]).tolist()
        for label, edge in zip(pieces[origins[leaves]], leaving, strict=True):
            cuts[label].append(edge)
        if cover.tour.closed and cover.tour.is_complete and isinstance(cover.graph, EdgeGraph):
            return [clause for cut in cuts.values() for clause in crossed_twice(cut)]
        return [*cuts.values(), *self._too_short(true, pieces, labels)]

    def _too_short(self, true: Bools, pieces: Ints, labels: Ints) -> Clauses:
        """Where squares may be missed the cuts above are weak, so bar the cycles themselves."""
        tour, edges = self.cover.tour, self.cover.edges
        if tour.is_complete or self.joins:
            return []
        shortest = tour.lengths.start if tour.closed else np.inf
        made, piece_of_edge = true[edges], pieces[self.cover.graph.edges[0]]
        cycles = (edges[made & (piece_of_edge == label)] for label in labels)
        pairs = zip(cycles, np.bincount(pieces)[labels], strict=True)
        return [(-cycle).tolist() for cycle, size in pairs if len(cycle) == size < shortest]

    def decode(self, true: Bools) -> Ints:
        cover, partners = self.cover, self.partners(true)
        if not cover.tour.closed:
            return cover.graph.squares[walk(partners, int(true[cover.first].argmax()))]
        order = walk(partners, cover.named[0] if cover.named else int(true[-cover.out].argmax()))
        if cover.arcs is not None and not true[cover.one_way(order[0], order[1])]:
            order = np.roll(order[::-1], 1)
        return from_start_to_end(cover.graph, cover.tour, order)


def encode(tour: Tour, options: Options) -> SatEncoding:
    formula = Formula()
    cover = Cover(formula, tour)
    with formula.family("cover"):
        visited_squares_have_two_moves(formula, cover)
        ends_are_in_place(formula, cover)
        formula.count_within(cover.out, tour.missing)
        if not tour.is_complete:
            tour_keeps_to_one_component(formula, cover)
        if cover.arcs is not None:
            moves_run_one_way(formula, cover)
    state(formula, tour.looking_at(Detail.EDGES, Detail.ARCS), cover)
    # It pays where refuting is hard, and costs where a tour is found at once.
    if options["symmetry-breaking"] == "on" and not tour.closed and tour.uncrossed:
        formula.add(-cover.first[~may_start(tour, cover.graph)])
    is_constrained = has_unrolled_rules(tour) or tour.visited_neighbours
    if options["symmetry-breaking"] == "on" and is_constrained and tour.board.dimension > 2:
        opening_is_lowest_of_its_kind(formula, cover)
    pieces = Pieces(cover, options["joins"] == "on")
    return SatEncoding(formula, pieces.decode, pieces.cuts, cover.exclude, options["sat"])


MODEL = Model(
    "cycles",
    "a cover by cycles, joined by swaps, with lazy cuts",
    encode=encode,
    options={"sat": SAT_SOLVERS, "joins": ON, "symmetry-breaking": ON},
    answers=Tour,
    takes=rules_up_to(Detail.ARCS),
    takes_graphs=True,
)
