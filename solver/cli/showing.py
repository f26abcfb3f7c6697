"""Commands that show routes, and the outputs that every such command offers."""

import json
import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import tourwright
from tourwright.solver.cli import options, terminal

if TYPE_CHECKING:
    from tourwright.models.problem.problems import Problem


@dataclass(frozen=True)
class Outputs:
    as_json: bool
    picture: str | None = None
    steps: bool = False

    def require_possible(self, problem: "Problem") -> None:
        """Called before the solve, so that a bad option does not cost it."""
        if self.steps:
            from tourwright.solver.views.arrivals import require_figures

            require_figures(problem)
        if self.picture is not None:
            from tourwright.solver.api import draw
            from tourwright.solver.formats.files.output import require_suffix
            from tourwright.solver.views.pictures import composing

            composing.require_drawable(problem)
            require_suffix(self.picture, draw.SUFFIXES)

    def show(self, result: "tourwright.Result") -> None:
        """The picture is written even if the pipe is closed, and the text even if it cannot be."""
        try:
            self._print(result)
        finally:
            if self.picture is not None:
                tourwright.draw(result, self.picture)

    def _print(self, result: "tourwright.Result") -> None:
        from tourwright.solver.views.arrivals import arrivals, arrivals_text

        steps = self.steps and result.square_array is not None
        if self.as_json:
            facts = replace(result.typed_facts, arrivals=arrivals(result) if steps else None)
            terminal.say(replace(result, typed_facts=facts).json_pieces())
        else:
            terminal.say(f"{result}\n\n{arrivals_text(result)}" if steps else str(result))


def show(
    file: Annotated[
        str, Argument(metavar="FILE", help="An instance; with --store, also a board such as 7x9.")
    ],
    answer: options.AnswerFile = None,
    store: Annotated[
        str | None, Option("--store", metavar="FILE", help="A search's store.")
    ] = None,
    parity: options.ParityWord = "odd",
    as_json: options.Json = False,
    picture: options.Picture = None,
    steps: options.Steps = False,
) -> None:
    """Print or draw a saved route, from an answer file or a store; or else the unsolved board."""
    if store is None and answer is None:
        _show_unsolved(tourwright.load(file), Outputs(as_json, picture, steps))
        return
    sides = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", file)
    if store is not None and sides and answer is None:
        result = tourwright.recall(store, int(sides[1]), int(sides[2]), parity=parity)
    elif store is not None and answer is None:
        result = tourwright.recall(store, instance=file)
    elif store is None and answer is not None:
        result = tourwright.read_result(file, answer)
    else:
        raise tourwright.InputError("write 'show FILE ANSWER', or 'show FILE --store STORE'")
    outputs = Outputs(as_json, picture, steps)
    outputs.require_possible(result.problem)
    outputs.show(result)


def _show_unsolved(problem: "Problem", outputs: Outputs) -> None:
    from tourwright.solver.formats.instances.instance_text import keys_of
    from tourwright.solver.views.unsolved import unsolved_text

    if outputs.steps:
        raise tourwright.InputError("--steps needs a route; write 'show FILE ANSWER'")
    outputs.require_possible(problem)
    try:
        terminal.say(json.dumps(keys_of(problem)) if outputs.as_json else unsolved_text(problem))
    finally:
        if outputs.picture is not None:
            tourwright.draw(problem, outputs.picture)


def serve(
    port: Annotated[int, Option("--port", metavar="N", help="0 takes any free port.")] = 8000,
) -> None:
    """Serve the move finder and the tour page, to this machine only."""
    tourwright.serve(port, on_ready=lambda address: terminal.say(f"Open {address} (Ctrl-C stops)"))
