"""`search`: one question, asked of a family of boards or of each square of one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from itertools import chain, islice
from typing import Any, TypeAlias, cast, get_args

from tourwright.models import registry
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.parity import OddOrEven
from tourwright.solver.api.count import counting_of
from tourwright.solver.formats.files.output import prepare_folder
from tourwright.solver.formats.files.run_files import RunFiles, claim_command, claim_store, one_run
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.family import READ_AHEAD, Place, Sizes, WhichEnd, family_of
from tourwright.solver.formats.instances.instance import Instance
from tourwright.solver.formats.instances.missing import require_missing
from tourwright.solver.formats.instances.template import Template
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.formats.results.record import Record
from tourwright.solver.formats.results.study_results import LengthUnit, SearchResults
from tourwright.solver.parallel.memory import Allowance
from tourwright.solver.parallel.programs import Command
from tourwright.solver.planning.count_plans import plan_to_count
from tourwright.solver.planning.planner import plan_to_solve
from tourwright.solver.planning.supervisor import Watcher
from tourwright.solver.proofs import certificate, proof_folders
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings
from tourwright.solver.studies.pending import Pending, pending_in, proof_folder
from tourwright.solver.studies.recurrences import boards_of, recurrence_of
from tourwright.solver.studies.sweep import Sweep
from tourwright.solver.views import sheets
from tourwright.solver.views.heat_map import heat_map
from tourwright.solver.views.pictures.look import USUAL, Look
from tourwright.solver.views.recurrence import Recurrence
from tourwright.solver.views.sequences import write_b_file
from tourwright.solver.views.survey import survey_sheet

Missing: TypeAlias = int | str  # as in an instance: a number, "2..5", "any" or "fewest"


class _DefaultNumber(int):
    """An argument that was not given, and so must not replace a key of the instance."""


class _DefaultWord(str):
    """Likewise."""


_ONE_MISSING, _ODD = _DefaultNumber(1), cast(OddOrEven, _DefaultWord("odd"))


@dataclass(frozen=True)
class Survey(SearchResults):
    """What `search` returns."""

    files: RunFiles | None = field(default=None, repr=False, compare=False)
    seeks_a_recurrence: bool = False

    @property
    def results(self) -> dict[Any, Record]:
        """By a board's sides, by square, by vertex, or by a graph's number."""
        if self.family.varies == "graph":
            return {number: result for (number,), result in sorted(self.by_place.items())}
        if not self.family.each:
            return self.by_place
        written = self.family.sample.board.written
        return {written(place): result for place, result in self.by_place.items()}

    def __post_init__(self) -> None:
        if self.length not in (None, *get_args(LengthUnit)):
            raise InputError(f"a length is in squares or in moves; found {self.length!r}")
        tour = self.family.sample if self.length else None
        if tour and (self.counting or not (isinstance(tour, Tour) and tour.fewest)):
            raise InputError("--length is for a tour with 'missing: fewest', without --count")
        if self.seeks_a_recurrence:
            boards_of(self)

    @cached_property
    def _recurrence_or_reason(self) -> Recurrence | str | None:
        return recurrence_of(self) if self.seeks_a_recurrence else None

    @property
    def recurrence(self) -> Recurrence | None:
        """If it was asked for, and the counts are enough."""
        return found if isinstance(found := self._recurrence_or_reason, Recurrence) else None

    @property
    def why_no_recurrence(self) -> str | None:
        return found if isinstance(found := self._recurrence_or_reason, str) else None

    def __str__(self) -> str:
        if not self.by_place:
            return "No board was finished."
        return "\n\n".join([sheets.as_text(survey_sheet(self)), *self._paragraphs()])

    def _paragraphs(self) -> list[str]:
        if self.why_no_recurrence:
            return [f"No recurrence: {self.why_no_recurrence}"]
        return str(self.recurrence).split("\n\n") if self.recurrence else []

    def _repr_html_(self) -> str | None:
        after = "".join(f"<p>{escape(each)}</p>" for each in self._paragraphs())
        return sheets.as_html(survey_sheet(self)) + after if self.by_place else None

    def plot(self, path: FilePath, look: Look = USUAL) -> None:
        with one_run(self.files):
            heat_map(self, path, look)

    def write_table(self, path: FilePath) -> None:
        """As Markdown, LaTeX or CSV, by the name's suffix."""
        with one_run(self.files):
            sheets.write(survey_sheet(self), path, self.recurrence)

    def write_b_file(self, path: FilePath) -> None:
        with one_run(self.files):
            write_b_file(self, path)


def search(
    rows: Iterable[int] | None = None,
    columns: Iterable[int] | None = None,
    *,
    instance: Instance | None = None,
    square: Iterable[int] | None = None,
    cube: Iterable[int] | None = None,
    axes: Iterable[int] | None = None,
    each: WhichEnd | None = None,
    missing: Missing = _ONE_MISSING,
    parity: OddOrEven = _ODD,
    count: bool = False,
    undirected: bool = False,
    up_to_symmetry: bool = False,
    limit: int | None = None,
    recurrence: bool = False,
    length: LengthUnit | None = None,
    store: FilePath | None = None,
    proof: FilePath | None = None,
    model: str | None = None,
    time_limit: float | None = None,
    memory: float | None = None,
    seed: int = 0,
    workers: int = 1,
    from_scratch: bool = False,
    sat_command: Command | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Watcher | None = None,
    on_result: Callable[[Result], None] | None = None,
) -> Survey:
    """Answer every board, graph, start or end. `time_limit` is for one, over all its tries.

    Without an instance, it asks for the king's odd tours that miss one square.
    """

    def report(place: object, result: Result | None) -> None:
        if on_result and result:
            on_result(result)

    allowance = allowance_of(count, memory)
    settings = Settings(model, time_limit, seed, workers, from_scratch, sat_command, allowance)
    given = None if missing is _ONE_MISSING else missing, None if parity is _ODD else parity
    with one_run() as files:
        sizes = Sizes(rows, columns, square, cube, axes)
        family = family_of(template_of(instance, *given), sizes, each)
        counting = counting_if(count, undirected, up_to_symmetry, limit)
        survey = Survey(family, counting, length=length, files=files, seeks_a_recurrence=recurrence)
        sweep = prepared(survey, settings, store, proof)
    sweep.run(jobs, scheduler, progress, report)
    return survey


def template_of(
    instance: Instance | None, missing: Missing | None, parity: OddOrEven | None
) -> Template:
    """`missing` and `parity` take the place of the instance's own."""
    if missing is not None:
        require_missing(missing)
    if parity not in (None, *get_args(OddOrEven)):
        raise InputError(f"the parity is odd or even; found {parity!r}")
    if instance is None:
        instance = {"problem": "tour", "piece": "king", "parity": "odd", "missing": 1}
    given = {"missing": missing, "parity": parity}
    return Template.read(instance).with_keys({k: v for k, v in given.items() if v is not None})


def counting_if(
    count: bool, undirected: bool, up_to_symmetry: bool, limit: int | None
) -> Counting | None:
    counting = counting_of(undirected, up_to_symmetry, limit)
    if not count and (undirected or up_to_symmetry or limit):
        raise InputError("--undirected, --up-to-symmetry and --limit are for --count; add it")
    return counting if count else None


def allowance_of(count: bool, memory: float | None) -> Allowance | None:
    if not count and memory is not None:
        raise InputError("--memory is for --count; add it")
    return Allowance(memory) if count else None


def prepared(
    survey: Survey, settings: Settings, store: FilePath | None, proof: FilePath | None
) -> Sweep:
    """All that can be refused is refused here, before any work; in a stream, as it comes."""
    claim_store(store)
    claim_command(settings.sat_words)
    registry.import_every_method()
    family, instances = survey.family, pending_in(survey.family)
    later = family.later()

    def require_a_folder(pending: Pending) -> None:
        if proof is not None:
            certificate.require_provable(pending.problem, settings.variant)
            folder = proof_folder(proof, family, pending.place)
            proof_folders.require_free(folder, pending.problem)

    def member(place: Place) -> Pending | Place:
        if (problem := family.problems.get(place)) is None:
            return place
        require_a_folder(pending := Pending(0, problem.board.size, place, problem, {}))
        return pending

    def read_ahead() -> Iterator[Pending]:
        for each in map(member, islice(later or (), READ_AHEAD)):
            if isinstance(each, Pending):
                instances.append(each)
                yield each

    _require_answerable(chain(list(instances), read_ahead()), survey.counting, settings)
    if proof is not None:
        if survey.counting:
            raise InputError("no proof is written of a count; leave out --proof or --count")
        settings.require_proving()
        for pending in instances:
            require_a_folder(pending)
        prepare_folder(proof)
    coming = None if later is None else map(member, chain(list(family.meaningless), later))
    return Sweep(survey, sorted(instances), coming, settings, store, proof)


def _require_answerable(
    instances: Iterable[Pending], counting: Counting | None, settings: Settings
) -> None:
    """If every instance is refused, the fault lies in what was asked."""
    refusal = None
    for problem in (pending.problem for pending in instances):
        try:
            if counting is None:
                plan_to_solve(problem, settings)
            else:
                plan_to_count(problem, settings, counting, lists=False)
            return
        except InputError as error:
            refusal = error
    if refusal:
        raise refusal
