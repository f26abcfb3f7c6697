"""The arguments and options that several commands take."""

import re
from typing import Annotated, Literal

from typer import Argument, Option

import tourwright
from tourwright.models.problem import limits
from tourwright.solver.cli import terminal


def _load_plugins(files: list[str] | None) -> list[str]:
    for file in files or ():
        if not tourwright.load_plugin(file):
            terminal.warn(f"{file}: the plugin registers no model; call tourwright.register")
    return files or []  # Typer 0.19 fails on None


def sides(text: str | None, option: str) -> list[int] | None:
    if text is None:
        return None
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


FILE_HELP = "An instance file, a shipped example's name, or - for input."
File = Annotated[str, Argument(metavar="FILE", help=FILE_HELP)]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
ModelName = Annotated[
    str | None,
    Option("--model", metavar="NAME", help="Use this model, such as order or order:kissat."),
]
# A command need only take it: the files are run as the options are read.
Plugins = Annotated[
    list[str] | None,
    Option(
        "--plugin",
        metavar="FILE.py",
        callback=_load_plugins,
        help="Run a file that registers models; may be repeated.",
    ),
]
SatCommand = Annotated[
    str | None,
    Option("--sat-command", metavar="COMMAND", help="An outside DIMACS solver, as 'cadical -q'."),
]
TimeLimit = Annotated[
    float | None, Option("--time-limit", metavar="SECONDS", help="Wall clock, reading included.")
]
Memory = Annotated[
    float | None, Option("--memory", metavar="GB", help="For counting. Default: half of it.")
]
Seed = Annotated[
    int, Option("--seed", metavar="N", help="With one worker, a seed repeats exactly.")
]
Workers = Annotated[int, Option("--workers", metavar="N", help="Cores for one solve.")]
Jobs = Annotated[int | None, Option("--jobs", metavar="N", help="Solves at once.")]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
]
Store = Annotated[
    str | None,
    Option("--store", metavar="FILE", help="Keep finished work here, and go on from it."),
]
Csv = Annotated[str | None, Option("--csv", metavar="OUT", help="Also write a CSV file.")]
ProofOut = Annotated[
    str | None, Option("--proof", metavar="DIR", help="Write a proof of what is impossible.")
]
PICTURES = "OUT.svg|png|pdf|tex|html"
Style = Annotated[
    Literal["lines", "numbers", "both"] | None,
    Option("--style", case_sensitive=False, help="How a picture shows a route."),
]
Bare = Annotated[bool, Option("--bare", help="A picture with no title, legend or coordinates.")]
Paper = Annotated[
    Literal["a4", "letter"] | None,
    Option("--paper", case_sensitive=False, help="A picture on a whole page."),
]
Rows = Annotated[str | None, Option("--rows", metavar="A..B", help="As 7, 2..9 or 5,7.")]
Columns = Annotated[str | None, Option("--columns", "--cols", metavar="A..B")]
Square = Annotated[
    str | None, Option("--square", metavar="A..B", help="n x n, in the file's dimension.")
]
Table = Annotated[
    str | None, Option("--table", metavar="OUT.md|tex|csv", help="Also write the table.")
]
Steps = Annotated[bool, Option("--steps", help="Show dN, dF and T at each step of a parity tour.")]
FromScratch = Annotated[bool, Option("--from-scratch", help="Use no stored block.")]
Undirected = Annotated[bool, Option("--undirected", help="A tour and its reverse count once.")]
UpToSymmetry = Annotated[
    bool, Option("--up-to-symmetry", help="So do its images under the board's symmetries.")
]
