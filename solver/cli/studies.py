"""Commands made of many solves."""

import os
import re
from collections.abc import Iterable
from typing import Annotated, Any

from typer import Argument, Exit, Option

import tourwright
from tourwright.models.problem import limits
from tourwright.solver.cli import options, terminal

Plot = Annotated[
    str | None, Option("--picture", metavar="OUT.svg|png|pdf", help="Also draw the results.")
]


def compare(
    files: Annotated[list[str], Argument(metavar="FILE...", help="Instances.")],
    models: Annotated[
        str | None, Option("--models", "--model", metavar="A,B", help="Default: all that apply.")
    ] = None,
    seeds: Annotated[int, Option("--seeds", metavar="N", help="Runs of each model.")] = 1,
    seed: Annotated[int, Option("--seed", metavar="N", help="The first seed.")] = 0,
    time_limit: Annotated[float, Option("--time-limit", metavar="SECONDS", help="For a run.")] = 60,
    workers: options.Workers = 1,
    from_scratch: options.FromScratch = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    csv: options.Csv = None,
    picture: Plot = None,
) -> None:
    """Run encodings side by side. Exits with 1 if two disagree."""
    from tourwright.solver.formats.output import require_suffix, require_writable
    from tourwright.solver.formats.record import Run
    from tourwright.solver.formats.tables import write_csv
    from tourwright.solver.studies.compare import Comparison
    from tourwright.solver.views import plots
    from tourwright.solver.views.comparison import comparison_rows

    require_writable(csv)
    require_suffix(picture, plots.SUFFIXES)
    comparison, code = Comparison([]), 0

    def keep(run: Run) -> None:
        comparison.runs.append(run)
        if as_json:
            terminal.say(run.result.json_pieces(instance=run.instance, seed=run.seed))

    try:
        with terminal.progress_line() as progress:
            tourwright.compare(
                files,
                models,
                seeds=seeds,
                seed=seed,
                time_limit=time_limit,
                workers=workers,
                from_scratch=from_scratch,
                jobs=jobs,
                scheduler=scheduler,
                progress=progress,
                on_run=keep,
            )
    except KeyboardInterrupt:
        code = terminal.INTERRUPTED
    if not as_json:
        terminal.say(str(comparison))
    if csv:
        write_csv(csv, comparison_rows(comparison.runs))
    if picture:
        tourwright.draw(comparison, picture)
    for line in comparison.disagreements if as_json else ():
        terminal.warn(f"disagreement: {line}")
    raise Exit(code or (terminal.REJECTED if comparison.disagreements else 0))


def _sides(text: str, option: str) -> Iterable[int]:
    spans = []
    for part in text.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(?:\.\.\.?|[-–:])\s*([0-9]{1,9}))?\s*", part)
        if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]):
            raise tourwright.InputError(
                f"{option} {text!r}: write sides from 1 up, as 7, 2..9 or 5,7"
            )
        spans.append(range(int(match[1]), int(match[2] or match[1]) + 1))
    limits.SEARCHED_BOARDS.enforce(sum(map(len, spans)))
    return [side for span in spans for side in span]


def search(
    rows: Annotated[str, Option("--rows", metavar="A..B", help="As 7, 2..9 or 5,7.")],
    columns: Annotated[str, Option("--columns", "--cols", metavar="A..B")],
    missing: Annotated[
        str, Option("--missing", metavar="N|fewest", help="Squares left out.")
    ] = "1",
    parity: options.ParityWord = "odd",
    store: Annotated[
        str | None, Option("--store", metavar="FILE", help="Keep results here, and resume from it.")
    ] = None,
    proof: options.ProofOut = None,
    model: options.ModelName = None,
    time_limit: Annotated[
        float | None, Option("--time-limit", metavar="SECONDS", help="For a board.")
    ] = None,
    seed: options.Seed = 0,
    workers: options.Workers = 1,
    from_scratch: options.FromScratch = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    csv: options.Csv = None,
    picture: Plot = None,
) -> None:
    """Sweep boards for odd or even king tours."""
    from tourwright.solver.formats.output import require_suffix, require_writable
    from tourwright.solver.formats.tables import write_csv
    from tourwright.solver.studies.search import Survey
    from tourwright.solver.views import plots
    from tourwright.solver.views.survey import survey_rows

    require_writable(csv)
    require_suffix(picture, plots.SUFFIXES)
    if store and os.path.realpath(store) in map(os.path.realpath, filter(None, (csv, picture))):
        raise tourwright.InputError(f"{store}: the store would be overwritten; name another output")
    count: Any = int(missing) if re.fullmatch(r"[0-9]{1,15}", missing) else missing.lower()
    survey = Survey()

    def keep(result: "tourwright.Result") -> None:
        survey.results[result.problem.board.sides] = result
        if as_json:
            terminal.say(result.json_pieces(board=result.problem.board.sides))

    try:
        with terminal.progress_line() as progress:
            survey = tourwright.search(
                _sides(rows, "--rows"),
                _sides(columns, "--columns"),
                missing=count,
                parity=parity,
                store=store,
                proof=proof,
                model=model,
                time_limit=time_limit,
                seed=seed,
                workers=workers,
                from_scratch=from_scratch,
                jobs=jobs,
                scheduler=scheduler,
                progress=progress,
                on_result=keep,
            )
        unproved = [r for r in survey.results.values() if proof and r.lacks_proof]
        code = (
            0
            if all(r.is_settled for r in survey.results.values()) and not unproved
            else terminal.NO_ANSWER
        )
        for result in unproved:
            why = result.proof_failure or result.reason
            terminal.warn(f"{result.problem.board}: no proof was written: {why}")
        if any(result.proof_failure for result in unproved):
            code = terminal.BAD_INPUT
    except KeyboardInterrupt:
        code = terminal.INTERRUPTED
    for m, n in sorted(survey.damaged):
        terminal.warn(f"{m}x{n}: a stored result fails the checker, and was passed over")
    if not as_json:
        terminal.say(str(survey))
    if csv:
        write_csv(csv, survey_rows(survey.results))
    if picture:
        tourwright.draw(survey, picture)
    raise Exit(code)
