"""From a plan to a checked result, in this process and with no clock."""

from dataclasses import replace

from tourwright.models import arguments
from tourwright.models.core.answer import Answer
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.constraints import Constraints
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.planning.assignment import assigned_to_workers
from tourwright.solver.planning.plan import Plan
from tourwright.solver.planning.question import Question, Show, none_exists, show_nothing
from tourwright.solver.planning.scheduler import Scheduler
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings


def answer(plan: Plan, engine: LocalEngine, show: Show = show_nothing) -> Result:
    if not plan.counting:
        return settled(Question(plan, engine, show), engine)
    from tourwright.solver.planning.sample_question import question_of_a_count

    return settled(question_of_a_count(plan, engine, show), engine)


def settled(question: Question, engine: LocalEngine) -> Result:
    for _ in Scheduler(question, engine).turns():
        pass
    return question.result()


def solved(
    plan: Plan, settings: Settings, engine: LocalEngine, show: Show = show_nothing
) -> Result:
    """Unless a method was named, a refutation comes with its cause."""
    problem, result = plan.problem, answer(assigned_to_workers(plan, settings), engine, show)
    if plan.named and not plan.named.method.can_refute and result.status == "infeasible":
        return replace(result, status="unknown", reason="it has no tour to begin from")
    result = with_an_argument(result, plan)
    if plan.named or not isinstance(problem, Tour) or not _lacks_a_cause(result, problem):
        return result
    from tourwright.solver.planning.conflicts import explained

    show(result)
    cause = explained(problem.without_aim, Answer("infeasible", reason=result.reason), engine)
    return replace(result, reason=cause.reason, typed_facts=cause.facts)


def _lacks_a_cause(result: Result, tour: Tour) -> bool:
    """An argument speaks of clues and ends, and not of the constraints that said them."""
    if result.status == "infeasible" and tour.constraints:
        others = tour.without_aim.with_only(lambda rule: type(rule) is not Constraints)
        return result.reason != arguments.refutation(others)
    return result.reason == none_exists(tour)


def with_an_argument(result: Result, plan: Plan) -> Result:
    """A solver may refute a small tour before the arguments have had a turn. They say more."""
    tour, methods = plan.problem, [method["name"] for method in result.stats["methods"]]
    if plan.named or result.status != "infeasible" or "counting" in methods:
        return result
    reason = arguments.refutation(tour.without_aim) if isinstance(tour, Tour) else None
    return replace(result, model="counting", backend=None, reason=reason) if reason else result
