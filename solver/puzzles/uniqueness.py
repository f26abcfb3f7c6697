"""Whether some givens leave a second tour."""

from tourwright.models.king.formulas import ORDER
from tourwright.models.king.lemmas import foursome_lemmas
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import LimitError
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.constraints.restating import unrolled
from tourwright.models.tours.counting.orbits import directing_rule
from tourwright.models.tours.formulas.clocked import with_clock
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.planning import counts
from tourwright.solver.result import checked
from tourwright.solver.settings import Settings


def is_a_loop(tour: Tour) -> bool:
    """With no number to start from, it is one drawing whichever way round it is read."""
    seen = unrolled(tour)
    return tour.closed and not seen.pins and directing_rule(seen) is None


def has_one_tour(tour: Tour, engine: LocalEngine) -> bool:
    """By a count, which takes any kind of given. A loop may run either way."""
    counting = Counting("undirected" if is_a_loop(tour) else "directed", 2)
    counted = counts.counted(tour, Settings(), counting, engine)
    if not counted.facts["exact"] and counted.facts["count"] < 2:
        raise LimitError(f"the puzzle's tours could not be counted: {counted.reason}")
    return bool(counted.facts["count"] == 1)


class OtherTours:
    """The tours of an instance but one. Each step of that one, from 0, is a possible clue.

    One solver answers for every set of clues.
    """

    def __init__(self, tour: Tour, solution: Ints, engine: LocalEngine) -> None:
        self._tour = tour
        encoding, timeline = with_clock(
            unrolled(tour), ORDER.with_options().options, foursome_lemmas
        )
        self._clues = [
            timeline.visits(tuple(square), step) for step, square in enumerate(solution.tolist(), 1)
        ]
        self._session = engine.session(encoding)
        self._session.exclude(solution)

    def are_ruled_out(self, steps: list[int], effort: int | None = None) -> bool:
        """True is a proof. With no limit on the effort, False means a second, checked tour."""
        found = self._session.solve([self._clues[step] for step in steps], effort)
        checked(self._tour, found, "steps")
        return found.status == "infeasible"

    def keep(self, step: int) -> None:
        """This clue will be among all that are asked about."""
        self._session.add([[self._clues[step]]])
