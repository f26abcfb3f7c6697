"""Commands that show routes."""

import json
import re
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

import tourwright
from tourwright.solver.cli import options, terminal
from tourwright.solver.cli.outputs import Outputs
from tourwright.solver.cli.picture_options import NO_PICTURE, Picture

if TYPE_CHECKING:
    from tourwright.models.problem.problems import Problem


def show(
    file: Annotated[
        str, Argument(metavar="FILE", help="An instance; with --store, also a board such as 7x9.")
    ],
    answers: Annotated[
        list[str] | None,
        Argument(metavar="[ANSWER]...", help="Saved routes; several are drawn on one sheet."),
    ] = None,
    store: Annotated[
        str | None, Option("--store", metavar="FILE", help="A search's store.")
    ] = None,
    parity: Annotated[Literal["odd", "even"], Option("--parity", case_sensitive=False)] = "odd",
    as_json: options.Json = False,
    picture: Picture = NO_PICTURE,
    steps: options.Steps = False,
) -> None:
    """Print or draw a saved route, from an answer file or a store; or else the unsolved board."""
    outputs = Outputs(as_json, picture, steps)
    if store is not None and answers:
        raise tourwright.InputError("write 'show FILE ANSWER', or 'show FILE --store STORE'")
    if store is None and not answers:
        _show_unsolved(tourwright.load(file), outputs)
        return
    if store is None:
        problem = tourwright.load(file)
        results = [tourwright.read_result(problem, answer) for answer in answers or ()]
    elif sides := re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", file):
        results = [tourwright.recall(store, int(sides[1]), int(sides[2]), parity=parity)]
    else:
        results = [tourwright.recall(store, instance=file)]
    outputs.require_possible(results[0].problem, len(results))
    outputs.show(*results)


def _show_unsolved(problem: "Problem", outputs: Outputs) -> None:
    from tourwright.solver.formats.instances.instance_text import keys_of
    from tourwright.solver.views.unsolved import unsolved_text

    if outputs.steps:
        raise tourwright.InputError("--steps needs a route; write 'show FILE ANSWER'")
    outputs.require_possible(problem)
    try:
        terminal.say(json.dumps(keys_of(problem)) if outputs.as_json else unsolved_text(problem))
    finally:
        outputs.picture.draw(problem)


def serve(
    port: Annotated[int, Option("--port", metavar="N", help="0 takes any free port.")] = 8000,
) -> None:
    """Serve the move finder and the tour page, to this machine only."""
    tourwright.serve(port, on_ready=lambda address: terminal.say(f"Open {address} (Ctrl-C stops)"))
