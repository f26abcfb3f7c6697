"""An instance that options state, or in which they take the place of a file's own keys."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

import tourwright
from tourwright.solver.cli.options import FILE_HELP

if TYPE_CHECKING:
    from tourwright.solver.formats.instances.instance import Instance


@dataclass(frozen=True)
class InstanceOptions:
    file: Annotated[str | None, Argument(metavar="[FILE]", help=FILE_HELP)] = None
    board: Annotated[
        str | None, Option("--board", metavar="8x8", help="With --piece, a tour needs no file.")
    ] = None
    piece: Annotated[str | None, Option("--piece", metavar="NAME", help="As knight, or king.")] = (
        None
    )
    closed: Annotated[
        bool | None, Option("--closed/--open", help="Whether it must end a move from its start.")
    ] = None
    parity: Annotated[
        Literal["odd", "even"] | None,
        Option("--parity", case_sensitive=False, help="Of each square's visited neighbours."),
    ] = None
    missing: Annotated[
        str | None, Option("--missing", metavar="N|A..B|any|fewest", help="Squares left out.")
    ] = None
    start: Annotated[str | None, Option("--start", metavar="SQUARE", help="As a1, or [0, 0].")] = (
        None
    )
    end: Annotated[str | None, Option("--end", metavar="SQUARE")] = None

    def instance(self) -> "Instance":
        keys = {key: str(value) for key, value in asdict(self).items() if value is not None}
        file = keys.pop("file", None)
        if file is not None and not keys:
            return file
        is_whole = self.board and (self.piece or self.board.lstrip().startswith("{"))
        if file is None and not is_whole:
            example = "--board 8x8 --piece knight"
            raise tourwright.InputError(f"give a FILE, or else options as in {example}")
        from tourwright.solver.api.reading import with_options

        return with_options(file, keys)
