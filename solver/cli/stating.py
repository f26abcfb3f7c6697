"""An instance that options state, or in which they take the place of a file's own keys."""

from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

import tourwright

if TYPE_CHECKING:
    from tourwright.solver.formats.instances.instance import Instance

File = Annotated[
    str | None,
    Argument(metavar="[FILE]", help="An instance file, a shipped example's name, or - for input."),
]
Board = Annotated[
    str | None, Option("--board", metavar="8x8", help="With --piece, a tour needs no file.")
]
Piece = Annotated[str | None, Option("--piece", metavar="NAME", help="As knight, or king.")]
Closed = Annotated[
    bool | None, Option("--closed/--open", help="Whether it must end a move from its start.")
]
Parity = Annotated[
    Literal["odd", "even"] | None,
    Option("--parity", case_sensitive=False, help="Of each square's visited neighbours."),
]
Missing = Annotated[
    str | None, Option("--missing", metavar="N|A..B|any|fewest", help="Squares left out.")
]
Start = Annotated[str | None, Option("--start", metavar="SQUARE", help="As a1, or [0, 0].")]
End = Annotated[str | None, Option("--end", metavar="SQUARE")]


def instance_of(
    file: str | None,
    board: str | None,
    piece: str | None,
    closed: bool | None,
    parity: str | None,
    missing: str | None,
    start: str | None,
    end: str | None,
) -> "Instance":
    keys = {"board": board, "piece": piece, "closed": None if closed is None else str(closed)}
    keys |= {"parity": parity, "missing": missing, "start": start, "end": end}
    given = {key: text for key, text in keys.items() if text is not None}
    if file is not None and not given:
        return file
    if file is None and not (board and (piece or board.lstrip().startswith("{"))):
        raise tourwright.InputError("give a FILE, or else options as in --board 8x8 --piece knight")
    from tourwright.solver.api.reading import with_options

    return with_options(file, given)
