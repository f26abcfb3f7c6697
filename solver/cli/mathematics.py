"""Commands that recompute the mathematics."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

import tourwright
from tourwright.solver.cli import options, terminal
from tourwright.solver.cli.picture_options import Picture
from tourwright.solver.formats.files.run_files import claim_input


def claims(as_json: options.Json = False) -> None:
    """Recompute the published claims."""
    from tourwright.solver.views.printing import wrapped

    for claim in tourwright.claims():
        if as_json:
            terminal.say_json(asdict(claim))
        else:
            terminal.say(wrapped(f"{claim.verdict.upper()} ({claim.scope}). {claim.claim}."))
            terminal.say(wrapped(f"  Evidence: {claim.evidence}.") + "\n")


def theorem(
    blocks: Annotated[
        str | None, Option("--blocks", metavar="DIR", help="Use these regenerated blocks.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Check the theorems on open and closed odd king tours, and on even ones, for all boards."""
    failed = 0
    for step in tourwright.check_theorem(blocks):
        failed += not step.holds
        if as_json:
            terminal.say_json(asdict(step))
        else:
            terminal.say(f"{'ok' if step.holds else 'FAILS':5} {step.statement}")
    if not as_json:
        terminal.say(f"\n{failed} of the steps failed." if failed else "\nThe theorem holds.")
    raise Exit(terminal.REJECTED if failed else 0)


def blocks(
    regenerate: Annotated[
        str | None,
        Option("--regenerate", metavar="DIR", help="Find them again, and write them here."),
    ] = None,
    closed: Annotated[bool, Option("--closed", help="Those of closed tours.")] = False,
    even: Annotated[bool, Option("--even", help="Those of even tours.")] = False,
    seed: options.Seed = 0,
    picture: Annotated[
        str | None, Option("--picture", metavar="OUT.svg|png|pdf|tex", help="Also draw them.")
    ] = None,
    style: options.Style = None,
    bare: options.Bare = False,
    paper: options.Paper = None,
) -> None:
    """Print the blocks that large king tours are made of."""
    from tourwright.models.king import stored
    from tourwright.models.king.even.even_blocks import EVEN_BLOCKS_FILE, even_blocks
    from tourwright.solver.api.draw import written
    from tourwright.solver.formats.files.output import require_suffix, write_whole
    from tourwright.solver.views.pictures import writers
    from tourwright.solver.views.pictures.block_sheet import blocks_scene

    drawing = Picture(picture, style, bare, paper)
    if closed and even:
        raise tourwright.InputError("--closed and --even do not go together; keep one")
    require_suffix(picture, tuple(writers.WRITERS))
    name = stored.CLOSED_BLOCKS_FILE if closed else stored.BLOCKS_FILE
    if regenerate is None:
        claim_input(stored.FOLDER / (EVEN_BLOCKS_FILE if even else name))
    else:
        with terminal.progress_line() as progress:
            tourwright.regenerate_blocks(regenerate, seed=seed, progress=progress)
    folder = Path(regenerate or stored.FOLDER)
    found = even_blocks(folder) if even else stored.read(name, folder)
    terminal.say(stored.as_text(found).rstrip())
    if picture is not None:
        scene = blocks_scene(found, bare)
        write_whole(picture, written(scene, Path(picture).suffix.lower(), drawing.look))
        if style not in (None, "lines"):
            terminal.warn("--style changes nothing here: the blocks are always lines")
