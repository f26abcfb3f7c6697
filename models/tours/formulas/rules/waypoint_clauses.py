"""Waypoints cut a tour into legs. `passed[v, i]`: on square v, the tour has reached waypoint i.

A move changes that only where it arrives at the waypoint itself.
"""

import numpy as np

from tourwright.models.core.formula import FALSE, TRUE, Formula
from tourwright.models.problem.board import Ints
from tourwright.models.problem.rules.waypoints import Waypoints
from tourwright.models.tours.formulas.rule_clauses import clauses_of
from tourwright.models.tours.formulas.variables.move_variables import MoveVariables
from tourwright.models.tours.formulas.variables.visit_order import VisitOrder


@clauses_of(Waypoints)
def waypoints_are_met(formula: Formula, rule: Waypoints, seen: MoveVariables | VisitOrder) -> None:
    made = seen if isinstance(seen, MoveVariables) else seen.route
    formula.add(-made.out[made.graph.numbers_of(rule.value)])
    if len(rule.value) == 1:
        return
    if isinstance(seen, MoveVariables):
        _legs_follow_moves(formula, rule, seen, seen.used_edges, seen.used_arcs)
    else:  # without the closing move
        _legs_follow_moves(formula, rule, seen.route, seen.route.edges, seen.route.moves)


def _legs_follow_moves(
    formula: Formula, rule: Waypoints, made: MoveVariables, edges: Ints, moves: Ints
) -> None:
    graph, count = made.graph, len(rule.value)
    waypoints = graph.numbers_of(rule.value)
    formula.reserve(6 * len(edges) * count)
    passed = formula.variables("passed", (graph.size, count))
    formula.add(np.where(np.tri(count, dtype=bool), passed[waypoints], -passed[waypoints]))
    formula.add(-passed[:, 1:], passed[:, :-1])

    is_it = np.where(np.arange(graph.size)[:, None] == waypoints, TRUE, FALSE)
    (low, high), (origins, targets) = graph.edges, graph.arcs
    formula.equal(passed[low], passed[high], unless=[-edges[:, None], is_it[low], is_it[high]])
    formula.add(-moves[:, None], -is_it[origins], passed[targets])
    formula.add(-moves[:, None], -is_it[targets], -passed[origins])

    # These follow, but only once the whole tour is there.
    formula.add(-made.first[:, None], is_it, -passed)
    formula.add(-made.last, passed[:, -1])
