"""A check of the theorems on king tours themselves, for all boards, and not of samples."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from tourwright.models.even_king import blocks as even
from tourwright.models.odd_king import stored
from tourwright.models.problem.errors import InputError, InternalError
from tourwright.solver.formats.text import FilePath
from tourwright.solver.mathematics.closed_theorem import ClosedTheorem
from tourwright.solver.mathematics.even_theorem import EvenTheorem
from tourwright.solver.mathematics.open_theorem import Step, Theorem
from tourwright.solver.processes.children import streamed


def check_theorem(blocks: FilePath | None = None) -> Iterator[Step]:
    """Each step of the proofs as it is checked. `blocks` is a folder of regenerated blocks."""
    folder = Path(blocks or stored.FOLDER)
    closed_files = (stored.CLOSED_BLOCKS_FILE, stored.CLOSED_BOARDS_FILE)
    has_closed = any((folder / name).exists() for name in closed_files)  # 1.0.0 wrote none
    notes = [] if has_closed else [Step("no closed tours there: using the shipped ones", True)]
    has_even = (folder / even.EVEN_BLOCKS_FILE).exists()
    if blocks and not has_even:
        notes.append(Step("no even tours there: using the shipped ones", True))
    try:
        theorem = Theorem(folder)
        closed = ClosedTheorem(theorem, folder if has_closed else stored.FOLDER)
        even_tours = EvenTheorem(folder if has_even else even.FOLDER)
    except (OSError, ValueError, InternalError) as error:
        raise InputError(f"{blocks}: the blocks cannot be read: {error}") from None
    return streamed(
        lambda: chain(
            theorem.steps(),
            theorem.rapid_filling_steps(),
            notes,
            closed.steps(),
            even_tours.steps(),
        )
    )
