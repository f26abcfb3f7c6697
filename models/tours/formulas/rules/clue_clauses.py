"""Each clue's step is on its square."""

from tourwright.models.core.formula import Formula
from tourwright.models.problem.rules.clues import Clues
from tourwright.models.tours.formulas.rule_clauses import clauses_of
from tourwright.models.tours.formulas.variables.timeline import Clock


@clauses_of(Clues)
def clues_are_met(formula: Formula, clues: Clues, clock: Clock) -> None:
    formula.add([clock.visits(square, step) for step, square in clues.value])
