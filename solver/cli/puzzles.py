"""Commands that set puzzles."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import tourwright
from tourwright.solver.cli import options, terminal
from tourwright.solver.cli.instance_options import InstanceOptions
from tourwright.solver.cli.picture_options import Picture


def generate(
    stated: InstanceOptions,
    difficulty: Annotated[
        str | None,
        Option(
            "--difficulty",
            metavar="easy|medium|hard|minimal",
            help="Or several, as easy,medium,hard. Without it, at most medium.",
        ),
    ] = None,
    givens: Annotated[
        str,
        Option(
            "--givens",
            metavar="clues|waypoints|walls|moves",
            help="What is added. A Zip has waypoints,walls; a Grand Tour has moves.",
        ),
    ] = "clues",
    ends: Annotated[bool, Option("--ends", help="Always give the first and last numbers.")] = False,
    pattern: Annotated[
        str | None,
        Option("--pattern", metavar="NAME", help="Of the clues: half-turn, mirror and others."),
    ] = None,
    links: Annotated[
        int,
        Option("--links", metavar="N", help="Give N required moves too, as in Rikudo."),
    ] = 0,
    seed: options.Seed = 0,
    output: Annotated[
        str | None, Option("-o", "--output", metavar="OUT.yaml", help="Also write the instance.")
    ] = None,
    picture: Annotated[
        str | None,
        Option("--picture", metavar=options.PICTURES, help="Also draw the unsolved sheet."),
    ] = None,
    style: options.Style = None,
    bare: options.Bare = False,
    paper: options.Paper = None,
    how_many: Annotated[
        int, Option("--count", metavar="N", help="So many of each level, in numbered files.")
    ] = 1,
    booklet_file: Annotated[
        str | None,
        Option("--booklet", metavar="OUT.pdf", help="Also print them, with answers at the back."),
    ] = None,
    as_json: options.Json = False,
    time_limit: options.TimeLimit = None,
) -> None:
    """Add givens until an instance has exactly one tour, and print the new instance."""
    from tourwright.solver.api import draw
    from tourwright.solver.api.booklet import require_booklet_name
    from tourwright.solver.api.generate import levels_of, puzzles
    from tourwright.solver.formats.files.output import require_writable, write_whole
    from tourwright.solver.formats.files.suffixes import INSTANCES, require_fitting_suffix
    from tourwright.solver.puzzles.givens import Design

    design, levels = Design.of(givens, ends, pattern, links), levels_of(difficulty, how_many)
    instance = stated.instance()
    how_many, may_share = len(levels), booklet_file is None and len(set(levels)) == 1
    look = Picture(picture or booklet_file, style, bare, paper).look
    if output and Path(output).suffix.lower() in draw.SUFFIXES:
        raise tourwright.InputError("-o writes the instance as text; for a sheet, use --picture")
    if output:
        require_fitting_suffix(output, "an instance", INSTANCES)
    for number in range(1, how_many + 1):
        require_writable(_numbered(output, number, how_many), "puzzle")
        draw.require_picture(_numbered(picture, number, how_many))
    require_booklet_name(booklet_file)
    if style and booklet_file is None:
        terminal.warn("--style changes nothing here: it is for a booklet's answers")
    made: list[tourwright.Puzzle] = []

    def deliver(puzzle: tourwright.Puzzle) -> None:
        """The files are written even if the pipe is closed."""
        made.append(puzzle)
        text = puzzle.to_json() if as_json else str(puzzle)
        try:
            terminal.say(text if as_json or len(made) == 1 else f"---\n{text}")
        finally:
            if path := _numbered(output, len(made), how_many):
                is_json = Path(path).suffix.lower() == ".json"
                write_whole(path, f"{puzzle.to_json() if is_json else text}\n")
            if path := _numbered(picture, len(made), how_many):
                tourwright.draw(puzzle, path, **asdict(look))
        if puzzle.reason:
            terminal.warn(puzzle.reason)

    code = 0
    try:
        with terminal.progress_line() as progress:
            for puzzle in puzzles(instance, levels, design, seed, time_limit, progress, may_share):
                deliver(puzzle)
                if puzzle.solution.timed_out or puzzle.solution.died:
                    code = terminal.NO_ANSWER
        if len(made) < how_many:
            differ = "differ" if may_share else "have solutions that differ"
            terminal.warn(f"only {len(made):,} of the {how_many:,} {differ}; no other was found")
    except tourwright.Interrupted as interruption:
        code = terminal.INTERRUPTED
        if interruption.result.square_array is not None:
            deliver(tourwright.Puzzle(interruption.result))
    finally:
        if booklet_file is not None and made:
            tourwright.booklet(made, booklet_file, **asdict(look))
    raise Exit(code)


def _numbered(path: str | None, number: int, how_many: int) -> str | None:
    """
    >>> _numbered("sheet.svg", 3, 12), _numbered("sheet.svg", 1, 1)
    ('sheet-03.svg', 'sheet.svg')
    """
    if path is None or how_many == 1:
        return path
    stem, suffix = os.path.splitext(path)
    return f"{stem}-{number:0{len(str(how_many))}}{suffix}"


def hint(
    file: options.File,
    partial: Annotated[
        str | None, Argument(metavar="[PARTIAL]", help="The numbers or lines so far.")
    ] = None,
    as_json: options.Json = False,
    time_limit: options.TimeLimit = None,
) -> None:
    """Give the next square or line that a person can deduce, and why."""
    from tourwright.solver.views.printing import wrapped

    with terminal.progress_line() as progress:
        found = tourwright.hint(file, partial, time_limit=time_limit, progress=progress)
    if as_json:
        terminal.say_json(asdict(found))
    else:
        terminal.say(wrapped(found.message))
    raise Exit({"wrong": terminal.REJECTED, "unknown": terminal.NO_ANSWER}.get(found.status, 0))


def booklet(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Instances with exactly one tour each.")
    ],
    output: Annotated[str, Option("-o", "--output", metavar="OUT.pdf", help="The booklet.")],
    style: options.Style = None,
    bare: options.Bare = False,
    paper: options.Paper = None,
    time_limit: options.TimeLimit = None,
) -> None:
    """Print puzzles as one PDF, with the answers at the back."""
    warnings = tourwright.booklet(
        files, output, time_limit=time_limit, style=style, bare=bare, paper=paper
    )
    for warning in warnings:
        terminal.warn(warning)
