"""The waypoints are visited, in their order."""

from collections.abc import Iterator

from tourwright.models.problem.rules.waypoints import Waypoints
from tourwright.solver.checker.faults import Fault
from tourwright.solver.checker.walk import Walk, check_of


@check_of(Waypoints)
def meets_the_waypoints(rule: Waypoints, walk: Walk) -> Iterator[Fault]:
    place_of = {square: place for place, square in enumerate(rule.value)}
    met = 0

    def awaited() -> str:
        return f"waypoint {met + 1} at {walk.board.name_of(rule.value[met])}"

    for move, square in enumerate(map(tuple, walk.squares.tolist())):
        if place_of.get(square, met) > met:
            cause = f"is at waypoint {place_of[square] + 1} before {awaited()}"
            yield walk.fault(move, rule, cause)
            return
        met += place_of.get(square) == met
    if met < len(rule.value):
        yield Fault(None, rule.key, f"the tour never visits {awaited()}")
