"""How a command waits for a result, and shows it."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import tourwright
from tourwright.solver.cli import terminal
from tourwright.solver.cli.picture_options import NO_PICTURE, Picture

if TYPE_CHECKING:
    from tourwright.models.problem.problems import Problem


class Outputs(NamedTuple):
    as_json: bool
    picture: Picture = NO_PICTURE
    steps: bool = False

    def require_possible(self, problem: "Problem", count: int = 1) -> None:
        """Called before the solve, so that a bad option does not cost it."""
        if self.steps:
            from tourwright.solver.views.arrivals import require_figures

            require_figures(problem)
        self.picture.require_possible(problem, count)

    def show(self, *results: "tourwright.Result") -> None:
        """The picture is written even if the pipe is closed, and the text even if it cannot be."""
        try:
            for place, result in enumerate(results):
                if place and not self.as_json:
                    terminal.say("")
                self._print(result)
        finally:
            self.picture.draw(results)

    def _print(self, result: "tourwright.Result") -> None:
        if not self.steps or result.square_array is None:
            terminal.say(result.json_pieces() if self.as_json else str(result))
            return
        from tourwright.solver.views.arrivals import arrivals, arrivals_text

        if self.as_json:
            facts = replace(result.typed_facts, arrivals=arrivals(result))
            terminal.say(replace(result, typed_facts=facts).json_pieces())
        else:
            terminal.say(f"{result}\n\n{arrivals_text(result)}")


def with_progress(
    work: Callable[[Any], "tourwright.Result"],
) -> tuple["tourwright.Result", int]:
    """The result, even after Ctrl-C, and its exit code."""
    try:
        with terminal.progress_line() as progress:
            result = work(progress)
    except tourwright.Interrupted as interruption:
        return interruption.result, terminal.INTERRUPTED
    return result, terminal.NO_ANSWER if result.status == "unknown" else 0


def warn_of_an_unused_cluster(scheduler: str | None, result: "tourwright.Result") -> None:
    was_used = result.stats.get("cases", 0) > 1 or "shuffles" in result.stats
    if scheduler and not (was_used or result.stats.get("recalled")):
        terminal.warn("the cluster was not used: the work was too easy, or cannot be split")
