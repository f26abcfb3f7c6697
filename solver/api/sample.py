"""`sample`: tours or paths drawn independently and with equal chances, or else none at all."""

from dataclasses import dataclass, fields, replace
from functools import partial
from random import Random

from tourwright.models.core.draws import SAMPLED, Draws, Mixture
from tourwright.models.problem.errors import InternalError, LimitError, WillNotFit
from tourwright.models.problem.limits import require_count
from tourwright.models.problem.problems import Problem
from tourwright.solver.api.count import counting_of
from tourwright.solver.api.reading import read_in_time
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.formats.instances.instance import Instance
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.parallel.jobs import Send
from tourwright.solver.parallel.memory import Allowance
from tourwright.solver.parallel.programs import Command
from tourwright.solver.planning.count_plans import plan_to_count
from tourwright.solver.planning.counts import counted
from tourwright.solver.planning.supervisor import Watcher, supervise
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings

_REFUSAL = "no fair sample can be drawn: {}"


@dataclass(frozen=True, eq=False)
class Sample(Result):
    """The result of the count, with the routes that were drawn."""

    routes: tuple[Result, ...] = ()


def sample(
    instance: Instance,
    n: int = 1,
    *,
    undirected: bool = False,
    up_to_symmetry: bool = False,
    model: str | None = None,
    time_limit: float | None = None,
    memory: float | None = None,
    seed: int = 0,
    sat_command: Command | None = None,
    progress: Watcher | None = None,
) -> list[Result]:
    """Draw `n` of the tours or paths that `count` counts, independently and with equal chances.

    The list is empty if there are none. It raises TimeoutError, MemoryError or LimitError where it
    cannot be fair.
    """
    settings = Settings(model, time_limit, seed, sat_command=sat_command, memory=Allowance(memory))
    counting = counting_of(undirected, up_to_symmetry)
    return list(sample_with(instance, n, settings, counting, progress).routes)


def sample_with(
    instance: Instance, n: int, settings: Settings, counting: Counting, progress: Watcher | None
) -> Sample:
    require_count("the size of a sample", n)
    SAMPLED.enforce(n)
    deadline = settings.deadline()
    problem = read_in_time(instance, settings, deadline)
    plan = plan_to_count(problem, settings, counting, lists=False)

    def work(engine: LocalEngine, show: Send) -> Sample:
        """It shows nothing on the way, since the first routes that are found are no fair draw."""
        return sampled(problem, int(n), settings, counting, engine)

    try:
        result = supervise(work, plan, settings, deadline, progress)
    except LimitError as error:
        raise LimitError(_REFUSAL.format(error)) from None
    if not isinstance(result, Sample):
        raise (WillNotFit if result.died else TimeoutError)(_REFUSAL.format(result.reason))
    return result


def sampled(
    problem: Problem, size: int, settings: Settings, counting: Counting, engine: LocalEngine
) -> Sample:
    """In this process, and with no clock."""
    drawn = Mixture[Result](Draws(size, Random(settings.seed)))
    result = counted(problem, settings, counting, engine, sample=drawn)
    count, bound = result.typed_facts.count, result.typed_facts.bound
    if not (count and count.exact):
        raise LimitError(result.reason)
    if count.count != drawn.total:
        raise InternalError(f"model {result.model} drew from other routes than it counted")
    result = settings.origin.stamped(result)
    as_counted = partial(replace, problem=problem, backend=result.backend, stats=result.stats)
    routes = tuple(
        as_counted(
            route,
            model=result.model,
            typed_facts=replace(route.typed_facts, count=count, bound=bound),
        )
        for route in drawn.items.values()
    )
    return Sample(**{own.name: getattr(result, own.name) for own in fields(result)}, routes=routes)
