"""`compare`: instances x models x seeds, each run in a process of its own."""

import os
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from tourwright.models import registry
from tourwright.models.core.model import Variant
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.limits import require_count
from tourwright.models.problem.problems import Problem
from tourwright.solver.api.solve import attempt
from tourwright.solver.core.result import Result
from tourwright.solver.core.settings import Settings
from tourwright.solver.core.supervisor import Watcher
from tourwright.solver.formats.instance import Instance, load
from tourwright.solver.formats.record import Record, Run
from tourwright.solver.formats.text import FilePath
from tourwright.solver.processes.pools import open_pool
from tourwright.solver.views.comparison import comparison_html, comparison_text
from tourwright.solver.views.plots import cactus_plot
from tourwright.solver.views.words import title

DEFAULT_TIME_LIMIT = 60.0


@dataclass(frozen=True)
class Comparison:
    runs: list[Run]

    @property
    def disagreements(self) -> list[str]:
        by_instance = defaultdict(list)
        for one in self.runs:
            by_instance[one.instance].append(one.result)
        return [
            f"{instance}: {a.model} says {_claim(a)}, but {b.model} says {_claim(b)}"
            for instance, results in by_instance.items()
            for a, b in [(a, b) for a in results for b in results if _contradicts(a, b)][:1]
        ]

    def __str__(self) -> str:
        return comparison_text(self.runs, self.disagreements)

    def _repr_html_(self) -> str:
        return comparison_html(self.runs, self.disagreements)

    def plot(self, path: FilePath) -> None:
        cactus_plot(self.runs, path)


def _claim(result: Record) -> str:
    if result.move_array is None:
        return result.status
    return f"{result.status} ({len(result.move_array)} moves)"


def _contradicts(a: Record, b: Record) -> bool:
    if a.status == "infeasible":
        return b.status in ("feasible", "optimal")
    if a.findings.table and b.findings.table:
        return a.findings.table.pairs != b.findings.table.pairs
    return a.status == "optimal" and b.cost < a.cost


def compare(
    instances: Instance | Iterable[Instance],
    models: str | Sequence[str] | None = None,
    *,
    seeds: int = 1,
    seed: int = 0,
    time_limit: float = DEFAULT_TIME_LIMIT,
    workers: int = 1,
    from_scratch: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Watcher | None = None,
    on_run: Callable[[Run], None] | None = None,
) -> Comparison:
    """Run each model that applies, or each one named, with `seeds` seeds from `seed` on.

    Runs go one at a time unless `jobs` says otherwise, since neighbours disturb timings.
    """
    require_count("the number of seeds", seeds, most=10_000)
    Settings(None, time_limit, seed, workers)
    names = models.split(",") if isinstance(models, str) else models
    waiting = deque(
        (
            label,
            problem,
            variant,
            Settings(variant.name, time_limit, seed + n, workers, from_scratch),
        )
        for label, problem, variants in _pairings(_labelled(instances), names, from_scratch)
        for n in range(seeds)
        for variant in variants
    )
    runs: list[Run] = []
    total = len(waiting)
    with open_pool(jobs, scheduler, local_jobs=1) as pool:
        while waiting or pool.running:
            while waiting and pool.has_room():
                label, problem, variant, settings = case = waiting.popleft()
                pool.submit(case, partial(attempt, problem, variant, settings))
            for (label, problem, variant, settings), result in pool.finished():
                result = result or Result(
                    problem, "unknown", variant.name, reason="the worker died"
                )
                runs.append(Run(label, settings.seed, time_limit, result))
                if on_run:
                    on_run(runs[-1])
            if progress:
                now = ", ".join(f"{case[2].name} on {case[0]}" for case in pool.running)
                progress(f"{len(runs)} of {total} runs; {now}")
    return Comparison(runs)


def _labelled(instances: Instance | Iterable[Instance]) -> dict[str, Problem]:
    if isinstance(instances, str | os.PathLike | Mapping | Problem):
        instances = [instances]
    problems: dict[str, Problem] = {}
    for instance in instances:
        problem = load(instance)
        label = os.fspath(instance) if isinstance(instance, str | os.PathLike) else title(problem)
        if problems.setdefault(label, problem) != problem:
            problems[f"{label} ({len(problems) + 1})"] = problem
    return problems


def _pairings(
    problems: dict[str, Problem], names: Sequence[str] | None, from_scratch: bool
) -> Iterator[tuple[str, Problem, list[Variant]]]:
    variants = [registry.variant(name) for name in dict.fromkeys(names or registry.MODELS)]
    for variant in variants if names else ():
        objections = [variant.objection(problem, from_scratch) for problem in problems.values()]
        if objections and all(objections):
            raise InputError(f"model {variant.name} covers none of the instances: {objections[0]}")
    for label, problem in problems.items():
        applying = [variant for variant in variants if not variant.objection(problem, from_scratch)]
        if not applying:
            raise InputError(f"{label}: none of the models covers it; see 'tourwright models FILE'")
        yield label, problem, applying
