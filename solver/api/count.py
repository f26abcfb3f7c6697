"""`count`: how many tours or paths there are, exactly, or a lower bound if cut short."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tourwright.models.core.facts import Count, Facts
from tourwright.models.problem.limits import require_count
from tourwright.models.problem.problems import Problem
from tourwright.solver.api.reading import Unread, read_in_time
from tourwright.solver.api.stored_results import recalled_or
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.instance import Instance
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.parallel.children import streamed
from tourwright.solver.parallel.memory import Allowance
from tourwright.solver.parallel.programs import Command
from tourwright.solver.planning.count_plans import plan_to_count
from tourwright.solver.planning.counts import counted, listed
from tourwright.solver.planning.supervisor import Watcher, open_engine, supervise
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings


def count(
    instance: Instance,
    *,
    undirected: bool = False,
    up_to_symmetry: bool = False,
    limit: int | None = None,
    model: str | None = None,
    time_limit: float | None = None,
    memory: float | None = None,
    seed: int = 0,
    workers: int = 1,
    sat_command: Command | None = None,
    store: FilePath | None = None,
    scheduler: str | None = None,
    progress: Watcher | None = None,
) -> Result:
    """Count tours or paths into `facts`, stopping at `limit`. The route, if any, is one of them.

    It uses at most `memory` gigabytes, or else half of the memory.
    """
    settings = Settings(
        model, time_limit, seed, workers, False, sat_command, Allowance(memory), store, scheduler
    )
    counting = counting_of(undirected, up_to_symmetry, limit)
    deadline = settings.deadline()
    try:
        problem = read_in_time(instance, settings, deadline)
    except TimeoutError as error:
        facts = Facts(count=Count(0, False, counting.kind))
        return replace(Unread.of(settings, error), typed_facts=facts)
    return count_with(problem, settings, counting, deadline, progress)


def counting_of(undirected: bool, up_to_symmetry: bool, limit: int | None = None) -> Counting:
    if limit is not None:
        require_count("the limit", limit)
    if up_to_symmetry:
        return Counting("up-to-symmetry", limit)
    return Counting("undirected" if undirected else "directed", limit)


def count_with(
    problem: Problem,
    settings: Settings,
    counting: Counting,
    deadline: float | None,
    progress: Watcher | None = None,
) -> Result:
    """What `count` does once the instance is read, and the limit is validated."""
    plan = plan_to_count(problem, settings, counting, lists=False)
    work = partial(counted, problem, settings, counting)
    supervised = partial(supervise, work, plan, settings, deadline, progress)
    return recalled_or(supervised, problem, settings, counting)


def tours(
    instance: Instance,
    *,
    undirected: bool = False,
    up_to_symmetry: bool = False,
    model: str | None = None,
    time_limit: float | None = None,
    memory: float | None = None,
    seed: int = 0,
    sat_command: Command | None = None,
) -> Iterator[Result]:
    """The tours or paths that `count` counts, lazily. Raises TimeoutError at the time limit."""
    settings = Settings(model, time_limit, seed, sat_command=sat_command, memory=Allowance(memory))
    deadline = settings.deadline()
    problem = read_in_time(instance, settings, deadline)
    counting = counting_of(undirected, up_to_symmetry)
    plan = plan_to_count(problem, settings, counting, lists=True)

    def produce() -> Iterator[Result]:
        with open_engine(plan, settings) as engine:
            yield from listed(problem, settings, counting, engine)

    return streamed(produce, deadline, settings.memory)
