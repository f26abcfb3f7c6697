"""A comparison as tables."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape
from statistics import mean, median

from tourwright.solver.formats.results.study_results import ComparedRun
from tourwright.solver.views.sheets import Sheet, as_html, as_text
from tourwright.solver.views.words import printable

_FIGURES = {
    "variables": "variables",
    "constraints": "constraints",
    "peak_megabytes": "MB",
    "conflicts": "conflicts",
}
SIZE_JOINT = " on "  # between an instance and its board, where several instances are resized
CSV_STATS = ("build_seconds", "solve_seconds", *_FIGURES, "decisions", "propagations", "solver")


def by_model(runs: list[ComparedRun]) -> dict[str, list[ComparedRun]]:
    grouped = defaultdict(list)
    for run in runs:
        grouped[run.result.model].append(run)
    return grouped


def by_instance(runs: list[ComparedRun]) -> dict[str, list[ComparedRun]]:
    grouped = defaultdict(list)
    for run in runs:
        grouped[run.instance].append(run)
    return grouped


def _median(runs: list[ComparedRun], key: str, form: str) -> str:
    values = [run.result.stats[key] for run in runs if key in run.result.stats]
    return format(median(values), form) if values else "-"


def mostly_finished(runs: list[ComparedRun]) -> bool:
    return 2 * sum(run.result.is_settled for run in runs) > len(runs)


def _median_seconds(runs: list[ComparedRun]) -> str:
    seconds = median(run.result.seconds for run in runs)
    return f"{'' if mostly_finished(runs) else '>'}{seconds:.2f}"


def times_sheet(every_run: list[ComparedRun]) -> Sheet:
    """A row for each instance, and a column for each model."""
    models = list(by_model(every_run))
    rows = [["instance", "verdict", *models]]
    for instance, own in by_instance(every_run).items():
        verdicts = sorted({run.result.status for run in own if run.result.is_settled})
        runs = by_model(own)
        times = (_median_seconds(runs[model]) if model in runs else "" for model in models)
        rows.append([instance, "/".join(verdicts) or "unknown", *times])
    key = "a time after > is a lower bound, since half of the runs or more did not finish"
    has_bounds = any(cell.startswith(">") for row in rows for cell in row[2:])
    return Sheet("Median seconds for each model", rows, key if has_bounds else "", words=(0, 1))


def comparison_text(every_run: list[ComparedRun], disagreements: list[str], by_size: bool) -> str:
    warnings = (f"DISAGREEMENT {printable(line)}" for line in disagreements)
    return "\n\n".join([*map(as_text, _sheets(every_run, by_size)), *warnings])


def comparison_html(every_run: list[ComparedRun], disagreements: list[str], by_size: bool) -> str:
    warnings = (f"<p><b>Disagreement:</b> {escape(printable(line))}</p>" for line in disagreements)
    return "".join([*map(as_html, _sheets(every_run, by_size)), *warnings])


def _sheets(every_run: list[ComparedRun], by_size: bool) -> Iterator[Sheet]:
    for instance, own in by_instance(every_run).items():
        rows = [["model", "verdict", "median s", "range", "build", "solve", *_FIGURES.values()]]
        for model, runs in by_model(own).items():
            seconds = [run.result.seconds for run in runs]
            rows.append(
                [
                    model,
                    "/".join(sorted({run.result.status for run in runs})),
                    _median_seconds(runs),
                    f"{min(seconds):.2f}-{max(seconds):.2f}",
                    *(_median(runs, f"{phase}_seconds", ".2f") for phase in ("build", "solve")),
                    *(_median(runs, key, ",.0f") for key in _FIGURES),
                ]
            )
        deaths = dict.fromkeys(
            printable(f"{run.result.model} did not finish: {run.result.reason}")
            for run in own
            if run.result.died
        )
        yield Sheet(instance, rows, "\n".join(deaths), words=(0, 1))
    if by_size:
        yield times_sheet(every_run)
    of_model = by_model(every_run)
    par2 = {model: mean(run.charged_seconds for run in runs) for model, runs in of_model.items()}
    summary = [("model", "finished", "PAR-2 s")]
    for model, runs in sorted(of_model.items(), key=lambda pair: (par2[pair[0]], pair[0])):
        finished = sum(run.result.is_settled for run in runs)
        summary.append((model, f"{finished}/{len(runs)}", f"{par2[model]:.2f}"))
    key = "PAR-2 is the mean time, with a time-out charged twice the limit."
    if len({frozenset(run.instance for run in runs) for runs in of_model.values()}) > 1:
        key += "\nThe models ran on different instances, so these means do not rank them."
    yield Sheet("", summary, key, words=(0,))


def comparison_rows(runs: list[ComparedRun]) -> Iterator[list[object]]:
    yield ["instance", "model", "seed", "status", "par2_seconds", *CSV_STATS]
    for run in runs:
        head = [run.instance, run.result.model, run.seed, run.result.status]
        yield [
            *head,
            round(run.charged_seconds, 4),
            *(run.result.stats.get(key, "") for key in CSV_STATS),
        ]
