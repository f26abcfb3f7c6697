"""From a plan to a checked result, in this process and with no clock."""

from collections.abc import Iterator
from dataclasses import replace

from tourwright.models import arguments
from tourwright.models.core.answer import Answer
from tourwright.models.core.facts import Count, Facts
from tourwright.models.core.model import Model
from tourwright.models.problem.errors import LimitError
from tourwright.models.problem.objectives import asks_for_the_best
from tourwright.models.problem.problems import Problem, Tour
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.formats.instances.family import Counting
from tourwright.solver.planning.count_question import CountQuestion
from tourwright.solver.planning.dealing import dealt
from tourwright.solver.planning.plan import Plan
from tourwright.solver.planning.planner import plan_to_count, plan_to_solve
from tourwright.solver.planning.question import Question, Show, none_exists
from tourwright.solver.planning.scheduler import Scheduler
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings


def _unseen(best: Result) -> None:
    pass


def answer(plan: Plan, engine: LocalEngine, show: Show = _unseen) -> Result:
    question = (CountQuestion if plan.counting else Question)(plan, engine, show)
    for _ in Scheduler(question, engine).turns():
        pass
    return question.result()


def solved(plan: Plan, settings: Settings, engine: LocalEngine, show: Show = _unseen) -> Result:
    """Unless a method was named, a refutation comes with its cause."""
    problem, result = plan.problem, answer(dealt(plan, settings), engine, show)
    if plan.named and not plan.named.method.can_refute and result.status == "infeasible":
        return replace(result, status="unknown", reason="it has no tour to begin from")
    result = _with_an_argument(result, plan)
    if plan.named or not isinstance(problem, Tour) or result.reason != none_exists(problem):
        return result
    from tourwright.solver.planning.conflicts import explained

    show(result)
    cause = explained(problem.without_aim, Answer("infeasible", reason=result.reason), engine)
    return replace(result, reason=cause.reason, typed_facts=cause.facts)


def _with_an_argument(result: Result, plan: Plan) -> Result:
    """A solver may refute a small tour before the arguments have had a turn. They say more."""
    tour, methods = plan.problem, [method["name"] for method in result.stats["methods"]]
    if plan.named or result.status != "infeasible" or "counting" in methods:
        return result
    reason = arguments.refutation(tour.without_aim) if isinstance(tour, Tour) else None
    return replace(result, model="counting", backend=None, reason=reason) if reason else result


def counted(
    problem: Problem,
    settings: Settings,
    counting: Counting,
    engine: LocalEngine,
    show: Show = _unseen,
) -> Result:
    exact = _of_the_best_cost(problem, settings, engine)
    if isinstance(exact, Result):
        return replace(exact, typed_facts=Facts(count=Count(0, True, counting.kind)))
    plan = dealt(plan_to_count(exact, settings, counting, lists=False), settings)
    result = answer(plan, engine, lambda best: show(replace(best, problem=problem)))
    return replace(_with_an_argument(result, plan), problem=problem)


def listed(
    problem: Problem, settings: Settings, counting: Counting, engine: LocalEngine
) -> Iterator[Result]:
    if isinstance(exact := _of_the_best_cost(problem, settings, engine), Result):
        return
    question = CountQuestion(plan_to_count(exact, settings, counting, lists=True), engine)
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
    best = answer(dealt(plan_to_solve(problem, settings), settings), engine)
    engine.goal = ""
    if best.status == "infeasible":
        return replace(best, model=named.name) if named else best
    if best.status != "optimal":
        unproved = "no length is proved longest" if problem.fewest else "no tour is proved best"
        raise LimitError(f"{unproved}, so none is counted: {best.reason}")
    if aim := problem.aim:
        amount = best.facts[aim.value]
        return problem.measuring(range(amount, amount + 1))
    return problem.missing_exactly(int(best.cost))
