"""`count`: how many tours or paths there are, exactly, or a lower bound if cut short."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

from tourwright.models.core.facts import Count, Facts
from tourwright.models.core.model import Answer
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.limits import require_count
from tourwright.models.problem.problems import Path, Problem, Tour
from tourwright.solver.api.keeping import recalled_or
from tourwright.solver.api.reading import Unread, read_in_time
from tourwright.solver.backends.engine import LocalEngine
from tourwright.solver.cases.spread import HERE, Spread
from tourwright.solver.core.census import Census, census_of, kind_of, tally
from tourwright.solver.core.path_census import PathCensus, path_census_of
from tourwright.solver.core.result import Result, checked
from tourwright.solver.core.settings import Settings
from tourwright.solver.core.supervisor import Watcher, supervise
from tourwright.solver.formats.family import Counting
from tourwright.solver.formats.instance import Instance, load
from tourwright.solver.formats.run_files import claim_command, claim_store, one_run
from tourwright.solver.formats.text import FilePath
from tourwright.solver.plugins.stand_ins import answering_for
from tourwright.solver.processes.children import streamed
from tourwright.solver.processes.jobs import Send
from tourwright.solver.processes.memory import Allowance
from tourwright.solver.processes.programs import Command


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
    """Count tours or paths into `facts`, stopping at `limit`. The route is the first found.

    It uses at most `memory` gigabytes, or else half of the memory.
    """
    settings = Settings(
        model, time_limit, seed, workers, sat_command=sat_command, memory=Allowance(memory)
    )
    deadline = settings.deadline()
    require_count("the limit", 1 if limit is None else limit)
    with one_run():
        claim_store(store)
        claim_command(settings.sat_words)
        problem = read_in_time(instance, settings, deadline)
    if isinstance(problem, Unread):
        return replace(
            problem, findings=Facts(count=Count(0, False, kind_of(undirected, up_to_symmetry)))
        )
    return count_with(
        problem,
        settings,
        undirected=undirected,
        up_to_symmetry=up_to_symmetry,
        limit=limit,
        deadline=deadline,
        progress=progress,
        spread=Spread(store, scheduler),
    )


def require_countable(
    problem: Problem, undirected: bool, up_to_symmetry: bool, model: str | None
) -> None:
    """Raises InputError where `count_with` would refuse the question. It counts nothing."""
    _census(problem, undirected, up_to_symmetry, model)


def _census(
    problem: Problem, undirected: bool, up_to_symmetry: bool, model: str | None
) -> Census | PathCensus:
    if isinstance(problem, Path):
        return path_census_of(problem, undirected, up_to_symmetry, model)
    if not isinstance(problem, Tour):
        raise InputError("only tours and paths can be counted or listed")
    return census_of(problem, undirected, up_to_symmetry, model)


def count_with(
    problem: Problem,
    settings: Settings,
    *,
    undirected: bool,
    up_to_symmetry: bool,
    limit: int | None,
    deadline: float | None,
    progress: Watcher | None = None,
    spread: Spread = HERE,
) -> Result:
    """What `count` does once the instance is read, and the limit is validated."""
    settings = settings.for_problem(problem, counting=True)
    census = _census(problem, undirected, up_to_symmetry, settings.model)
    variant, kind = census.variant, kind_of(undirected, up_to_symmetry)
    none = Facts(count=Count(0, False, kind))
    nothing_yet = Result(problem, "unknown", variant.name, variant.model.backend, findings=none)

    def work(engine: LocalEngine, offer: Send) -> Result:
        if isinstance(census, PathCensus):
            return census.tally(limit, engine, offer)
        with spread.crew(settings, engine, limit) as crew:
            return tally(census, limit, engine, offer, crew)

    supervised = partial(supervise, work, variant, nothing_yet, settings, deadline, progress)
    return recalled_or(supervised, spread.store, problem, settings, Counting(kind, limit))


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
    deadline, problem = settings.deadline(), load(instance)
    settings = settings.for_problem(problem, counting=True)
    asked = _census(problem, undirected, up_to_symmetry, settings.model)
    if isinstance(asked, PathCensus):
        return streamed(lambda: asked.listed(LocalEngine(seed)), deadline, settings.memory)
    asked.require_listing()

    def produce() -> Iterator[Result]:
        engine = LocalEngine(seed, sat_command=settings.sat_words)
        with closing(engine), answering_for(asked.variant.model):
            if isinstance(census := asked.with_one_cost(engine), str):
                return
            for squares in census.listed(engine):
                found = Answer("feasible", squares, facts=Facts(bound=census.bound))
                yield checked(
                    census.tour, found, asked.variant.name, backend="sat", stats=engine.stats
                )

    return streamed(produce, deadline, settings.memory)
