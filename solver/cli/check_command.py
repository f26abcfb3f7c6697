"""The `check` command."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Exit, Option

import tourwright
from tourwright.solver.cli import options, terminal
from tourwright.solver.cli.picture_options import NO_PICTURE, Picture


def check(
    file: options.File,
    answer: Annotated[
        str | None,
        Argument(metavar="[ANSWER]", help="A JSON result, a numbered grid or a list of squares."),
    ] = None,
    proof: Annotated[
        str | None, Option("--proof", metavar="DIR", help="Replay this proof.")
    ] = None,
    lean: Annotated[
        bool, Option("--lean", help="Have Lean's verified checker confirm the proof's formula too.")
    ] = False,
    partial: Annotated[
        bool, Option("--partial", help="Whether a partly filled grid can still be completed.")
    ] = False,
    time_limit: options.TimeLimit = None,
    as_json: options.Json = False,
    picture: Picture = NO_PICTURE,
) -> None:
    """Judge anyone's route or partly filled grid, or replay a proof."""
    if lean and proof is None:
        raise tourwright.InputError("--lean confirms a proof, so it needs --proof DIR")
    if partial:
        if answer is None or proof is not None or picture.path is not None:
            raise tourwright.InputError("write 'check FILE PARTIAL --partial', with no other file")
        with _unknown_at_the_limit(as_json), terminal.progress_line() as progress:
            verdict = tourwright.check(
                file, answer, partial=True, time_limit=time_limit, progress=progress
            )
    elif time_limit is not None and proof is None:
        raise tourwright.InputError("--time-limit is for --partial or --proof, which can take long")
    elif answer is not None and proof is None:
        from tourwright.solver.api.check import submission_of

        problem = tourwright.load(file)
        picture.require_possible(problem)
        claim = submission_of(problem, answer)  # read once: it may be standard input
        verdict = tourwright.check(problem, claim)
        if verdict and picture.path is not None:
            picture.draw(tourwright.read_result(problem, claim))
    elif proof is not None and answer is None and picture.path is None:
        with _unknown_at_the_limit(as_json):
            verdict = tourwright.check_proof(file, proof, lean=lean, time_limit=time_limit)
    else:
        raise tourwright.InputError("give either an ANSWER to judge or draw, or --proof DIR")
    if as_json:
        terminal.say_json(asdict(verdict))
    else:
        rule = f" [rule: {verdict.rule}]" if verdict.rule else ""
        terminal.say(f"{'valid' if verdict else 'rejected'}: {verdict.message}{rule}")
    raise Exit(0 if verdict else terminal.REJECTED)


@contextmanager
def _unknown_at_the_limit(as_json: bool) -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        if as_json:
            terminal.say_json({"valid": None, "message": str(error), "move": None, "rule": None})
        else:
            terminal.say(f"unknown: {error}")
        raise Exit(terminal.NO_ANSWER) from None
