"""What retiming costs, and where that is too much."""

from itertools import islice

from tourwright.models.problem.problems import Tour
from tourwright.models.tours.constraints.conditions import timing_truths
from tourwright.models.tours.constraints.margins import squares_in
from tourwright.models.tours.constraints.terms import within

_EFFORT_OF_A_ROUND = 25  # and one more for each clue, waypoint or term
_MOST_NAMED, _MOST_TERMS = 24, 400  # in constraints on steps


def timed_parts(tour: Tour) -> int:
    return len(tour.clues) + len(tour.waypoints) + len(list(within(timing_truths(tour))))


def effort_of_retiming(tour: Tour, rounds: int) -> int:
    return (_EFFORT_OF_A_ROUND + timed_parts(tour)) * rounds


def objection_to_retiming(tour: Tour) -> str | None:
    terms = list(islice(within(timing_truths(tour)), _MOST_TERMS + 1))
    if len(terms) > _MOST_TERMS or len(squares_in(terms)) > _MOST_NAMED:
        return f"it is for short constraints on the steps of up to {_MOST_NAMED} squares"
    return None
