"""What retiming costs, and where that is too much."""

from collections.abc import Iterable, Iterator
from itertools import islice

from tourwright.models.core.engine import Engine
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.constraints.conditions import timing_truths
from tourwright.models.tours.constraints.margins import squares_in
from tourwright.models.tours.constraints.terms import within
from tourwright.models.tours.searches.retiming.retimer import GAPS_SAMPLED

_LEAST_EFFORT, _BETWEEN_PAUSES = 10, 5_000
_ENTRIES_OF_A_GAP = 10  # and one more for each clue, waypoint or term
_ENTRIES_IN_AN_EFFORT = 400
_MOST_NAMED, _MOST_TERMS = 24, 400  # in constraints on steps


def timed_parts(tour: Tour) -> int:
    return len(tour.clues) + len(tour.waypoints) + len(list(within(timing_truths(tour))))


def with_pauses(rounds: Iterable[Ints | None], tour: Tour, engine: Engine) -> Iterator[Ints | None]:
    """Pays for each round, and passes on a None only now and then. Last comes a tour, or None."""
    entries = min(tour.board.size, GAPS_SAMPLED) * (_ENTRIES_OF_A_GAP + timed_parts(tour))
    effort = _LEAST_EFFORT + entries // _ENTRIES_IN_AN_EFFORT
    for number, found in enumerate(rounds, 1):
        if found is not None:
            yield found
            return
        engine.spend(effort)
        if number % (1 + _BETWEEN_PAUSES // effort) == 0:
            yield None
    yield None


def objection_to_retiming(tour: Tour) -> str | None:
    terms = list(islice(within(timing_truths(tour)), _MOST_TERMS + 1))
    if len(terms) > _MOST_TERMS or len(squares_in(terms)) > _MOST_NAMED:
        return f"it is for short constraints on the steps of up to {_MOST_NAMED} squares"
    return None
