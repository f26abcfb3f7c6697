"""The search for a block of an even tour: the order model, between two given fronts."""

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.engine import Engine
from tourwright.models.core.formula import FALSE, TRUE, Formula
from tourwright.models.core.method import Options
from tourwright.models.king.block_search import grid_of, options_for_a_part, slab_can_repeat
from tourwright.models.king.even.shapes import EvenShape, Front
from tourwright.models.king.rectangles import king_tour
from tourwright.models.tours.formulas.directed import route_with_its_rules
from tourwright.models.tours.formulas.order import encoding_of, order_of_visits
from tourwright.models.tours.formulas.rules.parity_clauses import visited_neighbours_have_parity
from tourwright.models.tours.formulas.variables.foursomes import Foursomes
from tourwright.models.tours.formulas.variables.route import Route
from tourwright.models.tours.formulas.variables.visit_order import VisitOrder


def find_even_block(shape: EvenShape, options: Options, engine: Engine) -> Answer:
    options, formula = options_for_a_part(options, is_first=False), Formula()
    tour = king_tour(shape.rows, shape.columns, shape.missing, "even")
    route = route_with_its_rules(formula, tour, options)
    order = order_of_visits(formula, route, options)
    if shape.above:
        goes_on_from(formula, order, shape.above)
    else:
        visited_neighbours_have_parity(formula, order)
    if shape.below:
        leaves_the_front(formula, route, shape.below)
        no_toll_is_wasted(formula, order)
    assert shape.slab
    slab_can_repeat(formula, order, grid_of(route), shape.slab)
    return engine.solve(encoding_of(formula, order, options))


def goes_on_from(formula: Formula, order: VisitOrder, front: Front) -> None:
    """Every square finds an even number, with those of the front. The first is beside its exit."""
    route = order.route
    earlier = np.argwhere(front.visited) - (1, 0)
    is_near = np.abs(route.graph.squares[:, None] - earlier).max(axis=2) == 1
    already = np.where(is_near.sum(axis=1) % 2, TRUE, FALSE)
    counted = np.column_stack([order.earlier(route.graph.neighbours), already])
    formula.parity(counted, odd=False, unless=[route.out])
    formula.add(route.out[grid_of(route)[0, front.visited[1]]])
    distances = np.abs(route.graph.squares + np.array([1, 0]) - front.exit).max(axis=1)
    formula.add_rows(route.first[distances == 1])


def leaves_the_front(formula: Formula, route: Route, front: Front) -> None:
    last_rows = grid_of(route)[-2:]
    formula.add(np.where(front.visited, -route.out[last_rows], route.out[last_rows]))
    formula.add(route.last[last_rows[front.exit]])


def no_toll_is_wasted(formula: Formula, order: VisitOrder) -> None:
    """A guess: dN <= 2 dF + 2, below the two rows that a front may touch."""
    foursomes, squares = Foursomes(formula, order), grid_of(order.route)[2:].ravel()
    for completed in range(3):
        formula.add(
            order.route.out[squares],
            -foursomes.pairs_over[squares, 2 * completed + 3],
            foursomes.foursomes_over[squares, completed],
        )
