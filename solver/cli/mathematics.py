"""Commands that recompute the mathematics."""

from dataclasses import asdict
from typing import Annotated

from typer import Exit, Option

import tourwright
from tourwright.solver.cli import options, terminal


def claims(as_json: options.Json = False) -> None:
    """Recompute the published claims."""
    from tourwright.solver.views.text import wrapped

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
    """Check the theorem that settles odd king tours on every board."""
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
    seed: options.Seed = 0,
) -> None:
    """Print the stored blocks that large odd king tours are built from."""
    from tourwright.models.tours.blocks import stored

    if regenerate is None:
        terminal.say(stored.as_text(stored.read(stored.BLOCKS_FILE)).rstrip())
        return
    with terminal.progress_line() as progress:
        tourwright.regenerate_blocks(regenerate, seed=seed, progress=progress)
