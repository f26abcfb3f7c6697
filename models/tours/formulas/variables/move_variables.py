"""What a rule on moves sees of a tour, however the tour is encoded."""

from collections.abc import Iterable, Sequence

import numpy as np

from tourwright.models.core.formula import FALSE, TRUE, Formula, padded
from tourwright.models.core.geometries import graph_of
from tourwright.models.problem.board import Ints, Square
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.moves import Move
from tourwright.models.tours.geometry.numbering import ends_of, given_ends


class MoveVariables:
    """Literals for the moves that a tour makes, the closing move included."""

    used_edges: Ints  # for each of the graph's edges
    used_arcs: Ints  # for each of its arcs; only a rule that looks at arcs may ask

    def __init__(self, formula: Formula, tour: Tour) -> None:
        self._formula, self.tour = formula, tour
        self.graph = graph = graph_of(tour.board, tour.piece)
        self.named = given_ends(graph, tour)
        self.closes = TRUE if tour.closed else FALSE  # a literal
        # For each square. A closed tour may have no first and no last.
        self.out, self.first, self.last = np.full((3, graph.size), FALSE, dtype=np.int32)

    def _for_moves(self, name: str, moves: tuple[Ints, Ints]) -> Ints:
        """A new variable for each of the graph's arcs, or of its edges."""
        origins, targets = (self.graph.squares[ends] for ends in moves)
        return self._formula.variables(name, len(origins), origins, targets)

    def _for_squares(self, name: str, given: Square | None = None) -> Ints:
        """A new variable for each square, unless the one square that it holds of is given."""
        if given is None:
            return self._formula.variables(name, self.graph.size, self.graph.squares)
        return np.where(np.arange(self.graph.size) == self.graph.number(given), TRUE, FALSE)

    def suggest_cases(self, ends: Iterable[Ints], edges: Ints) -> None:
        """A tour most often ends where there are the fewest moves."""
        by_degree = self.graph.degrees.argsort(kind="stable")
        self._formula.ends, self._formula.choices = [end[by_degree] for end in ends], edges

    def either_way(self, a: Ints, b: Ints) -> Ints:
        """FALSE where the piece has no such move."""
        return padded(self.used_edges)[self.graph.find_edge(a, b)]

    def one_way(self, origins: Ints, targets: Ints) -> Ints:
        return padded(self.used_arcs)[self.graph.find(self.graph.arcs, origins, targets)]

    def literals(self, moves: Sequence[Move]) -> Ints:
        origins, targets = ends_of(self.graph, moves)
        literals = self.either_way(origins, targets)
        if directed := [index for index, move in enumerate(moves) if move.is_directed]:
            literals[directed] = self.one_way(origins[directed], targets[directed])
        return literals
