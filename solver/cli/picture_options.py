"""The options that ask for a picture."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import tourwright
from tourwright.solver.cli import options, terminal

if TYPE_CHECKING:
    from tourwright.models.problem.problems import Problem
    from tourwright.solver.views.pictures.look import Look


@dataclass(frozen=True)
class Picture:
    path: Annotated[
        str | None, Option("--picture", metavar=options.PICTURES, help="Also draw the route.")
    ] = None
    style: options.Style = None
    bare: options.Bare = False
    paper: options.Paper = None

    def __post_init__(self) -> None:
        if self.path is None and (self.style or self.bare or self.paper):
            raise tourwright.InputError("--style, --bare and --paper are for --picture; add it")

    @property
    def look(self) -> "Look":
        from tourwright.solver.views.pictures.look import Look

        return Look(self.style, self.bare, self.paper)

    def require_possible(self, problem: "Problem | None" = None, count: int = 1) -> None:
        """Called before the work, so that a bad option does not cost it."""
        if self.path is not None:
            from tourwright.solver.api.draw import require_picture
            from tourwright.solver.views.pictures.composing import require_drawable

            if problem is not None:
                require_drawable(problem)
            require_picture(self.path, count)

    def draw(self, subject: Any) -> None:
        if self.path is not None:
            tourwright.draw(subject, self.path, style=self.style, bare=self.bare, paper=self.paper)
            if self.style and not _has_styles(subject):
                terminal.warn("--style changes nothing here: no route is drawn square by square")


@dataclass(frozen=True)
class Plot(Picture):
    path: Annotated[
        str | None, Option("--picture", metavar="OUT.svg|png|pdf", help="Also draw the results.")
    ] = None


def _has_styles(subject: object) -> bool:
    from tourwright.solver.views.pictures.composing import has_styles

    shown = subject if isinstance(subject, list | tuple) else [subject]
    return any(isinstance(one, tourwright.Result) and has_styles(one) for one in shown)


NO_PICTURE, NO_PLOT = Picture(), Plot()
