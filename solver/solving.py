"""`solve`: from an instance to a checked result, within a time limit."""

from tourwright.models.model import Variant
from tourwright.models.problem.kinds import Problem, Tour
from tourwright.solver.answering import answer
from tourwright.solver.dispatch import pick
from tourwright.solver.files.instance import Instance, load
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings
from tourwright.solver.supervisor import Watcher, supervise


def solve(
    instance: Instance,
    *,
    model: str | None = None,
    time_limit: float | None = None,
    seed: int = 0,
    workers: int = 1,
    from_scratch: bool = False,
    progress: Watcher | None = None,
) -> Result:
    """Answer one instance: a path, the name of a shipped example, a mapping or a problem."""
    settings = Settings(model, time_limit, seed, workers, from_scratch)
    deadline = settings.deadline()
    problem = load(instance)
    variant, _ = pick(problem, model, from_scratch)
    return run(problem, variant, settings, deadline, progress)


def run(
    problem: Problem,
    variant: Variant,
    settings: Settings,
    deadline: float | None,
    progress: Watcher | None = None,
) -> Result:
    races = (
        isinstance(problem, Tour) and variant.model.backend == "sat"
    )  # CP-SAT has its own threads
    return supervise(
        lambda engine, offer: answer(problem, variant, settings.model is None, engine, offer),
        Result(problem, "unknown", variant.name, variant.model.backend),
        settings,
        deadline,
        progress,
        rivals=settings.workers if races else 1,
    )
