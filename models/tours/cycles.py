"""Tours without rules of order: SAT finds a cover by cycles, swaps join them, cuts bar the rest.

The formula says only that each visited square has two moves, an end of the tour counting as one.
"""

from itertools import combinations

import numpy as np

from tourwright.models.formula import FALSE, TRUE, Formula, padded
from tourwright.models.graph import GRAPH_LIBRARY, MoveGraph
from tourwright.models.model import SAT_SOLVERS, Clauses, Model, Options, SatEncoding
from tourwright.models.problem.board import Bools, Ints, Square
from tourwright.models.problem.kinds import Problem, Tour
from tourwright.models.tours.joining import cover_of, join, pieces_of, walk
from tourwright.models.tours.shared_rules import ON, shape_rules, unless_tour
from tourwright.models.tours.symmetry import may_start, moves_map_onto_themselves

_LISTED_UP_TO = 10  # choices at a square; with more, counting them takes fewer clauses


class Cover:
    def __init__(self, formula: Formula, tour: Tour, joins: bool) -> None:
        self.tour, self.joins = tour, joins and not (tour.symmetry or tour.uncrossed)
        self.graph = graph = MoveGraph(tour.board, tour.piece)
        squares, (low, high) = graph.squares, graph.edges
        nothing = np.full(graph.size, FALSE, dtype=np.int32)
        self.edges = formula.variables("joined", len(low), squares[low], squares[high])
        self.out = nothing if tour.is_complete else formula.variables("out", graph.size, squares)
        self.first, self.last = nothing, nothing
        if not tour.closed:
            self.first = self._end(formula, "first", tour.start)
            self.last = self._end(formula, "last", tour.end)
        self.around = self.edge(np.arange(graph.size)[:, None], graph.neighbours)
        self.named = [graph.number(square) for square in (tour.start, tour.end) if square]

    def _end(self, formula: Formula, name: str, given: Square | None) -> Ints:
        if given is None:
            return formula.variables(name, self.graph.size, self.graph.squares)
        return np.where(np.arange(self.graph.size) == self.graph.number(given), TRUE, FALSE)

    def edge(self, a: Ints, b: Ints) -> Ints:
        return padded(self.edges)[self.graph.find_edge(a, b)]

    def _partners(self, true: Bools) -> Ints:
        made = true[self.edges]
        if self.tour.closed and len(self.named) == 2:  # as a path, no swap can take this move
            made &= self.edges != self.edge(*np.array(self.named))
        cover = cover_of(self.graph.edges[0][made], self.graph.edges[1][made], self.graph.size)
        if self.joins:
            join(self.graph, cover)
        return cover

    def cuts(self, true: Bools) -> Clauses:
        """If a square inside a piece and one outside are visited, some move leaves the piece."""
        self._latest = self._partners(true)
        pieces, visited = pieces_of(self._latest), np.flatnonzero(~true[self.out])
        labels, first_visited = np.unique(pieces[visited], return_index=True)
        if len(labels) == 1:
            return []
        inside, outside = visited[first_visited], np.roll(visited[first_visited], 1)
        cuts = {
            label: self.out[[u, w]].tolist()
            for label, u, w in zip(labels, inside, outside, strict=True)
        }
        origins, targets = self.graph.arcs
        leaves = (pieces[origins] != pieces[targets]) & ~true[self.out[origins]]
        leaving = self.edge(origins[leaves], targets[leaves]).tolist()
        for label, edge in zip(pieces[origins[leaves]], leaving, strict=True):
            cuts[label].append(edge)
        return [*cuts.values(), *self._too_short(true, pieces, labels)]

    def _too_short(self, true: Bools, pieces: Ints, labels: Ints) -> Clauses:
        """Where squares may be missed the cuts above are weak, so bar the cycles themselves."""
        if self.tour.is_complete or self.joins:
            return []
        shortest = self.graph.size - self.tour.missing.stop + 1 if self.tour.closed else np.inf
        made, sizes = true[self.edges], np.bincount(pieces)
        cycles = (self.edges[made & (pieces[self.graph.edges[0]] == label)] for label in labels)
        pairs = zip(cycles, sizes[labels], strict=True)
        return [(-edges).tolist() for edges, size in pairs if len(edges) == size < shortest]

    def decode(self, true: Bools) -> Ints:
        """Called after `cuts` has joined the same assignment into one piece."""
        tour = self.tour
        if not tour.closed:
            return self.graph.squares[walk(self._latest, int(true[self.first].argmax()))]
        order = walk(self._latest, [*self.named, int(true[-self.out].argmax())][0])
        return self.graph.squares[order[::-1] if tour.end and not tour.start else order]

    def exclude(self, squares: Ints) -> Clauses:
        """A closed tour's reverse has the same moves, and is excluded with it."""
        at = self.graph.numbers[tuple(squares.T)]
        made = self.edge(at, np.roll(at, 1))[not self.tour.closed :].tolist()
        ends = [] if self.tour.closed else [int(self.first[at[0]]), int(self.last[at[-1]])]
        return [[-literal for literal in made + ends]]


def visited_squares_have_two_moves(formula: Formula, cover: Cover) -> None:
    choices = np.column_stack([cover.around, cover.first, cover.last])
    formula.add(-cover.out[:, None], -choices)
    widths = (choices != FALSE).sum(axis=1)
    packed = np.sort(choices, axis=1)[:, ::-1]  # FALSE is the only negative
    for width in np.unique(widths).tolist():
        rows, out = packed[widths == width, : max(width, 2)], cover.out[widths == width]
        if width > _LISTED_UP_TO:
            formula.count_within(np.column_stack([rows, out, out]), range(2, 3))
            continue
        for three in combinations(rows.T, 3):
            formula.add(*(-choice for choice in three))
        for all_but_one in combinations(rows.T, rows.shape[1] - 1):
            formula.add(out, *all_but_one)


def ends_are_as_asked(formula: Formula, cover: Cover) -> None:
    formula.add(-cover.out[cover.named])
    if not cover.tour.closed:
        formula.exactly_one(cover.first)
        formula.exactly_one(cover.last)
    elif len(cover.named) == 2:
        formula.add(cover.edge(*np.array(cover.named)))
    formula.add_rows(-cover.out)


def encode(tour: Tour, options: Options, keeping: Ints | None = None) -> SatEncoding:
    """With `keeping`, only the tours whose moves that symmetry of the board leaves as they are."""
    formula = Formula()
    cover = Cover(formula, tour, options["joins"] == "on")
    with formula.family("cover"):
        visited_squares_have_two_moves(formula, cover)
        ends_are_as_asked(formula, cover)
        formula.count_within(cover.out, tour.missing)
    shape_rules(formula, tour, cover.graph, cover.edges)
    if keeping is not None:
        moves_map_onto_themselves(formula, cover.graph, cover.edges, keeping)
    if options["symmetry-breaking"] == "on" and not tour.closed and tour.uncrossed:
        formula.add(-cover.first[~may_start(tour, cover.graph)])
    return SatEncoding(formula, cover.decode, cover.cuts, cover.exclude, options["sat"])


def objection(problem: Problem) -> str | None:
    if isinstance(problem, Tour) and problem.has_order_rules:
        return "parity and clues speak of the order of visits, which it does not state"
    return unless_tour(problem)


MODEL = Model(
    "cycles",
    "a cover by cycles, joined by swaps, with lazy cuts",
    objection,
    encode,
    options={"sat": SAT_SOLVERS, "joins": ON, "symmetry-breaking": ON},
    imports=(GRAPH_LIBRARY,),
)
