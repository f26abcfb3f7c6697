"""Commands about one instance."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import islice
from typing import Annotated, Any

from typer import Argument, Exit, Option

import tourwright
from tourwright.solver.cli import options, stating, terminal
from tourwright.solver.cli.picturing import Picture
from tourwright.solver.cli.showing import Outputs


def _watched(work: Callable[[Any], "tourwright.Result"]) -> tuple["tourwright.Result", int]:
    """The result, even after Ctrl-C, and its exit code."""
    try:
        with terminal.progress_line() as progress:
            result = work(progress)
    except tourwright.Interrupted as interruption:
        return interruption.result, terminal.INTERRUPTED
    return result, terminal.NO_ANSWER if result.status == "unknown" else 0


def _say_if_unused(scheduler: str | None, result: "tourwright.Result") -> None:
    was_used = result.stats.get("cases", 0) > 1 or "shuffles" in result.stats
    if scheduler and not (was_used or result.stats.get("recalled")):
        terminal.warn("the cluster was not used: the work was too easy, or cannot be split")


def solve(
    file: stating.File = None,
    board: stating.Board = None,
    piece: stating.Piece = None,
    closed: stating.Closed = None,
    parity: stating.Parity = None,
    missing: stating.Missing = None,
    start: stating.Start = None,
    end: stating.End = None,
    as_json: options.Json = False,
    model: options.ModelName = None,
    plugins: options.Plugins = None,
    sat_command: options.SatCommand = None,
    time_limit: options.TimeLimit = None,
    seed: options.Seed = 0,
    workers: options.Workers = 1,
    scheduler: options.Scheduler = None,
    store: options.Resume = None,
    from_scratch: options.FromScratch = False,
    proof: options.ProofOut = None,
    picture: options.Picture = None,
    style: options.Style = None,
    bare: options.Bare = False,
    paper: options.Paper = None,
    steps: options.Steps = False,
) -> None:
    """Find a checked route, or prove that there is none."""
    from tourwright.solver.api.reading import Unread
    from tourwright.solver.api.solve import solve_with
    from tourwright.solver.planning.planner import plan_to_begin
    from tourwright.solver.settings import Settings

    settings = Settings(
        model, time_limit, seed, workers, from_scratch, sat_command, None, store, scheduler
    )
    instance = stating.instance_of(file, board, piece, closed, parity, missing, start, end)
    outputs = Outputs(as_json, Picture(picture, style, bare, paper), steps)
    result, code = _watched(
        lambda watcher: solve_with(
            instance, settings, proof, watcher, outputs.require_possible, plan_to_begin
        )
    )
    (Outputs(as_json) if isinstance(result, Unread) else outputs).show(result)
    _say_if_unused(scheduler, result)
    if result.proof_failure:
        raise tourwright.OutputError(f"no proof was written: {result.proof_failure}")
    if proof and "proof" not in result.stats:
        why = (
            "the answer says what stopped it"
            if result.lacks_proof
            else "nothing was proved impossible"
        )
        terminal.warn(f"no proof was written: {why}")
        code = code or (terminal.NO_ANSWER if result.lacks_proof else 0)
    raise Exit(code)


def check(
    file: options.File,
    answer: options.AnswerFile = None,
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
    picture: options.Picture = None,
    style: options.Style = None,
    bare: options.Bare = False,
    paper: options.Paper = None,
) -> None:
    """Judge anyone's route or partly filled grid, or replay a proof."""
    drawing = Picture(picture, style, bare, paper)
    if lean and proof is None:
        raise tourwright.InputError("--lean confirms a proof, so it needs --proof DIR")
    if partial:
        if answer is None or proof is not None or picture is not None:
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
        drawing.require_possible(problem)
        claim = submission_of(problem, answer)  # read once: it may be standard input
        verdict = tourwright.check(problem, claim)
        if verdict and picture is not None:
            drawing.draw(tourwright.read_result(problem, claim))
    elif proof is not None and answer is None and picture is None:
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


def count(
    file: stating.File = None,
    board: stating.Board = None,
    piece: stating.Piece = None,
    closed: stating.Closed = None,
    parity: stating.Parity = None,
    missing: stating.Missing = None,
    start: stating.Start = None,
    end: stating.End = None,
    undirected: options.Undirected = False,
    up_to_symmetry: options.UpToSymmetry = False,
    limit: Annotated[
        int | None,
        Option("--limit", metavar="N", help="Stop at N; 2 tests a puzzle for one solution."),
    ] = None,
    listing: Annotated[bool, Option("--list", help="Print each route, a line each.")] = False,
    as_json: options.Json = False,
    model: options.ModelName = None,
    plugins: options.Plugins = None,
    sat_command: options.SatCommand = None,
    time_limit: options.TimeLimit = None,
    memory: options.Memory = None,
    seed: options.Seed = 0,
    workers: options.Workers = 1,
    scheduler: options.Scheduler = None,
    store: options.Resume = None,
    picture: options.Picture = None,
    style: options.Style = None,
    bare: options.Bare = False,
    paper: options.Paper = None,
) -> None:
    """Count the tours or the paths of an instance exactly."""
    instance = stating.instance_of(file, board, piece, closed, parity, missing, start, end)
    asked: dict[str, Any] = {"undirected": undirected, "up_to_symmetry": up_to_symmetry}
    asked |= {"model": model, "time_limit": time_limit, "seed": seed, "sat_command": sat_command}
    asked["memory"] = memory
    drawing = Picture(picture, style, bare, paper)
    if picture is not None and not listing:
        raise tourwright.InputError("--picture draws the routes that --list prints; add it")
    if listing:
        from tourwright.models.problem.limits import require_count

        if workers != 1 or scheduler or store:
            raise tourwright.InputError("--list takes no --workers, --scheduler or --store")
        require_count("the limit", 1 if limit is None else limit)
        drawing.require_possible(count=min(limit or 2, 2))
        _list(islice(tourwright.tours(instance, **asked), limit), as_json, drawing)
        return
    asked |= {"workers": workers, "scheduler": scheduler, "store": store}
    result, code = _watched(
        lambda progress: tourwright.count(instance, limit=limit, progress=progress, **asked)
    )
    Outputs(as_json).show(result)
    _say_if_unused(scheduler, result)
    raise Exit(code)


def _list(routes: Iterable["tourwright.Result"], as_json: bool, drawing: Picture) -> None:
    """A line for each. Those that fit are drawn on one sheet, even if the list is cut short."""
    from tourwright.solver.views.pictures.look import MOST_ON_A_SHEET
    from tourwright.solver.views.printing import move_list

    shown = []
    try:
        for number, route in enumerate(routes, 1):
            terminal.say(route.json_pieces() if as_json else move_list(route))
            if drawing.path and number <= MOST_ON_A_SHEET:
                shown.append(route)
            elif drawing.path and number == MOST_ON_A_SHEET + 1:
                terminal.warn(f"only the first {MOST_ON_A_SHEET} are drawn")
    finally:
        if shown:
            drawing.draw(shown)
    if drawing.path and not shown:
        terminal.warn("there is no route, so nothing is drawn")


def sample(
    file: options.File,
    n: Annotated[int, Option("-n", "--number", metavar="N", help="How many to draw.")] = 1,
    undirected: options.Undirected = False,
    up_to_symmetry: options.UpToSymmetry = False,
    as_json: options.Json = False,
    model: options.ModelName = None,
    plugins: options.Plugins = None,
    sat_command: options.SatCommand = None,
    time_limit: options.TimeLimit = None,
    memory: options.Memory = None,
    seed: options.Seed = 0,
    picture: options.Picture = None,
    style: options.Style = None,
    bare: options.Bare = False,
    paper: options.Paper = None,
) -> None:
    """Draw tours or paths at random, with exactly equal chances."""
    from tourwright.solver.api.count import counting_of
    from tourwright.solver.api.sample import sample_with
    from tourwright.solver.parallel.memory import Allowance
    from tourwright.solver.settings import Settings

    drawing = Picture(picture, style, bare, paper)
    drawing.require_possible(count=min(n, 2))
    settings = Settings(model, time_limit, seed, sat_command=sat_command, memory=Allowance(memory))
    with terminal.progress_line() as progress:
        drawn = sample_with(file, n, settings, counting_of(undirected, up_to_symmetry), progress)
    _list(drawn.routes, as_json, drawing)
    if not drawn.routes:
        Outputs(as_json).show(drawn)


def models(
    file: Annotated[str | None, Argument(metavar="[FILE]", help="An instance.")] = None,
    as_json: options.Json = False,
    from_scratch: options.FromScratch = False,
    count: Annotated[bool, Option("--count", help="Show the plan of a count.")] = False,
    plugins: options.Plugins = None,
) -> None:
    """List the methods. With a file: the plan, with the reason for each method in it."""
    from tourwright.solver.cli.listings import models_text
    from tourwright.solver.plugins.loading import load_installed

    for fault in load_installed():
        terminal.warn(fault)
    reports = tourwright.list_models(file, from_scratch=from_scratch, count=count)
    if as_json:
        terminal.say_json([asdict(report) for report in reports])
    else:
        terminal.say(models_text(reports))


def examples(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="Print this example.")] = None,
) -> None:
    """List the shipped instances, which every command takes by name."""
    from tourwright.solver.cli.listings import examples_text
    from tourwright.solver.formats.instances.examples import example

    if name is None:
        terminal.say(examples_text(tourwright.examples()))
    else:
        terminal.say(example(name).read_text(encoding="utf-8").rstrip())
