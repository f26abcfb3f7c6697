"""`models`: which methods there are, which apply, and the plan."""

from dataclasses import dataclass, replace

from tourwright.models import arguments, registry
from tourwright.models.core.encoding import Backend
from tourwright.models.core.method import Method
from tourwright.models.core.model import Model
from tourwright.models.problem.objectives import asks_for_the_best
from tourwright.models.problem.problems import Problem, Tour
from tourwright.solver.formats.instances.instance import Instance, load
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.planning.count_plans import plan_to_count
from tourwright.solver.planning.plan import Step
from tourwright.solver.planning.planner import objection, plan_to_solve
from tourwright.solver.plugins.loading import load_installed
from tourwright.solver.settings import Settings


@dataclass(frozen=True)
class ModelReport:
    """A method and, given an instance, whether it applies, its place in the plan, and why."""

    name: str
    backend: Backend | None
    summary: str
    options: dict[str, list[str]]
    applies: bool | None = None
    picked: bool = False
    why: str | None = None
    in_plan: int | None = None  # from 1
    can_refute: bool = True


class ModelReports(list[ModelReport]):
    """A list that a notebook shows as a table."""

    def _repr_html_(self) -> str:
        from tourwright.solver.views.sheets import Sheet, as_html

        rows = [
            ["model", "back end", "summary"],
            *([r.name, r.backend or "", r.summary] for r in self),
        ]
        if any(report.applies is not None for report in self):
            rows[0] += ["applies", "why"]
            for row, report in zip(rows[1:], self, strict=True):
                verdict = "picked" if report.picked else "yes" if report.applies else "no"
                row += [verdict, report.why or ""]
        return as_html(Sheet("", rows, words=range(len(rows[0]))))


def list_models(
    instance: Instance | None = None, *, from_scratch: bool = False, count: bool = False
) -> list[ModelReport]:
    """Every method. Those in the plan for solving the instance, or for its `count`, come first."""
    load_installed()
    methods = [*registry.BUILT_IN.values(), *registry.USERS_MODELS.values()]
    if instance is None:
        return ModelReports(map(_report, methods))
    problem = load(instance)
    steps, main = _steps(problem, Settings(from_scratch=from_scratch), count)
    argument = arguments.refutation(problem)
    reports: dict[Method, ModelReport] = {}
    for step in steps:
        method, why = step.variant.method, step.why
        if step.relaxation and not count and asks_for_the_best(problem):
            why = f"for a first tour: {why}"
        is_picked = method is (arguments.METHOD if argument else main.variant.method)
        why = argument if is_picked and argument else why
        report = replace(_report(method), applies=True, picked=is_picked, why=why)
        reports.setdefault(method, replace(report, in_plan=len(reports) + 1))
    for method in methods:
        why_not = objection(method, problem, from_scratch)
        can_list = isinstance(method, Model) and isinstance(problem, Tour)
        if count and not (method.count or can_list):
            why_not = why_not or "it does not count"
        reports.setdefault(method, replace(_report(method), applies=not why_not, why=why_not))
    return ModelReports(reports.values())


def _steps(problem: Problem, settings: Settings, count: bool) -> tuple[tuple[Step, ...], Step]:
    if not count:
        plan = plan_to_solve(problem, settings)
        return plan.steps, plan.main
    plan = plan_to_count(problem, settings, Counting("directed"), lists=False)
    finds_the_best = isinstance(problem, Tour) and asks_for_the_best(problem)
    before = plan_to_solve(problem, settings).steps if finds_the_best else ()
    return (*before, *plan.steps), plan.main


def _report(method: Method) -> ModelReport:
    options = {key: list(values) for key, values in method.options.items()}
    return ModelReport(
        method.name, method.backend, method.summary, options, can_refute=method.can_refute
    )
