"""Commands that hand a model to an outside solver, and take its answer back."""

from dataclasses import replace
from typing import Annotated

from typer import Argument, Exit, Option

import tourwright
from tourwright.models.problem.errors import OutputError
from tourwright.solver.cli import options, terminal
from tourwright.solver.cli.instance_options import InstanceOptions
from tourwright.solver.cli.outputs import Outputs
from tourwright.solver.cli.picture_options import NO_PICTURE, Picture
from tourwright.solver.formats.files.run_files import STANDARD_OUTPUT
from tourwright.solver.parallel.console import is_closed_pipe


def export(
    stated: InstanceOptions,
    *,
    output: Annotated[
        str, Option("-o", "--output", metavar="OUT", help="A file, or - for output.")
    ],
    model: options.ModelName = None,
    plugins: options.Plugins = None,
    seed: Annotated[
        int,
        Option("--seed", metavar="N", help="Any but 0 shuffles the clauses, and so the search."),
    ] = 0,
) -> None:
    """Write the DIMACS formula or the CP-SAT model."""
    target = STANDARD_OUTPUT if output == "-" else output
    try:
        tourwright.export(stated.instance(), target, model=model, seed=seed)
    except OutputError as error:
        cause = error.__cause__
        if target == STANDARD_OUTPUT and isinstance(cause, OSError) and is_closed_pipe(cause):
            raise Exit(terminal.PIPE_CLOSED) from None
        raise


def decode(
    stated: InstanceOptions,
    assignment: Annotated[
        str | None, Argument(metavar="ASSIGNMENT", help="What the SAT solver printed.")
    ] = None,
    model: options.ModelName = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
    picture: Picture = NO_PICTURE,
) -> None:
    """Turn an outside SAT solver's assignment into a checked route."""
    if assignment is None:  # one argument alone is taken for FILE
        stated, assignment = replace(stated, file=None), stated.file
    if assignment is None or stated == InstanceOptions():
        raise tourwright.InputError("write 'decode FILE ASSIGNMENT', or options in place of FILE")
    outputs, problem = Outputs(as_json, picture), tourwright.load(stated.instance())
    outputs.require_possible(problem)
    outputs.show(tourwright.decode(problem, assignment, model=model))
