"""The methods of a count."""

from dataclasses import replace

from tourwright.models.problem import limits
from tourwright.models.problem.problems import Path, Tour
from tourwright.models.registry import BUILT_IN
from tourwright.solver.planning.choices.main_methods import moves_of, step
from tourwright.solver.planning.choices.thresholds import (
    FEW_TOURS,
    LISTING_FIRST,
    QUICK_MOVES,
    RESERVE_SHARE,
    RESERVE_START,
)
from tourwright.solver.planning.plan import Step


def path_counters(path: Path) -> list[Step]:
    """Patterns of lengths multiply with each move, so a long path is counted on the board."""
    board = path.board
    counters = [
        step("products", "it lists no square"),
        step("graph", "the board can be listed"),
    ]
    if not board.can_be_listed:
        return counters
    is_short = (path.most_moves or 0) <= 3 and max(board.sides) <= 2 * min(board.sides)
    most = QUICK_MOVES if is_short and path.piece.slides else limits.LISTED_MOVES.most
    return counters[::-1] if moves_of(path) <= most else counters


def frontier_counter() -> Step:
    why = "it counts without listing"
    return step("frontier", why, run=BUILT_IN["frontier"].count, start=LISTING_FIRST)


def counts_lengths_at_once(tour: Tour, limit: int | None) -> bool:
    """Short tours, or a few, are sooner listed: a frontier also holds moves that never join."""
    is_long = 2 * tour.longest >= tour.board.size and not tour.fewest
    wants_all = limit is None or limit > FEW_TOURS
    return (
        tour.has_several_lengths
        and is_long
        and wants_all
        and not BUILT_IN["frontier"].declines(tour)
    )


def tour_counters(lister: Step, wants_all: bool) -> list[Step]:
    """The main one first."""
    if not wants_all:
        return [lister, replace(frontier_counter(), share=RESERVE_SHARE, start=RESERVE_START)]
    lister = replace(lister, why="it shows a tour, and is quick where there are few", share=0.5)
    return [frontier_counter(), lister]
