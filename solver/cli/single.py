"""Commands about one instance."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument, Exit

import tourwright
from tourwright.solver.cli import options, terminal


def solve(
    file: options.File,
    as_json: options.Json = False,
    model: options.ModelName = None,
    time_limit: options.TimeLimit = None,
    seed: options.Seed = 0,
    workers: options.Workers = 1,
    from_scratch: options.FromScratch = False,
) -> None:
    """Answer one instance with a checked route, or prove that there is none."""
    try:
        with terminal.progress_line() as progress:
            result = tourwright.solve(
                file,
                model=model,
                time_limit=time_limit,
                seed=seed,
                workers=workers,
                from_scratch=from_scratch,
                progress=progress,
            )
        code = terminal.NO_ANSWER if result.status == "unknown" else 0
    except tourwright.Interrupted as interruption:
        result, code = interruption.result, terminal.INTERRUPTED
    terminal.show(result, as_json)
    raise Exit(code)


def check(
    file: options.File,
    answer: Annotated[
        str, Argument(metavar="ANSWER", help="A JSON result, a numbered grid or a list of squares.")
    ],
    as_json: options.Json = False,
) -> None:
    """Judge anyone's route, and name the first bad move."""
    verdict = tourwright.check(file, answer)
    if as_json:
        terminal.say_json(asdict(verdict))
    else:
        rule = f" [rule: {verdict.rule}]" if verdict.rule else ""
        terminal.say(f"{'valid' if verdict else 'rejected'}: {verdict.message}{rule}")
    raise Exit(0 if verdict else terminal.REJECTED)


def models(
    file: Annotated[str | None, Argument(metavar="[FILE]", help="An instance.")] = None,
    as_json: options.Json = False,
    from_scratch: options.FromScratch = False,
) -> None:
    """List the models; with a file, which apply, which is picked and why."""
    from tourwright.solver.views.listings import models_text

    reports = tourwright.list_models(file, from_scratch=from_scratch)
    if as_json:
        terminal.say_json([asdict(report) for report in reports])
    else:
        terminal.say(models_text(reports))


def examples(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="Print this example.")] = None,
) -> None:
    """List the shipped instances, which every command takes by name."""
    from tourwright.solver.files.examples import example
    from tourwright.solver.views.listings import examples_text

    if name is None:
        terminal.say(examples_text(tourwright.examples()))
    else:
        terminal.say(example(name).read_text(encoding="utf-8").rstrip())
