"""The regions that may come next along a lane.

Each is the lane's next few lines. Where its parity is wrong it borrows a square from what follows.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from tourwright.models.king.odd.lanes import Lane, Window
from tourwright.models.king.odd.one_region import Region, neighbour_counts
from tourwright.models.problem.board import Bools, Ints, as_square
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import AnyRule, Detail
from tourwright.models.problem.rules.moves import RequiredMoves

LanePosition: TypeAlias = tuple[int, int]  # a lane, and how many of its lines are done

SHORTEST = 6  # lines of a region
_AREAS = range(54, 111)  # smaller regions rarely have a tour, and larger ones are slow
_BEST_AREA = 66
_LOANS_TRIED = 2


@dataclass(frozen=True)
class NextRegion:
    region: Region
    corner: Ints  # of the region's arrays, on the board
    onward: LanePosition


class Surroundings:
    """The part of the board round some lines of a lane, as the tour has left it so far."""

    def __init__(
        self, tour: Tour, is_square: Bools, visited: Bools, legs: list[Ints], part: Window
    ) -> None:
        margin = SHORTEST + 2
        self.window = tuple(slice(max(span.start - margin, 0), span.stop + margin) for span in part)
        self.corner = np.array([span.start for span in self.window])
        self.tour, self.legs = tour, legs
        self.is_square, self.visited = is_square[self.window], visited[self.window]
        self.free = self.is_square & ~self.visited
        self.odd_outside = neighbour_counts(self.visited) % 2 == 1
        self.own = self._flags(part) & self.free

    def _flags(self, part: Window) -> Bools:
        flags = np.zeros_like(self.is_square)
        (top, left), (rows, columns) = self.corner, part
        rows = slice(max(rows.start - top, 0), max(rows.stop - top, 0))
        flags[rows, max(columns.start - left, 0) : max(columns.stop - left, 0)] = True
        return flags

    def _at(self, square: Iterable[int]) -> Bools:
        row, column = square
        return self._flags((slice(row, row + 1), slice(column, column + 1)))

    def regions(
        self, following: Window | None, last_lines: Window
    ) -> Iterator[tuple[Region, Ints]]:
        ahead = None if following is None else self._flags(following) & self.free
        for squares in self._with_loans(ahead) if self.own.any() else ():
            at = np.argwhere(squares)
            box = tuple(map(slice, at.min(axis=0), at.max(axis=0) + 1))
            corner = at.min(axis=0) + self.corner
            region = Region(
                squares[box],
                (squares & self.odd_outside)[box],
                (squares & self._entries(last_lines))[box],
                (squares & self._exits(squares, ahead))[box],
                begins_the_tour=not self.legs,
            )
            missing = self._missing(region) if ahead is None else 0
            rules = rules_within(self.tour, region.squares, corner)
            if rules is not None and missing is not None and region.entries.any():
                exits = region.exits if missing else region.exits & region.finds_odd_at_last
                yield replace(region, exits=exits, missing=missing, rules=rules), corner

    def _with_loans(self, ahead: Bools | None) -> Iterator[Bools]:
        """A square with an even number of neighbours so far changes the parity when it is lent."""
        own = self.own
        if ahead is None or Region(own, self.odd_outside, own, own, not self.legs).surplus % 2 == 0:
            yield own
            return
        near = neighbour_counts(own)
        lendable = ahead & (near > 0) & ((near + self.odd_outside) % 2 == 0)
        if self.tour.end:
            lendable &= ~self._at(self.tour.end)
        nearest_first = np.argsort(-near[lendable], kind="stable")
        for square in np.argwhere(lendable)[nearest_first[:_LOANS_TRIED]]:
            yield own | self._at(square + self.corner)

    def _missing(self, last: Region) -> int | None:
        """The last region takes the missing squares, or as few as it can if the tour can be cut."""
        least = 0 if self.tour.can_be_cut_short else self.tour.missing.start
        missing = max(least, last.surplus % 2)
        return missing if missing < self.tour.missing.stop else None

    def _entries(self, last_lines: Window) -> Bools:
        if self.legs:
            return np.asarray(self._beside(self.legs[-1][-1], is_origin=True) & self.odd_outside)
        if self.tour.start:
            return self._at(self.tour.start)
        if not self.tour.closed:
            return neighbour_counts(self.own) <= 3  # most odd tours begin in a corner
        has_odd_degree = neighbour_counts(self.is_square) % 2 == 1
        return neighbour_counts(self._flags(last_lines) & self.free & has_odd_degree) > 0

    def _exits(self, squares: Bools, ahead: Bools | None) -> Bools:
        if ahead is not None:
            finds_odd = neighbour_counts(self.visited | squares) % 2 == 1
            return neighbour_counts(ahead & ~squares & finds_odd) > 0
        exits = self._at(self.tour.end) if self.tour.end else squares
        return exits & self._beside(self.legs[0][0], is_origin=False) if self.tour.closed else exits

    def _beside(self, square: Ints, is_origin: bool) -> Bools:
        """The squares that it may move to, or else be reached from."""
        beside, here = neighbour_counts(self._at(square)) > 0, as_square(square)
        for at in np.argwhere(beside):
            there = as_square(at + self.corner)
            move = (here, there) if is_origin else (there, here)
            beside[tuple(at)] = move not in self.tour.walls
        return beside


def rules_within(tour: Tour, squares: Bools, corner: Ints) -> tuple[AnyRule, ...] | None:
    """In the coordinates of `squares`. None if a required move has only one square among them."""
    rules = []
    for rule in tour.looking_at(Detail.EDGES, Detail.ARCS):
        inside = set(map(as_square, np.argwhere(squares) + corner))
        own = [move for move in rule.value if {move.origin, move.target} <= inside]
        touching = [move for move in rule.value if {move.origin, move.target} & inside]
        if type(rule) is RequiredMoves and own != touching:
            return None
        if own and (local := rule.of(own).image(tour.board, lambda at: at - corner)):
            rules.append(local)
    return tuple(rules)


def choices(
    lanes: list[Lane], place: LanePosition, look: Callable[[Window], Surroundings]
) -> Iterator[NextRegion]:
    index, line = place
    lane = lanes[index]
    left, width = len(lane.along) - line, len(lane.across)
    shortest = max(SHORTEST, -(-_AREAS.start // width))
    lengths = list(range(shortest, min(_AREAS[-1] // width, left - shortest) + 1))
    if left * width in _AREAS or not lengths:
        lengths.append(left)
    for length in sorted(lengths, key=lambda length: abs(length * width - _BEST_AREA)):
        onward = (index, line + length) if length < left else (index + 1, 0)
        following = None
        if onward[0] < len(lanes):
            following = lanes[onward[0]].part(onward[1], onward[1] + SHORTEST)
        surroundings = look(lane.part(line, line + length))
        for region, corner in surroundings.regions(following, lanes[-1].part(-SHORTEST)):
            yield NextRegion(region, corner, onward)
