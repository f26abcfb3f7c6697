"""Uncrossed tours: no two moves meet, except at a square that both end on."""

from tourwright.models.core.formula import Formula
from tourwright.models.problem.rules.figure import Uncrossed
from tourwright.models.tours.formulas.rule_clauses import clauses_of
from tourwright.models.tours.formulas.variables.move_variables import MoveVariables
from tourwright.models.tours.geometry.segments import meetings


@clauses_of(Uncrossed)
def moves_do_not_cross(formula: Formula, rule: Uncrossed, made: MoveVariables) -> None:
    used = made.used_edges
    for edge, others in meetings(made.graph):
        formula.add(-used[edge], -used[others])
