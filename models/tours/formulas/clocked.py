"""Every tour of an instance, with a literal for each clue that might be added to it."""

from tourwright.models.core.encoding import SatEncoding
from tourwright.models.core.formula import Formula
from tourwright.models.core.method import Options
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import Detail
from tourwright.models.tours.formulas.directed import (
    Lemmas,
    order_keeps_its_rules,
    route_with_its_rules,
    timeline_with_its_rules,
)
from tourwright.models.tours.formulas.order import order_of_visits
from tourwright.models.tours.formulas.variables.timeline import Timeline


def with_clock(tour: Tour, options: Options, lemmas: Lemmas) -> tuple[SatEncoding, Timeline]:
    """The options are those of the order encoding. No symmetry is broken, so no tour is lost."""
    formula, options = Formula(), {**options, "symmetry-breaking": "off", "acyclicity": "all-pairs"}
    route = route_with_its_rules(formula, tour, options)
    timeline = timeline_with_its_rules(formula, route)
    solver = "cadical"
    if tour.looking_at(Detail.ORDER):
        order_keeps_its_rules(formula, order_of_visits(formula, route, options), options, lemmas)
        solver = options["sat"]
    return SatEncoding(formula, route.decode, None, route.exclude, solver, is_hard=True), timeline
