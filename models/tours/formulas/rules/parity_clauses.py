"""The visited neighbours that a piece finds on arriving: their parity, or their number."""

import numpy as np

from tourwright.models.core.formula import FALSE, Formula, padded
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.rules.parity import OddOrEven, Parity, VisitedNeighbours
from tourwright.models.tours.formulas.rule_clauses import clauses_of
from tourwright.models.tours.formulas.variables.move_variables import MoveVariables
from tourwright.models.tours.formulas.variables.route import Route
from tourwright.models.tours.formulas.variables.visit_order import VisitOrder


def excused(formula: Formula, route: Route, odd: bool) -> list[Ints]:
    """The ways for a square to escape the rule: it is first, left out or, if even, second."""
    if odd:
        return [route.first, route.out]
    second = formula.variables("second", route.graph.size, route.graph.squares)
    origins, targets = route.graph.arcs
    formula.equal(route.first[origins], second[targets], unless=[-route.moves])
    formula.add_rows(np.column_stack([-second, route.entering]))
    return [route.first, route.out, second]


@clauses_of(Parity)
def parity_holds(formula: Formula, rule: Parity, order: VisitOrder) -> None:
    visited_neighbours_have_parity(formula, order)


@clauses_of(VisitedNeighbours)
def number_is_listed(
    formula: Formula, rule: VisitedNeighbours, seen: MoveVariables | VisitOrder
) -> None:
    if isinstance(seen, MoveVariables):
        tour_is_a_snake(formula, seen)
        return
    route, possible = seen.route, range(1, seen.route.graph.neighbours.shape[1] + 1)
    barred = [found for found in possible if found not in rule.value]
    if all(found in barred for found in possible[1::2]):
        visited_neighbours_have_parity(formula, seen, parity="odd")
        barred = [found for found in barred if found % 2]
    if barred:
        over = formula.tally(seen.earlier(route.graph.neighbours), cap=max(barred) + 1)
        over = np.pad(over, ((0, 0), (0, 1)), constant_values=FALSE)
        for found in barred:
            formula.add(route.out, -over[:, found - 1], over[:, found])


def tour_is_a_snake(formula: Formula, made: MoveVariables) -> None:
    """Visited neighbours are joined. A closed tour's last square would find two."""
    low, high = made.graph.edges
    formula.add(made.out[low], made.out[high], made.used_edges)
    formula.add(-made.closes)


def visited_neighbours_have_parity(
    formula: Formula,
    order: VisitOrder,
    already: Ints | None = None,
    only: Bools | None = None,
    parity: OddOrEven | None = None,
) -> None:
    """`already` is true for squares with an odd number of visited neighbours off the board."""
    route = order.route
    odd = (parity or route.tour.parity) == "odd"
    earlier = order.earlier(route.graph.neighbours)
    excuses = np.column_stack(excused(formula, route, odd))
    for degree in np.flatnonzero(np.bincount(route.graph.degrees)):
        rows = (route.graph.degrees == degree) & (True if only is None else only)
        counted = earlier[rows, :degree]
        if already is not None:
            counted = np.column_stack([counted, already[rows]])
        formula.parity(counted, odd=odd, unless=excuses[rows].T)


def parities_add_up(formula: Formula, route: Route) -> None:
    """Two consequences of the odd rule that a solver is slow to see for itself.

    The last square finds all its neighbours visited, but for those left out. And the counts on
    arrival add up to the number of visited neighbour pairs, which fixes the parity of the degree
    of a single square left out.
    """
    graph = route.graph
    even = graph.degrees % 2 == 0
    left_out = padded(route.out)[graph.neighbours]
    formula.add_rows(np.column_stack([-route.last, route.first, left_out])[even])
    if route.tour.missing == range(1, 2):
        pairs = len(graph.edges[0])
        formula.add(-route.out[(pairs - graph.degrees) % 2 != (graph.size - 2) % 2])
