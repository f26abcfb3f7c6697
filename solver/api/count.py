"""`count`: how many tours there are, exactly, or a lower bound if cut short."""

from collections.abc import Iterator
from dataclasses import replace

from tourwright.models.core.facts import Count, Facts
from tourwright.models.core.model import Answer
from tourwright.models.problem.limits import require_count
from tourwright.models.problem.problems import Problem
from tourwright.solver.api.reading import Unread, read_in_time
from tourwright.solver.backends.engine import LocalEngine
from tourwright.solver.core.census import census_of, kind_of, tally
from tourwright.solver.core.result import Result, checked
from tourwright.solver.core.settings import Settings
from tourwright.solver.core.supervisor import Watcher, supervise
from tourwright.solver.formats.instance import Instance, load
from tourwright.solver.processes.children import streamed


def count(
    instance: Instance,
    *,
    undirected: bool = False,
    up_to_symmetry: bool = False,
    limit: int | None = None,
    model: str | None = None,
    time_limit: float | None = None,
    seed: int = 0,
    progress: Watcher | None = None,
) -> Result:
    """Count tours into `facts`, stopping at `limit`. The result's route is the first found."""
    settings = Settings(model, time_limit, seed)
    deadline = settings.deadline()
    require_count("the limit", 1 if limit is None else limit)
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
    )


def require_countable(
    problem: Problem, undirected: bool, up_to_symmetry: bool, model: str | None
) -> None:
    """Raises InputError where `count_with` would refuse the question. It counts nothing."""
    census_of(problem, undirected, up_to_symmetry, model)


def count_with(
    problem: Problem,
    settings: Settings,
    *,
    undirected: bool,
    up_to_symmetry: bool,
    limit: int | None,
    deadline: float | None,
    progress: Watcher | None = None,
) -> Result:
    """What `count` does once the instance is read."""
    require_count("the limit", 1 if limit is None else limit)
    census = census_of(problem, undirected, up_to_symmetry, settings.model)
    none, variant = Facts(count=Count(0, False, census.kind)), census.variant
    nothing_yet = Result(census.tour, "unknown", variant.name, variant.model.backend, findings=none)
    return supervise(
        lambda engine, offer: tally(census, limit, engine, offer),
        variant,
        nothing_yet,
        settings,
        deadline,
        progress,
    )


def tours(
    instance: Instance,
    *,
    undirected: bool = False,
    up_to_symmetry: bool = False,
    model: str | None = None,
    time_limit: float | None = None,
    seed: int = 0,
) -> Iterator[Result]:
    """The tours that `count` counts, lazily. Raises TimeoutError at the time limit."""
    deadline = Settings(model, time_limit, seed).deadline()
    asked = census_of(load(instance), undirected, up_to_symmetry, model)

    asked.require_listing()

    def produce() -> Iterator[Result]:
        engine = LocalEngine(seed)
        if not isinstance(census := asked.with_one_length(engine), str):
            for squares in census.listed(engine):
                found = Answer("feasible", squares)
                yield checked(
                    census.tour, found, asked.variant.name, backend="sat", stats=engine.stats
                )

    return streamed(produce, deadline)
