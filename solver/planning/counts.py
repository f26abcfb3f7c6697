"""From the plans of a count to its checked result, in this process and with no clock."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from tourwright.models import arguments
from tourwright.models.core.draws import Mixture
from tourwright.models.core.facts import Count, Facts
from tourwright.models.core.model import Model
from tourwright.models.problem.errors import LimitError
from tourwright.models.problem.objectives import asks_for_the_best
from tourwright.models.problem.problems import Problem, Tour
from tourwright.models.tours.counting import frontier
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.backends.statistics import Cost
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.planning.assignment import assigned_to_workers
from tourwright.solver.planning.count_plans import plan_to_count, plan_to_sample
from tourwright.solver.planning.count_question import CountQuestion
from tourwright.solver.planning.lengths import EFFORT_OF_A_LENGTH, Lengths, summed, total_of
from tourwright.solver.planning.plan import Plan
from tourwright.solver.planning.planner import plan_to_solve
from tourwright.solver.planning.question import Show, show_nothing
from tourwright.solver.planning.running import answer, settled, with_an_argument
from tourwright.solver.planning.sample_question import question_of_a_count
from tourwright.solver.planning.scheduler import Scheduler
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings


def counted(
    problem: Problem,
    settings: Settings,
    counting: Counting,
    engine: LocalEngine,
    show: Show = show_nothing,
    sample: Mixture[Result] | None = None,
) -> Result:
    """If the count is exact, the `sample` has been drawn from the routes that it counts."""
    exact = _of_the_best_cost(problem, settings, engine)
    if isinstance(exact, Result):
        return replace(exact, typed_facts=Facts(count=Count(0, True, counting.kind)))

    def show_as_asked(best: Result) -> None:
        show(replace(best, problem=problem))

    plan = _count_plan(exact, settings, counting, sample)
    if not (isinstance(exact, Tour) and exact.has_several_lengths):
        result = with_an_argument(answer(plan, engine, show_as_asked), plan)
        return replace(result, problem=problem)
    with suppress(LimitError):  # where the frontier is too wide, each length may still be listed
        if plan.main.variant.method is frontier.METHOD:
            result = with_an_argument(answer(plan, engine, show), plan)
            if result.facts["exact"] or result.facts["count"] == counting.limit:
                return replace(result, problem=problem)
    return replace(
        _sum_of_lengths(exact, settings, counting, engine, show_as_asked, sample), problem=problem
    )


def _count_plan(
    problem: Problem, settings: Settings, counting: Counting, sample: Mixture[Result] | None
) -> Plan:
    if sample:
        return plan_to_sample(problem, settings, counting, sample)
    return assigned_to_workers(plan_to_count(problem, settings, counting, lists=False), settings)


def _sum_of_lengths(
    tour: Tour,
    settings: Settings,
    counting: Counting,
    engine: LocalEngine,
    show: Show,
    sample: Mixture[Result] | None,
) -> Result:
    lengths, done = _lengths(tour, settings, engine), list[Result]()

    def so_far(results: list[Result], is_whole: bool = False) -> Result:
        """With the times of all lengths, and the formula of the method that it is named for."""
        result = summed(tour, counting, results, is_whole)
        return replace(result, stats={**result.stats, **engine.stats_with(Cost())})

    def show_with(latest: Result) -> None:
        show(so_far([*done, latest]))

    for exact in lengths:
        earlier, own = total_of(done), _for_one_length(exact, settings)
        rest = replace(counting, limit=counting.limit and counting.limit - earlier)
        try:
            plan = _count_plan(exact, own, rest, sample)
            result = settled(question_of_a_count(plan, engine, show_with, earlier), engine)
        except LimitError as refusal:
            if not earlier:
                raise
            return replace(so_far(done), reason=str(refusal))
        show_with(result)
        done.append(result)
        if not result.facts["exact"]:
            break
        lengths.has_tours = result.status == "feasible"
    result = so_far(done, is_whole=True)
    if result.status == "infeasible" and not plan.named:
        return replace(result, reason=arguments.refutation(tour.without_aim) or result.reason)
    return result


def _lengths(tour: Tour, settings: Settings, engine: LocalEngine) -> Lengths:
    def is_refuted(run: Tour) -> bool:
        """With no more effort than the counts would take. A named model counts every length."""
        if settings.model or settings.sat_command:
            return False
        plan, most = plan_to_solve(run, Settings()), EFFORT_OF_A_LENGTH * len(run.missing)
        steps = (replace(step, most_effort=min(step.most_effort, most)) for step in plan.steps)
        with suppress(LimitError):
            return answer(replace(plan, steps=tuple(steps)), engine).status == "infeasible"
        return False

    return Lengths(tour, is_refuted)


def _for_one_length(tour: Tour, settings: Settings) -> Settings:
    """A named model need not take the tours of one or two squares, which are soon listed."""
    named = settings.variant
    is_too_short = named and tour.longest < 3 and named.method.declines(tour)
    return replace(settings, model=None) if is_too_short else settings


def listed(
    problem: Problem, settings: Settings, counting: Counting, engine: LocalEngine
) -> Iterator[Result]:
    if isinstance(exact := _of_the_best_cost(problem, settings, engine), Result):
        return
    if not (isinstance(exact, Tour) and exact.has_several_lengths):
        yield from _routes(exact, settings, counting, engine)
        return
    for tour in (lengths := _lengths(exact, settings, engine)):
        for route in _routes(tour, _for_one_length(tour, settings), counting, engine):
            lengths.has_tours = True
            yield replace(route, problem=exact)


def _routes(
    problem: Problem, settings: Settings, counting: Counting, engine: LocalEngine
) -> Iterator[Result]:
    question = CountQuestion(plan_to_count(problem, settings, counting, lists=True), engine)
    for found in Scheduler(question, engine).turns():
        if found.count and found.squares is not None:
            yield question.latest_route()
    question.result()  # it raises if the listing met a limit


def _of_the_best_cost(
    problem: Problem, settings: Settings, engine: LocalEngine
) -> Problem | Result:
    """With an objective, the best tours are counted. A result says that there are none."""
    if not (isinstance(problem, Tour) and asks_for_the_best(problem)):
        return problem
    named = plan_to_solve(problem, settings).named
    if named and not isinstance(named.method, Model):
        settings = replace(settings, model=None)
    best = answer(assigned_to_workers(plan_to_solve(problem, settings), settings), engine)
    engine.goal = ""
    if best.status == "infeasible":
        return replace(best, model=named.name) if named else best
    if best.status != "optimal":
        unproved = "no length is proved longest" if problem.fewest else "no tour is proved best"
        raise LimitError(f"{unproved}, so none is counted: {best.reason}")
    if aim := problem.aim:
        amount = best.facts[aim.fact]
        return problem.measuring(range(amount, amount + 1))
    return problem.missing_exactly(int(best.cost))
