"""The moves that a tour makes, and the rules that need nothing more."""

from functools import cached_property

import numpy as np

from tourwright.models.core.encoding import Clauses
from tourwright.models.core.formula import FALSE, Formula, padded
from tourwright.models.core.graph import components
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.formulas.variables.move_variables import MoveVariables


class Route(MoveVariables):
    """Variables for each move, and for each square's being first, last or left out.

    `leaving` and `entering` are tables shaped like the graph's table of neighbours:
    entry [v, i] speaks of the move between v and its i-th neighbour.
    """

    def __init__(self, formula: Formula, tour: Tour, closes: int | None = None) -> None:
        super().__init__(formula, tour)
        graph, self.closes = self.graph, closes or self.closes
        formula.reserve(8 * len(graph.arcs[0]))
        self.moves = self._for_moves("move", graph.arcs)
        self.edges = self._for_moves("joined", graph.edges)
        self.first, self.last = self._for_squares("first"), self._for_squares("last")
        if not tour.is_complete:
            self.out = self._for_squares("out")
        here = np.arange(graph.size)[:, None]
        self.leaving = self.move(here, graph.neighbours)
        self.entering = self.move(graph.neighbours, here)
        self.suggest_cases([self.last, self.first], self.edges)

    def move(self, origins: Ints, targets: Ints) -> Ints:
        """The literal of each move; FALSE where the piece has none."""
        return padded(self.moves)[self.graph.find(self.graph.arcs, origins, targets)]

    def edge(self, a: Ints, b: Ints) -> Ints:
        return padded(self.edges)[self.graph.find_edge(a, b)]

    @cached_property
    def used_edges(self) -> Ints:  # type: ignore[override]
        if self.closes == FALSE:
            return self.edges
        is_end = self._formula.any_of("end", np.column_stack([self.first, self.last]))
        low, high = self.graph.edges
        return self._or_closing(self.edges, is_end[low], is_end[high])

    @cached_property
    def used_arcs(self) -> Ints:  # type: ignore[override]
        if self.closes == FALSE:
            return self.moves
        origins, targets = self.graph.arcs
        return self._or_closing(self.moves, self.last[origins], self.first[targets])

    def _or_closing(self, made: Ints, leaves_an_end: Ints, reaches_an_end: Ints) -> Ints:
        spoilers = np.column_stack(
            [-leaves_an_end, -reaches_an_end, np.full(len(made), -self.closes)]
        )
        closing = -self._formula.any_of("not_closing", spoilers)
        return self._formula.any_of("used", np.column_stack([made, closing]))

    def decode(self, true: Bools) -> Ints:
        origins, targets = self.graph.arcs
        made = true[self.moves]
        successor = dict(zip(origins[made].tolist(), targets[made].tolist(), strict=True))
        visited = [int(true[self.first].argmax())]
        while visited[-1] in successor:
            visited.append(successor.pop(visited[-1]))
        return self.graph.squares[visited]

    def cycles(self, true: Bools) -> Clauses:
        """Clauses against the cycles that an assignment has beside its path."""
        (origins, targets), made = self.graph.arcs, true[self.moves]
        pieces = components(origins[made], targets[made], self.graph.size)
        labels = pieces[origins[made]]
        strays = np.setdiff1d(labels, pieces[true[self.first]])
        return [(-self.edge(origins[made], targets[made])[labels == s]).tolist() for s in strays]

    def exclude(self, squares: Ints) -> Clauses:
        at = self.graph.numbers_of(squares)
        made = [self.first[at[0]], self.last[at[-1]], *self.move(at[:-1], at[1:])]
        return [[-int(literal) for literal in made]]


def moves_form_one_path(formula: Formula, route: Route) -> None:
    """One path, and perhaps cycles beside it: each model rules those out in its own way."""
    formula.exactly_one(np.column_stack([route.leaving, route.last, route.out]))
    formula.exactly_one(np.column_stack([route.entering, route.first, route.out]))
    formula.exactly_one(route.first)
    formula.exactly_one(route.last)
    edges_follow_moves(formula, route)


def moves_pass_through(formula: Formula, route: Route, inner: Bools, *excuses: Ints) -> None:
    """For a part of a board: a square that is not `inner` owes no move, and no end need be here."""
    for moves, end in ((route.leaving, route.last), (route.entering, route.first)):
        choices = np.column_stack([moves, end, *excuses])
        formula.at_most_one(choices)
        formula.add_rows(choices[inner])
        formula.at_most_one(end)
    edges_follow_moves(formula, route)


def edges_follow_moves(formula: Formula, route: Route) -> None:
    low, high = route.graph.edges
    up, down = route.move(low, high), route.move(high, low)
    formula.add(-up, -down)
    formula.add(-up, route.edges)
    formula.add(-down, route.edges)
    formula.add(-route.edges, up, down)


def enough_squares_are_missing(formula: Formula, route: Route) -> None:
    formula.count_within(route.out, route.tour.missing)


def ends_are_as_asked(formula: Formula, route: Route) -> None:
    tour, graph = route.tour, route.graph
    if tour.start:
        formula.add(route.first[graph.number(tour.start)])
    if tour.end:
        formula.add(route.last[graph.number(tour.end)])
    tour_closes_if_asked(formula, route)


def tour_closes_if_asked(formula: Formula, route: Route) -> None:
    graph, is_open = route.graph, np.full(route.graph.size, -route.closes)
    for this, that in ((route.first, route.last), (route.last, route.first)):
        formula.add_rows(np.column_stack([is_open, -this, padded(that)[graph.neighbours]]))
    origins, targets = graph.arcs  # two squares do not make a closed tour
    formula.add(-route.closes, -route.first[origins], -route.last[targets], -route.moves)
