"""The `solve` command."""

from typer import Exit

import tourwright
from tourwright.solver.cli import options, terminal
from tourwright.solver.cli.instance_options import InstanceOptions
from tourwright.solver.cli.outputs import Outputs, warn_of_an_unused_cluster, with_progress
from tourwright.solver.cli.picture_options import NO_PICTURE, Picture


def solve(
    stated: InstanceOptions,
    as_json: options.Json = False,
    model: options.ModelName = None,
    plugins: options.Plugins = None,
    sat_command: options.SatCommand = None,
    time_limit: options.TimeLimit = None,
    seed: options.Seed = 0,
    workers: options.Workers = 1,
    scheduler: options.Scheduler = None,
    store: options.Store = None,
    from_scratch: options.FromScratch = False,
    proof: options.ProofOut = None,
    picture: Picture = NO_PICTURE,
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
    instance = stated.instance()
    outputs = Outputs(as_json, picture, steps)
    result, code = with_progress(
        lambda watcher: solve_with(
            instance, settings, proof, watcher, outputs.require_possible, plan_to_begin
        )
    )
    if isinstance(result, Unread):  # there is no board to draw
        outputs = Outputs(as_json)
    outputs.show(result)
    warn_of_an_unused_cluster(scheduler, result)
    if result.proof_failure:
        raise tourwright.OutputError(f"no proof was written: {result.proof_failure}")
    if proof and "proof" not in result.stats:
        if result.lacks_proof:
            terminal.warn("no proof was written: the answer says what stopped it")
            code = code or terminal.NO_ANSWER
        else:
            terminal.warn("no proof was written: nothing was proved impossible")
    raise Exit(code)
