"""The search for a block: the order model, and what widening and stacking need besides."""

from collections.abc import Generator

import numpy as np

from tourwright.models.formula import FALSE, TRUE, Formula
from tourwright.models.model import Answer, Engine, Options
from tourwright.models.problem.kinds import king_tour
from tourwright.models.tours.blocks.block import Shape, Slab
from tourwright.models.tours.order_constraints import encoding_of, order_of_visits
from tourwright.models.tours.parity import visited_neighbours_have_parity
from tourwright.models.tours.race import guess_first, in_corners
from tourwright.models.tours.route import Route
from tourwright.models.tours.shared_rules import foursome_rules, route_with_its_rules
from tourwright.models.tours.visit_order import VisitOrder


def find_block(shape: Shape, options: Options, engine: Engine) -> Generator[None, None, Answer]:
    # A block's ends and slab have no symmetry, and the row above a band upsets the sums.
    options = {**options, "symmetry-breaking": "off", "acyclicity": "all-pairs", "count-t": "off"}
    if shape.entries:
        options = {**options, "parity-sums": "off", "lemma": "off"}
    formula = Formula()
    route = route_with_its_rules(
        formula, king_tour(shape.rows, shape.columns, shape.missing), options
    )
    order, numbers = order_of_visits(formula, route, options), route.graph.numbers
    odd_from_above = None
    if shape.entries:
        odd_from_above = np.full(route.graph.size, FALSE)
        odd_from_above[numbers[0, 1:-1]] = TRUE  # three neighbours above; a corner has two
        formula.add_rows(route.first[numbers[0, shape.entries]])
    visited_neighbours_have_parity(formula, order, odd_from_above)
    foursome_rules(formula, order, options)
    if shape.exits:
        can_be_followed(formula, route, shape.exits)
    if shape.slab:
        slab_can_repeat(formula, order, shape.slab)
    free_ends = [route.first] * (not shape.entries) + [route.last] * (not shape.exits)
    guess = in_corners(formula, route, free_ends)
    return guess_first(engine.session(encoding_of(formula, order, options)), guess)


def can_be_followed(formula: Formula, route: Route, exits: range) -> None:
    bottom = route.graph.numbers[-1]
    formula.add(-route.out[bottom])
    formula.add_rows(route.last[bottom[exits]])


def slab_can_repeat(formula: Formula, order: VisitOrder, slab: Slab) -> None:
    """The cuts on its two sides look alike: the same moves cross them, in the same order."""
    route, numbers = order.route, order.route.graph.numbers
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
