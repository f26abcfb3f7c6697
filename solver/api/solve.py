"""`solve`: from an instance to a checked result, within a time limit."""

from collections.abc import Callable
from functools import partial

from tourwright.models.problem.errors import LimitError
from tourwright.models.problem.problems import Problem
from tourwright.solver.api.reading import Unread, read_in_time
from tourwright.solver.api.stored_results import recalled_or
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.formats.files.run_files import one_run
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.instance import Instance
from tourwright.solver.parallel.jobs import Send
from tourwright.solver.parallel.programs import Command
from tourwright.solver.planning.assignment import proof_in_cases
from tourwright.solver.planning.plan import Plan
from tourwright.solver.planning.planner import plan_to_solve
from tourwright.solver.planning.running import solved
from tourwright.solver.planning.supervisor import Watcher, Work, supervise
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings


def solve(
    instance: Instance,
    *,
    model: str | None = None,
    time_limit: float | None = None,
    seed: int = 0,
    workers: int = 1,
    from_scratch: bool = False,
    proof: FilePath | None = None,
    sat_command: Command | None = None,
    store: FilePath | None = None,
    scheduler: str | None = None,
    progress: Watcher | None = None,
) -> Result:
    """Answer one instance: a path, the name of a shipped example, a mapping or a problem."""
    settings = Settings(
        model, time_limit, seed, workers, from_scratch, sat_command, None, store, scheduler
    )
    return solve_with(instance, settings, proof, progress)


def solve_with(
    instance: Instance,
    settings: Settings,
    proof: FilePath | None,
    progress: Watcher | None,
    on_reading: Callable[[Problem], None] = lambda problem: None,
    planning: Callable[[Problem, Settings], Plan] = plan_to_solve,
) -> Result:
    deadline = settings.deadline()
    with one_run():
        try:
            problem = read_in_time(instance, settings, deadline)
        except TimeoutError as error:
            return Unread.of(settings, error)
        on_reading(problem)
        plan = planning(problem, settings)
        if proof is not None:
            from tourwright.solver.formats.files.output import prepare_folder
            from tourwright.solver.proofs import certificate, proof_folders

            settings.require_proving()
            certificate.require_provable(problem, plan.named)
            proof_folders.require_free(proof, problem)
            prepare_folder(proof)

    def work() -> Result:
        result = run(plan, settings, deadline, progress, proof is not None)
        return result if proof is None else proof_folders.saved(result, proof)

    def needs_no_proof(known: Result) -> bool:
        return proof is None or known.status == "feasible"

    return recalled_or(work, problem, settings, will_do=needs_no_proof)


def run(
    plan: Plan,
    settings: Settings,
    deadline: float | None,
    progress: Watcher | None = None,
    proving: bool = False,
) -> Result:
    return supervise(solving(plan, settings, proving), plan, settings, deadline, progress)


def solving(plan: Plan, settings: Settings, proving: bool) -> Work:
    if not proving:
        return partial(solved, plan, settings)
    from tourwright.solver.proofs.certificate import certified

    def work(engine: LocalEngine, show: Send) -> Result:
        result = solved(plan, settings, engine, show)
        if not result.lacks_proof:
            return result
        show(result)
        return certified(result, plan.named, engine, proof_in_cases(settings, engine))

    return work


def attempt(problem: Problem, settings: Settings, proving: bool = False) -> Result:
    """One of a study's many solves, whose passing a limit should not end the others."""
    plan = plan_to_solve(problem, settings)
    try:
        return run(plan, settings, settings.deadline(), proving=proving)
    except LimitError as error:
        stats = {"build_seconds": 0.0, "solve_seconds": 0.0}
        return Result(problem, "unknown", plan.name, reason=str(error), stats=stats)
