"""Counting on boards of one width and many lengths, with one frontier for the part they share.

The longest board is the trunk. A shorter one branches off with a copy of the states, just before
its far edge makes a difference, and does only its last few squares alone.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from tourwright.models.core.engine import Engine
from tourwright.models.problem.notation import counted
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.counting.arrays import ArrayFrontier
from tourwright.models.tours.counting.scan import Scan
from tourwright.models.tours.counting.simpath import Frontier, compiled_frontier, is_quick
from tourwright.models.tours.counting.slots import Slots


def count_with_one_frontier(tours: Sequence[Tour], engine: Engine) -> Iterator[tuple[Tour, int]]:
    """Their numbers as sets of moves. Those that share nothing with another are left out."""
    waiting = sorted(map(Scan, tours), key=lambda scan: scan.size)
    waiting = [scan for scan in waiting if not scan.lacks_a_move]
    while waiting:
        trunk = waiting.pop()
        forks = {scan: shared for scan in waiting if (shared := shared_squares(trunk, scan))}
        if forks and Slots(trunk).fits_a_word:
            waiting = [scan for scan in waiting if scan not in forks]
            yield from _along(trunk, forks | {trunk: max(forks.values())}, engine)


def _along(trunk: Scan, forks: dict[Scan, int], engine: Engine) -> Iterator[tuple[Tour, int]]:
    frontier: Frontier = ArrayFrontier(trunk)
    if not is_quick(trunk, engine):
        frontier = compiled_frontier(trunk, engine)
    done = 0
    for scan, fork in sorted(forks.items(), key=lambda pair: pair[1]):
        for square in range(done, fork):
            frontier.advance(square)
        branch, done = frontier.on(scan), fork
        for square in range(fork, scan.size):
            engine.report(f"square {square + 1} of {scan.size}, {counted(len(branch), 'state')}")
            branch.advance(square)
        yield scan.tour, branch.total


def shared_squares(trunk: Scan, scan: Scan) -> int:
    """After how many squares the trunk's states are still right for the shorter board."""
    if _rules(trunk) != _rules(scan):
        return 0
    # The trunk drops a state for want of moves; with fewer moves, it is no better off.
    if not all(set(near) <= set(trunk.near[square]) for square, near in enumerate(scan.near)):
        return 0
    differences = (
        square
        for square in range(scan.size)
        if (trunk.near[square], trunk.may_end[square]) != (scan.near[square], scan.may_end[square])
    )
    return min(
        next(differences, scan.size),
        _first_that_may_finish(scan),
        _first_that_hems_in(trunk, range(scan.size, trunk.size)),
        _first_mirror_that_fails(trunk, scan),
    )


def _rules(scan: Scan) -> tuple[object, ...]:
    return scan.missing, scan.is_cycle, scan.free_ends, scan.named, scan.required, scan.closing


def _first_that_may_finish(scan: Scan) -> int:
    """Before it, more squares lie beyond the frontier than a tour may miss."""
    return int(np.sort(scan.enters_at)[max(scan.size - scan.missing - 1, 0)])


def _first_that_hems_in(trunk: Scan, extra_squares: range) -> int:
    """Before it, each has two neighbours beyond the frontier, so no state is dropped for it."""
    return int(trunk.hemmed_in_at[extra_squares].min(initial=trunk.size))


def _first_mirror_that_fails(trunk: Scan, scan: Scan) -> int:
    """The trunk merges states with their images, which must be alike on the shorter board too."""
    own = {image.tobytes() for image, _ in scan.mirrors}
    failing = [at for image, at in trunk.mirrors if image[: scan.size].tobytes() not in own]
    return int(min((squares[0] for squares in failing), default=scan.size))
