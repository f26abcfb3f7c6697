"""A count of several lengths is the sum of a count of each."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from tourwright.models import arguments
from tourwright.models.core.answer import Answer
from tourwright.models.core.facts import Count
from tourwright.models.core.geometries import graph_of
from tourwright.models.core.method import Answers, Task
from tourwright.models.problem.problems import Tour
from tourwright.solver.formats.numerals import printing_in_full
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.planning.count_question import at_the_limit, difference, status_of
from tourwright.solver.planning.question import none_exists
from tourwright.solver.result import Result

_FEWEST_REFUTED_AT_ONCE = 4  # colours leave every second length empty, which is no long run
EFFORT_OF_A_LENGTH = 300  # about what counting an empty one takes


class Lengths:
    """The tour at each of its lengths, less the runs of lengths that are refuted at once.

    The caller sets `has_tours` where it finds any, before it takes the next.
    """

    def __init__(self, tour: Tour, is_refuted: Callable[[Tour], bool]) -> None:
        self._tour, self._is_refuted, self.has_tours = tour, is_refuted, False

    def __iter__(self) -> Iterator[Tour]:
        """The easier end comes first, so that a count which is cut short has tours to show."""
        tour, stride = self._tour, 1
        # The longest length always stays, so that there is a result to say why it has no tour.
        left = tour.missing[: max(tour.longest - _shortest(tour) + 1, 1)]
        if gets_stuck := bool(tour.on_arrival or tour.uncrossed):
            left = left[::-1]
        while left:
            run = left[:stride]
            if len(run) < _FEWEST_REFUTED_AT_ONCE:
                self.has_tours = False
                yield tour.missing_exactly(left[0])
                if gets_stuck and tour.can_be_cut_short and not self.has_tours:
                    return  # a longer tour would begin with one of this length
                left, stride = left[1:], 1 if self.has_tours else 2 * stride
            elif self._is_refuted(tour.missing_within(range(min(run), max(run) + 1))):
                left, stride = left[stride:], 2 * stride
            else:
                stride = len(run) // 2


def _shortest(tour: Tour) -> int:
    """No tour has fewer squares. A solver is slow to see that the ends are too far apart."""
    least = [3 if tour.closed else 1, *(step for step, _ in tour.clues)]
    if tour.start and tour.end:
        graph = graph_of(tour.board, tour.piece)
        least.append(1 + graph.distances_from(graph.number(tour.start))[graph.number(tour.end)])
    return int(max(least))


def _is_plainly_empty(tour: Tour) -> bool:
    return tour.longest < _shortest(tour) or bool(arguments.refutation(tour))


def listed_in_turn(listing: Callable[[Tour, Task], Answers], tour: Tour, task: Task) -> Answers:
    """One method's run, beside a frontier that counts all lengths at once, while that goes on."""
    earlier, lengths = 0, Lengths(tour, _is_plainly_empty)
    for exact in lengths:
        task.engine.spend(EFFORT_OF_A_LENGTH)
        none = [Answer("unknown", count=0, is_exact=True)]
        answer = None
        for answer in none if _is_plainly_empty(exact) else listing(exact, task):
            total = earlier + ((answer and answer.count) or 0)
            yield answer and replace(answer, count=total, is_exact=False)
            if task.is_alone:
                return
        if not (answer and answer.is_exact):  # it has fallen too far behind
            return
        lengths.has_tours, earlier = total > earlier, total
    yield Answer("unknown", count=earlier, is_exact=True)


def total_of(results: list[Result]) -> int:
    return sum(count.count for result in results if (count := result.typed_facts.count))


def summed(tour: Tour, counting: Counting, results: list[Result], is_whole: bool) -> Result:
    """It is `whole` if no other length has a tour. It is named for the method that counted most."""
    total, latest = total_of(results), results[-1]
    is_exact = is_whole and all(result.facts["exact"] for result in results)
    routes = [result for result in results if result.square_array is not None]
    if routes and not routes[0].typed_facts.difference:  # then two lengths give the two tours
        routes = sorted(routes[:2], key=lambda result: len(result.track))
    first = routes[0] if routes else latest
    facts = replace(
        first.typed_facts, count=Count(printing_in_full(total), is_exact, counting.kind)
    )
    if len(routes) > 1 and not facts.difference:
        facts = replace(facts, difference=difference(*routes[:2]))
    reason = None if latest.facts["exact"] else latest.reason
    if total == counting.limit:
        reason = at_the_limit(total)
    elif is_exact and not total:
        reason = none_exists(tour)
    most = max(reversed(results), key=lambda result: result.facts["count"])
    return replace(
        first,
        problem=tour,
        status=status_of(total, is_exact),
        reason=reason,
        typed_facts=facts,
        model=most.model,
        backend=most.backend,
        stats=most.stats,
    )
