"""`solve`: from an instance to a checked result, within a time limit."""

from collections.abc import Callable

from tourwright.models.core.model import Variant
from tourwright.models.problem.errors import LimitError
from tourwright.models.problem.problems import Problem, Tour
from tourwright.solver.api.keeping import recalled_or
from tourwright.solver.api.reading import Unread, read_in_time
from tourwright.solver.backends.engine import LocalEngine
from tourwright.solver.cases.spread import HERE, Spread
from tourwright.solver.core.answering import answer
from tourwright.solver.core.dispatch import pick
from tourwright.solver.core.result import Result
from tourwright.solver.core.settings import Settings
from tourwright.solver.core.supervisor import Watcher, supervise
from tourwright.solver.formats.instance import Instance
from tourwright.solver.formats.output import prepare_folder
from tourwright.solver.formats.run_files import claim_command, claim_store, one_run
from tourwright.solver.formats.text import FilePath
from tourwright.solver.processes.jobs import Send
from tourwright.solver.processes.programs import Command
from tourwright.solver.proofs import certificate, proof_folders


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
    settings = Settings(model, time_limit, seed, workers, from_scratch, sat_command)
    return solve_with(instance, settings, Spread(store, scheduler), proof, progress)


def solve_with(
    instance: Instance,
    settings: Settings,
    spread: Spread,
    proof: FilePath | None,
    progress: Watcher | None,
    on_reading: Callable[[Problem], None] = lambda problem: None,
) -> Result:
    deadline = settings.deadline()
    with one_run():
        claim_store(spread.store)
        claim_command(settings.sat_words)
        problem = read_in_time(instance, settings, deadline)
        if isinstance(problem, Unread):
            return problem
        on_reading(problem)
        settings = settings.for_problem(problem)
        variant, _ = pick(problem, settings.model, settings.from_scratch)
        if proof is not None:
            settings.require_proving()
            certificate.require_provable(problem, variant if settings.model else None)
            proof_folders.require_free(proof, problem)
            prepare_folder(proof)

    def work() -> Result:
        result = run(problem, variant, settings, deadline, progress, proof is not None, spread)
        return result if proof is None else proof_folders.saved(result, proof)

    def needs_no_proof(known: Result) -> bool:
        return proof is None or known.status == "feasible"

    return recalled_or(work, spread.store, problem, settings, will_do=needs_no_proof)


def run(
    problem: Problem,
    variant: Variant,
    settings: Settings,
    deadline: float | None,
    progress: Watcher | None = None,
    proving: bool = False,
    spread: Spread = HERE,
) -> Result:
    named = None if settings.model is None else variant
    splits = spread.splits(problem, variant, settings)

    def work(engine: LocalEngine, offer: Send) -> Result:
        with spread.crew(settings, engine) as crew:
            asked = crew.answering(variant) if crew and splits else variant
            result = answer(problem, asked, named is None, engine, offer)
            if proving and result.lacks_proof:
                offer(result)
                return certificate.certified(
                    result, named, engine, crew.refutation if crew else None
                )
            return result

    # CP-SAT and the compiled search use their workers as threads.
    races = isinstance(problem, Tour) and variant.model.backend == "sat" and not splits
    nothing_yet = Result(problem, "unknown", variant.name, variant.model.backend)
    return supervise(
        work, variant, nothing_yet, settings, deadline, progress, settings.workers if races else 1
    )


def attempt(
    problem: Problem, variant: Variant, settings: Settings, proving: bool = False
) -> Result:
    """One of a study's many solves, whose passing a limit should not end the others."""
    try:
        return run(problem, variant, settings, settings.deadline(), proving=proving)
    except LimitError as error:
        stats = {"build_seconds": 0.0, "solve_seconds": 0.0}
        return Result(problem, "unknown", variant.name, reason=str(error), stats=stats)
