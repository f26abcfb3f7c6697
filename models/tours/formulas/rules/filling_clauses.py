"""A tour is rapidly filling if some move has dF >= 1 and dN > 2 dF + 1."""

from tourwright.models.core.formula import Formula
from tourwright.models.problem.rules.parity import RapidlyFilling
from tourwright.models.tours.formulas.rule_clauses import clauses_of
from tourwright.models.tours.formulas.variables.foursomes import foursomes_of
from tourwright.models.tours.formulas.variables.visit_order import VisitOrder


@clauses_of(RapidlyFilling)
def filling_is_as_asked(formula: Formula, rule: RapidlyFilling, order: VisitOrder) -> None:
    rapid = foursomes_of(formula, order).surplus_over(0, from_foursomes=1)
    if rule.value:
        formula.add_rows(rapid)
    else:
        formula.add(-rapid)
