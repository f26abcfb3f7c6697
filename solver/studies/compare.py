"""`compare`: instances x models x seeds, each run in a process of its own."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from tourwright.models import registry
from tourwright.models.core.encoding import OUTSIDE
from tourwright.models.core.method import Variant
from tourwright.models.core.model import has_a_sat_formula
from tourwright.models.problem.errors import ForeignFault, InputError, WrongAnswer
from tourwright.models.problem.limits import require_count
from tourwright.models.problem.problems import Problem
from tourwright.solver.api.solve import attempt
from tourwright.solver.formats.files.run_files import RunFiles, claim_command, claim_store, one_run
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.family import Sizes, family_of
from tourwright.solver.formats.instances.folders import instances_in
from tourwright.solver.formats.instances.instance import Instance, is_instance, load
from tourwright.solver.formats.instances.template import Template
from tourwright.solver.formats.results.csv_files import require_csv_name, write_csv
from tourwright.solver.formats.results.record import Record
from tourwright.solver.formats.results.study_results import ComparedRun
from tourwright.solver.parallel.pools import open_pool
from tourwright.solver.parallel.programs import Command, Crash
from tourwright.solver.planning.planner import objection
from tourwright.solver.planning.supervisor import Watcher
from tourwright.solver.plugins.loading import load_if_unknown, load_installed
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings, is_outside
from tourwright.solver.studies.run_store import NamedInstance, RunStore, Trial
from tourwright.solver.views import plots, sheets
from tourwright.solver.views.comparison import (
    SIZE_JOINT,
    by_instance,
    comparison_html,
    comparison_rows,
    comparison_text,
    times_sheet,
)
from tourwright.solver.views.pictures.look import USUAL, Look
from tourwright.solver.views.words import title

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DEFAULT_TIME_LIMIT = 60.0


@dataclass(frozen=True)
class Comparison:
    runs: list[ComparedRun]
    files: RunFiles | None = field(default=None, repr=False, compare=False)
    is_of_sizes: bool = False  # whether its instances were resized

    @property
    def disagreements(self) -> list[str]:
        lines = []
        for instance, runs in by_instance(self.runs).items():
            for a, b in product([run.result for run in runs], repeat=2):
                if _contradicts(a, b):
                    lines.append(f"{instance}: {_claim(a)}, but {_claim(b)}")
                    break
        return lines

    def __str__(self) -> str:
        return comparison_text(self.runs, self.disagreements, self.is_of_sizes)

    def _repr_html_(self) -> str:
        return comparison_html(self.runs, self.disagreements, self.is_of_sizes)

    def cactus(self) -> "Figure":
        """Each model's finished runs, from the quickest to the slowest."""
        return plots.cactus(self.runs)

    def scatter(self, first: str, second: str) -> "Figure":
        """One model's time against another's, for each instance and seed."""
        return plots.scatter(self.runs, first, second)

    def growth(self) -> "Figure":
        """Each model's median time against the size of the board."""
        return plots.growth(self.runs)

    def plot(self, path: FilePath, look: Look = USUAL) -> None:
        with one_run(self.files):
            plots.save(self.growth if self.is_of_sizes else self.cactus, path, look)

    def write_table(self, path: FilePath) -> None:
        """Each model's median time on each instance, as Markdown, LaTeX or CSV."""
        with one_run(self.files):
            sheets.write(times_sheet(self.runs), path)

    def write_csv(self, path: FilePath) -> None:
        with one_run(self.files):
            require_csv_name(path)
        write_csv(path, comparison_rows(self.runs))


def _claim(result: Record) -> str:
    moves = "" if result.move_array is None else f" ({len(result.move_array)} moves)"
    return f"{result.model} says {result.status}{moves}"


def _contradicts(a: Record, b: Record) -> bool:
    if a.status == "infeasible":
        return b.status in ("feasible", "optimal")
    if a.typed_facts.table and b.typed_facts.table:
        return a.typed_facts.table.pairs != b.typed_facts.table.pairs
    return a.status == "optimal" and b.cost < a.cost


def compare(
    instances: Instance | Iterable[Instance],
    models: str | Sequence[str] | None = None,
    *,
    rows: Iterable[int] | None = None,
    columns: Iterable[int] | None = None,
    square: Iterable[int] | None = None,
    seeds: int = 1,
    seed: int = 0,
    time_limit: float = DEFAULT_TIME_LIMIT,
    workers: int = 1,
    from_scratch: bool = False,
    sat_command: Command | None = None,
    store: FilePath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Watcher | None = None,
    on_run: Callable[[ComparedRun], None] | None = None,
) -> Comparison:
    """Run each model that applies, or each one named, with `seeds` seeds from `seed` on.

    A folder stands for the instances in it. Runs that `store` holds are not made again. Runs go
    one at a time unless `jobs` says otherwise, since neighbours disturb timings. With `rows`,
    `columns` or `square`, each instance is run on each of those boards, as in `search`.
    """
    require_count("the number of seeds", seeds, most=10_000)
    common = Settings(None, time_limit, seed, workers, from_scratch, sat_command)
    names = models.split(",") if isinstance(models, str) else models
    variants = _named(names, common) if names else _every_variant(common)
    ranges = (rows, columns, square)  # each may be wanted for several instances
    sizes = Sizes(*(list(one) if isinstance(one, Iterator) else one for one in ranges))
    listed = list(_each(instances))  # a caller's generator is no part of this run
    with one_run() as files:
        claim_store(store)
        claim_command(common.sat_words)
        entries = _resized(listed, sizes) if sizes.given else _entries(listed)
    if names:
        for variant in variants:
            _require_a_use(variant, entries, from_scratch)
    waiting = deque(trial for entry in entries for trial in _trials(entry, variants, common, seeds))
    runs: list[ComparedRun] = []
    total = len(waiting)
    registry.import_every_method()

    def report(trial: Trial, result: Result) -> None:
        result = replace(result, problem=trial.entry.problem)  # or each run would hold a copy
        runs.append(ComparedRun(trial.entry.label, trial.settings.seed, time_limit, result))
        if on_run:
            on_run(runs[-1])

    with (
        open_pool(jobs, scheduler, local_jobs=1) as pool,
        nullcontext() if store is None else closing(RunStore(store)) as stored,
    ):
        while waiting or pool.running:
            while waiting and pool.has_room():
                trial = waiting.popleft()
                if stored and (result := stored.recall_run(trial)):
                    report(trial, result)
                else:
                    pool.submit(trial, partial(_run, trial))
            for trial, result in pool.finished() if pool.running else ():
                result = result or _lost(trial, "the worker died")
                if stored and not result.died:  # a death may be no fault of the model's
                    stored.add_run(trial, result)
                report(trial, result)
            if progress:
                now = ", ".join(f"{one.model} on {one.entry.label}" for one in pool.running)
                progress(f"{len(runs)} of {total} runs; {now}")
    return Comparison(runs, files, bool(sizes.given))


def _run(trial: Trial) -> Result:
    try:
        return attempt(trial.entry.problem, trial.settings)
    except Crash as crash:  # on one hard instance, it should not end all the other runs
        return _lost(trial, str(crash))
    except (ForeignFault, WrongAnswer) as fault:
        raise type(fault)(f"{fault}; the instance was {trial.entry.label}") from None


def _lost(trial: Trial, reason: str) -> Result:
    return Result(trial.entry.problem, "unknown", trial.model, reason=reason, died=True)


def _named(names: Sequence[str], common: Settings) -> list[Variant]:
    for name in names:
        load_if_unknown(name)
    variants = {variant.name: variant for variant in map(registry.variant, names)}
    if common.sat_words and not any(map(is_outside, variants.values())):
        advice = f"name a variant that does, as in --models order,order:{OUTSIDE}"
        raise InputError(f"none of the models uses --sat-command; {advice}")
    return list(variants.values())


def _every_variant(common: Settings) -> list[Variant]:
    load_installed()
    names = list(methods := registry.by_name())
    if common.sat_words:
        names += [f"{name}:{OUTSIDE}" for name in names if has_a_sat_formula(methods[name])]
    return list(map(registry.variant, names))


def _path_of(instance: Instance) -> str | None:
    return os.fspath(instance) if isinstance(instance, str | os.PathLike) else None


def _entries(instances: list[Instance]) -> list[NamedInstance]:
    problems: dict[str, Problem] = {}
    for instance in instances:
        problem = load(instance)
        label = _path_of(instance) or title(problem)
        if problems.setdefault(label, problem) != problem:
            problems[f"{label} ({len(problems) + 1})"] = problem
    return [NamedInstance(label, problem) for label, problem in problems.items()]


def _resized(instances: list[Instance], sizes: Sizes) -> list[NamedInstance]:
    """A board on which an instance means nothing is left out."""
    entries = []
    for number, instance in enumerate(instances, 1):
        family = family_of(Template.read(instance), sizes, None)
        own = _path_of(instance) or f"instance {number}"
        prefix = own + SIZE_JOINT if len(instances) > 1 else ""
        for place, problem in family.problems.items():
            entries.append(NamedInstance(prefix + family.name(place), problem))
    return entries


def _each(instances: Instance | Iterable[Instance]) -> Iterator[Instance]:
    if is_instance(instances):
        instances = [instances]
    for instance in instances:
        if (path := _path_of(instance)) and os.path.isdir(path):
            yield from instances_in(path)
        else:
            yield instance


def _require_a_use(variant: Variant, entries: list[NamedInstance], from_scratch: bool) -> None:
    if entries and all(objection(variant.method, entry.problem, from_scratch) for entry in entries):
        why_not = objection(variant.method, entries[0].problem, from_scratch)
        raise InputError(f"model {variant.name} covers none of the instances: {why_not}")


def _trials(
    entry: NamedInstance, variants: list[Variant], common: Settings, seeds: int
) -> Iterator[Trial]:
    covering = [
        one for one in variants if not objection(one.method, entry.problem, common.from_scratch)
    ]
    if not covering:
        raise InputError(
            f"{entry.label}: none of the models covers it; see 'tourwright models FILE'"
        )
    for seed in range(common.seed, common.seed + seeds):
        for variant in covering:
            name, command = variant.name, common.sat_command if is_outside(variant) else None
            yield Trial(entry, name, replace(common, model=name, seed=seed, sat_command=command))
