"""The `tourwright` command, and the exit code for each way of failing."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

import tourwright
from tourwright.models.problem.errors import InternalError, TourwrightError, WillNotFit, WrongAnswer
from tourwright.solver.cli import terminal
from tourwright.solver.cli.option_groups import with_groups_spelt_out
from tourwright.solver.formats.files.run_files import STANDARD_OUTPUT, claim_output, one_run
from tourwright.solver.parallel import console

# Each command is the function of its name in this file of `cli/`.
_COMMANDS = {
    "solve": "solve_command",
    "check": "check_command",
    "count": "counting",
    "sample": "counting",
    "show": "showing",
    "generate": "puzzles",
    "booklet": "puzzles",
    "hint": "puzzles",
    "search": "search_command",
    "compare": "compare_command",
    "export": "exchange",
    "decode": "exchange",
    "claims": "mathematics",
    "theorem": "mathematics",
    "blocks": "mathematics",
    "models": "listings",
    "examples": "listings",
    "serve": "showing",
}


class _Commands(TyperGroup):
    """A command is imported and built only when it is asked for."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # For a misspelt name all are built, since Typer suggests only those.
        names = [cmd_name] if cmd_name in _COMMANDS else list(_COMMANDS)
        for name in names:
            self.add_command(_built(name))
        return super().get_command(ctx, cmd_name)


def _built(name: str) -> Any:
    function = getattr(import_module(f"{__package__}.{_COMMANDS[name]}"), name)
    alone = typer.Typer(add_completion=False, rich_markup_mode=None)
    alone.command()(with_groups_spelt_out(function))
    return typer.main.get_command(alone)


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        terminal.say(f"tourwright {tourwright.__version__}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Paths and tours of chess-like pieces. Try: tourwright solve odd-king-7x9"""


def main() -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # unused here, and slow to start
    gc.set_threshold(200_000)  # collections would take half the time of reading a large file
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    console.raise_on_signals()
    try:
        with one_run():
            claim_output(STANDARD_OUTPUT, "answer", "append")  # it may be redirected to a file
            app(prog_name="tourwright")
    except SystemExit as stop:
        _leave(stop.code)
    except KeyboardInterrupt:
        _leave(terminal.INTERRUPTED)
    except WrongAnswer as error:
        _leave(terminal.INTERNAL_ERROR, f"error: {error}")
    except InternalError as error:
        _leave(terminal.INTERNAL_ERROR, f"internal error: {error}")
    except (TimeoutError, WillNotFit) as error:
        _leave(terminal.NO_ANSWER, f"error: {error}")
    except TourwrightError as error:
        _leave(terminal.BAD_INPUT, f"error: {error}")
    except MemoryError:
        _leave(terminal.NO_ANSWER, "error: the memory limit of this machine or process was reached")
    except Exception as error:
        _leave(terminal.INTERNAL_ERROR, f"internal error: {error!r}")
    _leave(0)


def _leave(code: str | int | None, message: str | None = None) -> NoReturn:
    if message:
        terminal.warn(message)
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:  # Python would try again at exit, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # or Python would search all that the libraries made, just to free it
    sys.exit(code)
