"""The time-indexed encoding: a variable for each square at each step.

Clues cut most of those variables away, which makes it the best model for Hidato. Under a parity
rule it is the textbook encoding, and slow: what it learns at one step says nothing of the next.
"""

import numpy as np

from tourwright.models.core.encoding import SAT_SOLVERS, SatEncoding
from tourwright.models.core.formula import FALSE, Formula
from tourwright.models.core.method import Options
from tourwright.models.core.model import Model
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import Detail
from tourwright.models.tours.formulas import dense_clues
from tourwright.models.tours.formulas.directed import (
    ROUTE_OPTIONS,
    Lemmas,
    is_hard,
    order_follows_the_route,
    order_keeps_its_rules,
    route_with_its_rules,
    timeline_with_its_rules,
)
from tourwright.models.tours.formulas.rule_clauses import rules_up_to
from tourwright.models.tours.formulas.variables.timeline import Timeline
from tourwright.models.tours.formulas.variables.visit_order import VisitOrder, pairs_to_order


def encode(tour: Tour, options: Options, lemmas: Lemmas | None = None) -> SatEncoding:
    if dense_clues.suits(tour):
        return dense_clues.encode(tour, options["sat"])
    formula = Formula()
    route = route_with_its_rules(formula, tour, options)
    timeline = timeline_with_its_rules(formula, route)
    if tour.looking_at(Detail.ORDER):
        order = VisitOrder(formula, route, pairs_to_order(route, 1))
        with formula.family("order"):
            pairs_are_ordered_by_step(formula, timeline, order)
            order_follows_the_route(formula, order)
        order_keeps_its_rules(formula, order, options, lemmas)
    return SatEncoding(formula, route.decode, None, route.exclude, options["sat"], is_hard(tour))


def pairs_are_ordered_by_step(formula: Formula, timeline: Timeline, order: VisitOrder) -> None:
    at = timeline.at[:-1, :-1]
    seen = formula.variables("seen", at.shape)
    seen_earlier = np.pad(seen[:, :-1], ((0, 0), (1, 0)), constant_values=FALSE)
    formula.add(-at, seen)
    formula.add(-seen_earlier, seen)
    formula.add(-seen, seen_earlier, at)
    formula.add(-at, -seen_earlier)
    u, v = np.nonzero(order.pairs)
    formula.add(-seen[u], seen[v], order.before[u, v][:, None])


MODEL = Model(
    "steps",
    "a variable for each square at each step",
    encode=encode,
    options={"sat": SAT_SOLVERS, **ROUTE_OPTIONS},
    answers=Tour,
    takes=rules_up_to(Detail.STEPS),
    takes_graphs=True,
)
