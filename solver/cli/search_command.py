"""The `search` command."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

import tourwright
from tourwright.solver.cli import options, terminal
from tourwright.solver.cli.picture_options import NO_PLOT, Plot

if TYPE_CHECKING:
    from tourwright.solver.studies.search import Survey


def search(
    file: Annotated[
        str | None,
        Argument(metavar="[FILE]", help="Instance or graphs. Default: odd king tours."),
    ] = None,
    rows: options.Rows = None,
    columns: options.Columns = None,
    square: options.Square = None,
    cube: Annotated[
        str | None, Option("--cube", metavar="A..B", help="The n x n x n boards.")
    ] = None,
    axes: Annotated[
        str | None, Option("--axes", metavar="A..B", help="One side in each dimension, as 2^n.")
    ] = None,
    each: Annotated[
        Literal["start", "end"] | None,
        Option("--each", case_sensitive=False, help="Every square of one board."),
    ] = None,
    missing: Annotated[
        str | None,
        Option(
            "--missing", metavar="N|A..B|any|fewest", help="Squares left out; without a file, 1."
        ),
    ] = None,
    parity: Annotated[
        Literal["odd", "even"] | None, Option("--parity", case_sensitive=False)
    ] = None,
    count: Annotated[bool, Option("--count", help="Count instead of solving.")] = False,
    undirected: options.Undirected = False,
    up_to_symmetry: options.UpToSymmetry = False,
    limit: Annotated[int | None, Option("--limit", metavar="N", help="Stop a count at N.")] = None,
    recurrence: Annotated[
        bool, Option("--recurrence", help="Find the recurrence of the counts.")
    ] = False,
    length: Annotated[
        Literal["squares", "moves"] | None,
        Option("--length", case_sensitive=False, help="Show the longest tour's length."),
    ] = None,
    store: options.Store = None,
    proof: options.ProofOut = None,
    model: options.ModelName = None,
    plugins: options.Plugins = None,
    sat_command: options.SatCommand = None,
    time_limit: Annotated[
        float | None, Option("--time-limit", metavar="SECONDS", help="For a board.")
    ] = None,
    memory: options.Memory = None,
    seed: options.Seed = 0,
    workers: options.Workers = 1,
    from_scratch: options.FromScratch = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    csv: options.Csv = None,
    table: options.Table = None,
    b_file: Annotated[
        str | None, Option("--b-file", metavar="OUT", help="Also write a sequence for the OEIS.")
    ] = None,
    plot: Plot = NO_PLOT,
) -> None:
    """Ask one question of many boards or graphs, or of each start or end."""
    from tourwright.solver.cli.search_output import SearchOutput
    from tourwright.solver.formats.instances.family import Sizes, family_of
    from tourwright.solver.settings import Settings
    from tourwright.solver.studies.search import (
        Survey,
        allowance_of,
        counting_if,
        prepared,
        template_of,
    )

    allowance = allowance_of(count, memory)
    settings = Settings(model, time_limit, seed, workers, from_scratch, sat_command, allowance)
    ranges = {"rows": rows, "columns": columns, "square": square, "cube": cube, "axes": axes}
    sizes = Sizes(**{name: options.sides(text, f"--{name}") for name, text in ranges.items()})
    family = family_of(template_of(file, missing, parity), sizes, each)
    counting = counting_if(count, undirected, up_to_symmetry, limit)
    survey = Survey(family, counting, length=length, seeks_a_recurrence=recurrence)
    files = _Files(csv, table, b_file, plot)
    files.require_possible(survey)
    sweep = prepared(survey, settings, store, proof)

    output = SearchOutput(survey, as_json, proof is not None, keeps_results=bool(csv or table))
    try:
        with terminal.progress_line() as progress:
            sweep.run(jobs, scheduler, progress, output.report)
        code = output.exit_code()
    except KeyboardInterrupt:
        code = terminal.INTERRUPTED
    except tourwright.InputError:  # such as a bad line, after many good ones
        output.flush()
        raise
    output.end()
    files.write(survey)
    raise Exit(code)


@dataclass(frozen=True)
class _Files:
    csv: str | None
    table: str | None
    b_file: str | None
    plot: Plot

    def require_possible(self, survey: "Survey") -> None:
        """Called before the search, so that a bad option does not cost it."""
        from tourwright.solver.formats.files.output import require_suffix
        from tourwright.solver.formats.results.csv_files import require_csv_name
        from tourwright.solver.views import heat_map, plots, sequences, sheets

        require_csv_name(self.csv)
        require_suffix(self.table, sheets.SUFFIXES, "table")
        sequences.require_b_file_name(self.b_file)
        require_suffix(self.plot.path, plots.SUFFIXES)
        if self.b_file:
            sequences.indices(survey.family)
        if self.plot.path:
            heat_map.require_a_plane(survey.family)

    def write(self, survey: "Survey") -> None:
        from tourwright.solver.formats.results.csv_files import write_csv
        from tourwright.solver.views.survey import survey_rows

        if self.csv:
            write_csv(self.csv, survey_rows(survey))
        if self.table:
            survey.write_table(self.table)
        if self.b_file:
            survey.write_b_file(self.b_file)
        self.plot.draw(survey)
