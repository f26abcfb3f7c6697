"""Keep a solve to its time limit, and keep the best that it has found."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TypeAlias

from tourwright.models.core.graph import load_scipy
from tourwright.models.core.model import Model, Variant
from tourwright.models.problem.errors import SolverStopped
from tourwright.models.problem.problems import Problem
from tourwright.models.shortcuts import studies_the_graph
from tourwright.solver.backends.accounts import Progress
from tourwright.solver.backends.engine import LocalEngine, load_backend
from tourwright.solver.core.answering import is_glanced_at
from tourwright.solver.core.result import Result
from tourwright.solver.core.settings import Settings
from tourwright.solver.plugins.stand_ins import answering_for
from tourwright.solver.processes.children import can_fork, messages
from tourwright.solver.processes.jobs import Ended, Job, Send

Watcher: TypeAlias = Callable[[str], None]  # told what is being done, several times a second
Work: TypeAlias = Callable[[LocalEngine, Send], Result]

_SEEDS_APART = 1_000_003


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a solve. `result` is the best answer so far."""

    def __init__(self, result: Result) -> None:
        super().__init__(result.reason)
        self.result = result


@dataclass(frozen=True)
class _Final:
    result: Result


def _job(
    work: Work, settings: Settings, seed: int, workers: int, problem: Problem, model: Model
) -> Job:
    def load_libraries() -> None:
        load_backend(model.backend)
        if model.preload:
            model.preload()
        if studies_the_graph(problem) and not is_glanced_at(problem):
            load_scipy()

    if can_fork():  # then the next solve has them too
        load_libraries()

    def job(send: Send) -> None:
        load_libraries()
        with (
            closing(LocalEngine(seed, workers, settings.sat_words)) as engine,
            answering_for(model),
        ):
            engine.on_progress, engine.memory = send, settings.memory
            result = work(engine, send)
        send(_Final(settings.origin.stamped(result)))

    return job


def supervise(
    work: Work,
    variant: Variant,
    nothing_yet: Result,
    settings: Settings,
    deadline: float | None,
    watcher: Watcher | None = None,
    rivals: int = 1,
) -> Result:
    """Run the work in a child process, or in several with different seeds until one is done."""
    seeds = [settings.seed + _SEEDS_APART * rival for rival in range(rivals)]
    workers = settings.workers // rivals
    jobs = [
        _job(work, settings, seed, workers, nothing_yet.problem, variant.model) for seed in seeds
    ]
    best, cause = nothing_yet, None
    progress = Progress(
        "building the model", best.backend, {"build_seconds": 0.0, "solve_seconds": 0.0}
    )
    heard = time.monotonic()

    def cut_short(why: str) -> Result:
        stats = {**progress.stats, "seed": settings.seed}
        phase = "solve_seconds" if "solver" in stats or not best.backend else "build_seconds"
        stats[phase] = round(stats[phase] + time.monotonic() - heard, 4)
        if best.status in ("infeasible", "optimal"):
            why = "; ".join(filter(None, (best.reason, why)))
        elif best.findings.missing_at_least:
            why += f"; no tour misses fewer than {best.findings.missing_at_least}"
        return settings.origin.stamped(replace(best, reason=why, stats=stats))

    try:
        with closing(messages(jobs, deadline, settings.memory)) as stream:
            for message in stream:
                if isinstance(message, _Final):
                    return message.result
                if isinstance(message, Progress):
                    progress, heard = message, time.monotonic()
                elif isinstance(message, Result) and message.cost <= best.cost:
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
