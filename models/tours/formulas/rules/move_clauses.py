"""Required and forbidden moves: one literal for each."""

from tourwright.models.core.formula import Formula
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.models.tours.formulas.rule_clauses import clauses_of
from tourwright.models.tours.formulas.variables.move_variables import MoveVariables


@clauses_of(RequiredMoves)
def required_moves_are_made(formula: Formula, rule: RequiredMoves, made: MoveVariables) -> None:
    formula.add(made.literals(rule.value))


@clauses_of(ForbiddenMoves)
def forbidden_moves_are_not_made(
    formula: Formula, rule: ForbiddenMoves, made: MoveVariables
) -> None:
    formula.add(-made.literals(rule.value))
