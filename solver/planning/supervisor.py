"""Keep a solve to its time limit, and keep the best that it has found."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from tourwright.models.core.facts import Count, Facts
from tourwright.models.problem.errors import SolverStopped
from tourwright.solver.backends.local_engine import LocalEngine, load_backend
from tourwright.solver.backends.statistics import Progress
from tourwright.solver.parallel.children import can_fork, messages
from tourwright.solver.parallel.jobs import Ended, Send
from tourwright.solver.planning.plan import Plan
from tourwright.solver.plugins.proxies import blaming_its_plugin
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings

Watcher: TypeAlias = Callable[[str], None]  # told what is being done, several times a second
Work: TypeAlias = Callable[[LocalEngine, Send], Result]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a solve. `result` is the best answer so far."""

    def __init__(self, result: Result) -> None:
        super().__init__(result.reason)
        self.result = result


class _Final(NamedTuple):
    result: Result


def _job(work: Work, plan: Plan, settings: Settings) -> Callable[[Send], None]:
    def load_libraries() -> None:
        """Those of the methods that are sure to run."""
        for step in plan.steps:
            if step.start <= 1 and not step.needs_a_route:
                load_backend(step.variant.method.backend)
                if preload := step.variant.method.preload:
                    preload(plan.problem)

    if can_fork():  # then the next solve has them too
        load_libraries()

    def job(send: Send) -> None:
        load_libraries()
        with open_engine(plan, settings) as engine:
            engine.on_progress = send
            result = work(engine, send)
        send(_Final(settings.origin.stamped(result)))

    return job


@contextmanager
def open_engine(plan: Plan, settings: Settings) -> Iterator[LocalEngine]:
    """Its checkpoints are removed if the block ends well, since the answer is then known."""
    with (
        closing(LocalEngine(settings.seed, settings.workers, settings.sat_words)) as engine,
        blaming_its_plugin(plan.main.variant.method),
    ):
        engine.memory, engine.scheduler = settings.memory, settings.scheduler
        if settings.store is None:
            yield engine
            return
        from tourwright.solver.storage.checkpoints import Checkpoints

        checkpoints = Checkpoints(settings.store, plan.counting.limit if plan.counting else None)
        engine.checkpoint = checkpoints.open
        yield engine
        checkpoints.remove()


def supervise(
    work: Work,
    plan: Plan,
    settings: Settings,
    deadline: float | None,
    watcher: Watcher | None = None,
) -> Result:
    """Run the work in a child process. It follows the plan, and sends each best result so far."""
    none = Facts(count=Count(0, False, plan.counting.kind) if plan.counting else None)
    backend = plan.main.variant.method.backend
    best = Result(plan.problem, "unknown", plan.name, backend, typed_facts=none)
    job, cause = _job(work, plan, settings), None
    progress = Progress("building the model", {"build_seconds": 0.0, "solve_seconds": 0.0})
    heard = time.monotonic()

    def cut_short(why: str) -> Result:
        methods = [method.as_json() for method in progress.methods]
        stats = {**progress.stats, "seed": settings.seed, "methods": methods}
        phase = "solve_seconds" if "solver" in stats or not best.backend else "build_seconds"
        stats[phase] = round(stats[phase] + time.monotonic() - heard, 4)
        if best.status in ("infeasible", "optimal"):
            why = "; ".join(filter(None, (best.reason, why)))
        elif best.typed_facts.missing_at_least:
            why += f"; no tour misses fewer than {best.typed_facts.missing_at_least}"
        return settings.origin.stamped(replace(best, reason=why, stats=stats))

    try:
        with closing(messages(job, deadline, settings.memory)) as stream:
            for message in stream:
                if isinstance(message, _Final):
                    return message.result
                if isinstance(message, Progress):
                    progress, heard = message, time.monotonic()
                elif isinstance(message, Result):
                    best = message
                elif isinstance(message, Ended):
                    cause = message.died
                if watcher:
                    watcher(progress.activity)
    except SolverStopped as stop:
        return cut_short(str(stop))
    except KeyboardInterrupt:
        raise Interrupted(cut_short("interrupted")) from None
    if deadline is not None and time.monotonic() >= deadline:
        return replace(cut_short(settings.time_ran_out), timed_out=True)
    return replace(cut_short(cause or "the solver stopped"), died=True)
