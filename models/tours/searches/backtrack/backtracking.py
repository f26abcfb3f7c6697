"""The method `backtrack`: which of the two searches runs, and what their end means."""

from typing import TYPE_CHECKING

from tourwright.models.core.answer import Answer
from tourwright.models.core.engine import LOADING_A_KERNEL
from tourwright.models.core.method import ON, Answers, Method, Task
from tourwright.models.core.model import DEFAULT_RULES
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import only
from tourwright.models.problem.rules.clues import Clues
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.models.problem.rules.parity import ON_ARRIVAL, VisitedNeighbours
from tourwright.models.problem.rules.waypoints import Waypoints
from tourwright.models.tours.searches.backtrack.interpreted import InterpretedSearch

if TYPE_CHECKING:
    from tourwright.models.tours.searches.backtrack.compiled import CompiledSearch

_COMPILED_SQUARES = 128
SQUARES_A_POSITION_IN_AN_EFFORT = 400  # plain Python looks at every square from each position
_UNCROSSED_POSITIONS_IN_AN_EFFORT = 0.2  # it tests each move for a crossing, with NumPy
COMPILED_POSITIONS_IN_AN_EFFORT = 500  # so that its turn takes as long as a solver's
_INTERPRETED_FIRST = 5_000  # positions; a small job should not wait for the compiler


def is_compiled(tour: Tour) -> bool:
    has_tables = tour.has_only(*ON_ARRIVAL, *ENDS, Clues, ForbiddenMoves)
    return bool(tour.on_arrival) and has_tables and tour.board.size <= _COMPILED_SQUARES


def run(tour: Tour, task: Task) -> Answers:
    """Each search leaves out only what is no longer than the best tour that is known."""
    engine, breaks_symmetry = task.engine, task.options["symmetry-breaking"] == "on"
    interpreted = InterpretedSearch(tour, engine.seed, breaks_symmetry)
    rate = SQUARES_A_POSITION_IN_AN_EFFORT / tour.board.size
    if tour.uncrossed:
        rate = _UNCROSSED_POSITIONS_IN_AN_EFFORT
    for answer in _turns(interpreted, task, rate):
        yield answer
        if interpreted.positions >= _INTERPRETED_FIRST and is_compiled(tour):
            engine.spend(LOADING_A_KERNEL)
            yield None
            engine.report("loading the compiled search; it is compiled on first use")
            from tourwright.models.tours.searches.backtrack.compiled import CompiledSearch

            compiled = CompiledSearch(tour, engine, breaks_symmetry)
            yield from _turns(compiled, task, COMPILED_POSITIONS_IN_AN_EFFORT * engine.workers)
            break
    yield task.none_below(task.bounds.found)


def _turns(
    search: "InterpretedSearch | CompiledSearch", task: Task, positions_in_an_effort: float
) -> Answers:
    tours = search.ever_longer()
    while True:
        if task.bounds.route is not None:
            search.must_beat(task.bounds.route)
        positions_before = search.positions
        try:
            squares = next(tours)
        except StopIteration:
            return
        task.engine.spend(1 + int((search.positions - positions_before) / positions_in_an_effort))
        if squares is None:
            task.engine.report(f"{search.positions:,} positions tried")
        yield None if squares is None else Answer("feasible", squares)


METHOD = Method(
    "backtrack",
    "depth-first search with pruning, compiled for parity tours and snakes",
    solve=run,
    can_refute=True,
    options={"symmetry-breaking": ON},
    answers=Tour,
    takes=only(*DEFAULT_RULES, RequiredMoves, ForbiddenMoves, VisitedNeighbours, Waypoints),
    takes_graphs=True,
)
