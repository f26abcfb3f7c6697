"""The search for a block: the order model, and what widening and stacking need besides."""

import numpy as np

from tourwright.models.core.attempts import Attempt, guess_first
from tourwright.models.core.engine import Engine
from tourwright.models.core.formula import FALSE, TRUE, Formula
from tourwright.models.core.method import Options
from tourwright.models.king.block import BlockShape, Slab
from tourwright.models.king.lemmas import foursome_lemmas
from tourwright.models.king.rectangles import king_tour
from tourwright.models.problem.board import Ints
from tourwright.models.tours.formulas.directed import route_with_its_rules
from tourwright.models.tours.formulas.order import encoding_of, order_of_visits
from tourwright.models.tours.formulas.rules.parity_clauses import visited_neighbours_have_parity
from tourwright.models.tours.formulas.variables.route import Route
from tourwright.models.tours.formulas.variables.visit_order import VisitOrder


def options_for_a_part(options: Options, is_first: bool) -> Options:
    """A part's ends have no symmetry, and squares visited before it upset the sums."""
    options = {**options, "symmetry-breaking": "off", "acyclicity": "all-pairs", "count-t": "off"}
    return options if is_first else {**options, "parity-sums": "off", "lemma": "off"}


def find_block(shape: BlockShape, options: Options, engine: Engine) -> Attempt:
    options = options_for_a_part(options, is_first=not shape.entries)
    formula = Formula()
    tour = king_tour(shape.rows, shape.columns, shape.missing)
    route = route_with_its_rules(formula, tour, options)
    order, numbers = order_of_visits(formula, route, options), grid_of(route)
    odd_from_above = None
    if shape.entries:
        odd_from_above = np.full(route.graph.size, FALSE)
        odd_from_above[numbers[0, 1:-1]] = TRUE  # three neighbours above; a corner has two
        formula.add_rows(route.first[numbers[0, shape.entries]])
    visited_neighbours_have_parity(formula, order, odd_from_above)
    foursome_lemmas(formula, order, options)
    if shape.exits:
        can_be_followed(formula, route, shape.exits)
    if shape.slab:
        slab_can_repeat(formula, order, numbers, shape.slab)
    ends = ((route.first, shape.entries), (route.last, shape.exits))
    free_ends = [end for end, given in ends if not given]
    guess = in_corners(formula, route, free_ends)
    return guess_first(engine.session(encoding_of(formula, order, options)), guess)


def grid_of(route: Route) -> Ints:
    """The numbers of a plain rectangle's squares."""
    return np.arange(route.graph.size).reshape(route.tour.board.sides)


def in_corners(formula: Formula, route: Route, ends: list[Ints]) -> list[int]:
    """For each of `route.first` and `route.last` that is given, a literal: it is in a corner."""
    if not ends:
        return []
    corners = grid_of(route)[[0, 0, -1, -1], [0, -1, 0, -1]]
    rows = np.array([end[corners] for end in ends]).reshape(-1, 4)
    return [int(literal) for literal in formula.any_of("in_corner", rows)]


def can_be_followed(formula: Formula, route: Route, exits: range) -> None:
    bottom = grid_of(route)[-1]
    formula.add(-route.out[bottom])
    formula.add_rows(route.last[bottom[exits]])


def slab_can_repeat(formula: Formula, order: VisitOrder, numbers: Ints, slab: Slab) -> None:
    """The cuts on its two sides look alike: the same moves cross them, in the same order."""
    route = order.route
    a, b = numbers[:, slab.cut, None], numbers[:, slab.cut + 1]
    c, d = numbers[:, slab.cut + slab.period, None], numbers[:, slab.cut + slab.period + 1]
    formula.equal(route.edge(a, b), route.edge(c, d))
    formula.equal(order.before[a, b], order.before[c, d])
    formula.equal(route.out[a], route.out[c])
    formula.equal(route.out[b], route.out[d])
    inside = numbers[:, slab.cut + 1 : slab.cut + slab.period + 1].ravel()
    formula.add(-route.first[inside])
    formula.add(-route.last[inside])
    formula.count_within(route.out[inside], range(slab.missing, slab.missing + 1))
