"""Commands that list the methods and the examples."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import tourwright
from tourwright.solver.cli import options, terminal


def models(
    file: Annotated[str | None, Argument(metavar="[FILE]", help="An instance.")] = None,
    as_json: options.Json = False,
    from_scratch: options.FromScratch = False,
    count: Annotated[bool, Option("--count", help="Show the plan of a count.")] = False,
    plugins: options.Plugins = None,
) -> None:
    """List the methods. With a file: the plan, with the reason for each method in it."""
    from tourwright.solver.cli.models_text import models_text
    from tourwright.solver.plugins.loading import load_installed

    for fault in load_installed():
        terminal.warn(fault)
    reports = tourwright.list_models(file, from_scratch=from_scratch, count=count)
    if as_json:
        terminal.say_json([asdict(report) for report in reports])
    else:
        terminal.say(models_text(reports))


def examples(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="Print this example.")] = None,
) -> None:
    """List the shipped instances, which every command takes by name."""
    from tourwright.solver.formats.instances.examples import example
    from tourwright.solver.views.printing import table

    if name is None:
        shipped = tourwright.examples().items()
        terminal.say(table((name, _title(path)) for name, path in shipped))
    else:
        terminal.say(example(name).read_text(encoding="utf-8").rstrip())


def _title(example: Path) -> str:
    return example.read_text(encoding="utf-8").partition("\n")[0].removeprefix("# ")
