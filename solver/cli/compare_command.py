"""The `compare` command."""

from typing import Annotated

from typer import Argument, Exit, Option

import tourwright
from tourwright.solver.cli import options, terminal
from tourwright.solver.cli.picture_options import NO_PLOT, Plot


def compare(
    files: Annotated[list[str], Argument(metavar="FILE...", help="Instances, or folders of them.")],
    models: Annotated[
        str | None, Option("--models", "--model", metavar="A,B", help="Default: all that apply.")
    ] = None,
    rows: options.Rows = None,
    columns: options.Columns = None,
    square: options.Square = None,
    plugins: options.Plugins = None,
    sat_command: options.SatCommand = None,
    seeds: Annotated[int, Option("--seeds", metavar="N", help="Runs of each model.")] = 1,
    seed: Annotated[int, Option("--seed", metavar="N", help="The first seed.")] = 0,
    time_limit: Annotated[float, Option("--time-limit", metavar="SECONDS", help="For a run.")] = 60,
    workers: options.Workers = 1,
    from_scratch: options.FromScratch = False,
    store: options.Store = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    csv: options.Csv = None,
    table: options.Table = None,
    plot: Plot = NO_PLOT,
) -> None:
    """Run encodings side by side. Exits with 1 if two disagree."""
    from tourwright.solver.formats.files.output import require_suffix
    from tourwright.solver.formats.results.csv_files import require_csv_name
    from tourwright.solver.formats.results.study_results import ComparedRun
    from tourwright.solver.plugins.loading import load_installed
    from tourwright.solver.studies.compare import Comparison
    from tourwright.solver.views import plots, sheets

    ranges = {"rows": rows, "columns": columns, "square": square}
    sizes = {name: options.sides(text, f"--{name}") for name, text in ranges.items()}
    require_csv_name(csv)
    require_suffix(table, sheets.SUFFIXES, "table")
    require_suffix(plot.path, plots.SUFFIXES)
    if not models:
        for fault in load_installed():
            terminal.warn(fault)
    comparison, code = Comparison([], is_of_sizes=any(sizes.values())), 0

    def keep(run: ComparedRun) -> None:
        comparison.runs.append(run)
        if as_json:
            terminal.say(run.result.json_pieces(instance=run.instance, seed=run.seed))

    try:
        with terminal.progress_line() as progress:
            tourwright.compare(
                files,
                models,
                **sizes,
                seeds=seeds,
                seed=seed,
                time_limit=time_limit,
                workers=workers,
                from_scratch=from_scratch,
                sat_command=sat_command,
                store=store,
                jobs=jobs,
                scheduler=scheduler,
                progress=progress,
                on_run=keep,
            )
    except KeyboardInterrupt:
        code = terminal.INTERRUPTED
    if as_json:
        for line in comparison.disagreements:
            terminal.warn(f"disagreement: {line}")
    else:
        terminal.say(str(comparison))
    if csv:
        comparison.write_csv(csv)
    if table:
        comparison.write_table(table)
    plot.draw(comparison)
    raise Exit(code or (terminal.REJECTED if comparison.disagreements else 0))
