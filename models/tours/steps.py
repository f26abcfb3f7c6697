"""The time-indexed encoding: a variable for each square at each step.

Clues cut most of those variables away, which makes it the best model for Hidato. Under a parity
rule it is the textbook encoding, and slow: what it learns at one step says nothing of the next.
"""

import numpy as np

from tourwright.models.formula import FALSE, Formula
from tourwright.models.model import SAT_SOLVERS, Model, Options, SatEncoding
from tourwright.models.problem.kinds import Tour
from tourwright.models.tours.parity import visited_neighbours_have_parity
from tourwright.models.tours.shared_rules import (
    SHARED_OPTIONS,
    foursome_rules,
    route_with_its_rules,
    unless_tour,
)
from tourwright.models.tours.timeline import Timeline, clues_are_met, steps_follow_moves
from tourwright.models.tours.visit_order import (
    VisitOrder,
    ends_and_missing_squares_are_placed,
    moves_go_forward,
    nothing_lies_within_a_move,
    pairs_within,
)


def encode(tour: Tour, options: Options) -> SatEncoding:
    formula = Formula()
    route = route_with_its_rules(formula, tour, options)
    with formula.family("steps"):
        timeline = Timeline(formula, route)
        steps_follow_moves(formula, timeline)
        clues_are_met(formula, timeline)
    if tour.parity:
        order = VisitOrder(formula, route, pairs_within(route.graph, 1))
        with formula.family("order"):
            neighbours_are_ordered_by_step(formula, timeline, order)
            moves_go_forward(formula, order)
            nothing_lies_within_a_move(formula, order)
            ends_and_missing_squares_are_placed(formula, order)
        with formula.family("parity"):
            visited_neighbours_have_parity(formula, order)
        foursome_rules(formula, order, options)
    return SatEncoding(formula, route.decode, exclude=route.exclude, solver=options["sat"])


def neighbours_are_ordered_by_step(formula: Formula, timeline: Timeline, order: VisitOrder) -> None:
    at = timeline.at[:-1, :-1]
    seen = formula.variables("seen", at.shape)
    seen_earlier = np.pad(seen[:, :-1], ((0, 0), (1, 0)), constant_values=FALSE)
    formula.add(-at, seen)
    formula.add(-seen_earlier, seen)
    formula.add(-seen, seen_earlier, at)
    formula.add(-at, -seen_earlier)
    u, v = timeline.route.graph.arcs
    formula.add(-seen[u], seen[v], order.before[u, v][:, None])


MODEL = Model(
    "steps",
    "a variable for each square at each step",
    unless_tour,
    encode,
    options={"sat": SAT_SOLVERS, **SHARED_OPTIONS},
)
