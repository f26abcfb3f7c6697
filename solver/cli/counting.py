"""Commands that count routes, list them, or draw some at random."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, Any

from typer import Exit, Option

import tourwright
from tourwright.solver.cli import options, terminal
from tourwright.solver.cli.instance_options import InstanceOptions
from tourwright.solver.cli.outputs import Outputs, warn_of_an_unused_cluster, with_progress
from tourwright.solver.cli.picture_options import NO_PICTURE, Picture


def count(
    stated: InstanceOptions,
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
    store: options.Store = None,
    picture: Picture = NO_PICTURE,
) -> None:
    """Count the tours or the paths of an instance exactly."""
    instance = stated.instance()
    asked: dict[str, Any] = {"undirected": undirected, "up_to_symmetry": up_to_symmetry}
    asked |= {"model": model, "sat_command": sat_command, "seed": seed}
    asked |= {"time_limit": time_limit, "memory": memory}
    if picture.path is not None and not listing:
        raise tourwright.InputError("--picture draws the routes that --list prints; add it")
    if listing:
        from tourwright.models.problem.limits import require_count

        if workers != 1 or scheduler or store:
            raise tourwright.InputError("--list takes no --workers, --scheduler or --store")
        if limit is not None:
            require_count("the limit", limit)
        picture.require_possible(count=min(limit or 2, 2))
        _list(islice(tourwright.tours(instance, **asked), limit), as_json, picture)
        return
    asked |= {"workers": workers, "scheduler": scheduler, "store": store}
    result, code = with_progress(
        lambda progress: tourwright.count(instance, limit=limit, progress=progress, **asked)
    )
    Outputs(as_json).show(result)
    warn_of_an_unused_cluster(scheduler, result)
    raise Exit(code)


def _list(routes: Iterable["tourwright.Result"], as_json: bool, picture: Picture) -> None:
    """A line for each. Those that fit are drawn on one sheet, even if the list is cut short."""
    from tourwright.solver.views.pictures.look import MOST_ON_A_SHEET
    from tourwright.solver.views.printing import move_list

    shown = []
    try:
        for number, route in enumerate(routes, 1):
            terminal.say(route.json_pieces() if as_json else move_list(route))
            if picture.path and number <= MOST_ON_A_SHEET:
                shown.append(route)
            elif picture.path and number == MOST_ON_A_SHEET + 1:
                terminal.warn(f"only the first {MOST_ON_A_SHEET} are drawn")
    finally:
        if shown:
            picture.draw(shown)
    if picture.path and not shown:
        terminal.warn("there is no route, so nothing is drawn")


def sample(
    stated: InstanceOptions,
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
    picture: Picture = NO_PICTURE,
) -> None:
    """Draw tours or paths at random, with exactly equal chances."""
    from tourwright.solver.api.count import counting_of
    from tourwright.solver.api.sample import sample_with
    from tourwright.solver.parallel.memory import Allowance
    from tourwright.solver.settings import Settings

    instance, counting = stated.instance(), counting_of(undirected, up_to_symmetry)
    picture.require_possible(count=min(n, 2))
    settings = Settings(model, time_limit, seed, sat_command=sat_command, memory=Allowance(memory))
    with terminal.progress_line() as progress:
        drawn = sample_with(instance, n, settings, counting, progress)
    _list(drawn.routes, as_json, picture)
    if not drawn.routes:
        Outputs(as_json).show(drawn)
