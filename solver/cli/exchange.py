"""Commands that hand a model to an outside solver, and take its answer back."""

from typing import Annotated

from typer import Argument, Option

import tourwright
from tourwright.solver.cli import options
from tourwright.solver.cli.showing import Outputs


def export(
    file: options.File,
    output: Annotated[
        str, Option("-o", "--output", metavar="OUT", help="A file, or - for output.")
    ],
    model: options.ModelName = None,
) -> None:
    """Write the DIMACS formula or the CP-SAT model."""
    from tourwright.solver.formats.output import STANDARD_OUTPUT

    tourwright.export(file, STANDARD_OUTPUT if output == "-" else output, model=model)


def decode(
    file: options.File,
    assignment: Annotated[str, Argument(metavar="ASSIGNMENT", help="What the SAT solver printed.")],
    model: options.ModelName = None,
    as_json: options.Json = False,
    picture: options.Picture = None,
) -> None:
    """Turn an outside SAT solver's assignment into a checked route."""
    Outputs(as_json, picture).show(tourwright.decode(file, assignment, model=model))
