"""From a tour's rules to courses, and from a walk back to the tour."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, pairwise

import numpy as np

from tourwright.models.core.geometries import graph_of
from tourwright.models.core.graph import NOWHERE, Graph, InducedSubgraph
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.geometry.numbering import (
    ends_of,
    only_two_way,
    start_and_end,
    turned_images,
)
from tourwright.models.tours.geometry.pins import pins_of
from tourwright.models.tours.searches.chance import Chance
from tourwright.models.tours.searches.routing.course import UNBOUNDED, Course

_LENGTHS_TRIED = 8  # of a symmetric tour, from the longest down


@dataclass(frozen=True)
class Layout:
    """A course, and how the tour is made of its walk."""

    course: Course
    turn: Ints | None = None  # from each part of a closed tour to the next
    centre: Ints | None = None  # one square or none, where the tour turns back as its own image
    shift: int = 0  # the step of a closed tour at which the walk begins, from 0


def _with_symmetric_moves(graph: Graph, images: list[Ints]) -> Graph:
    """With only the moves whose images are moves."""
    low, high = graph.edges
    is_lost = np.any([graph.find_edge(each[low], each[high]) == NOWHERE for each in images[1:]], 0)
    return graph.without(low[is_lost], high[is_lost])


class Layouts:
    def __init__(self, tour: Tour, chance: Chance) -> None:
        self.tour, self.chance = tour, chance
        whole = only_two_way(graph_of(tour.board, tour.piece), tour)
        self.images = turned_images(whole, tour)
        self.whole = whole = _with_symmetric_moves(whole, self.images) if tour.symmetry else whole
        ordered = np.sort(self.images, axis=0)
        # A square is kept if its images are all on the board, and all different.
        self.kept = np.flatnonzero((np.diff(ordered, axis=0, prepend=NOWHERE) > 0).all(axis=0))
        self.graph = InducedSubgraph(whole, self.kept)
        self.numbers = self.graph.numbers_of(whole.squares)
        _, self.leaders, self.cells = np.unique(
            ordered[0, self.kept], return_index=True, return_inverse=True
        )
        self.lengths = range(max(tour.lengths.start, 3 if tour.closed else 1), tour.lengths.stop)

    def in_turn(self) -> Iterator[Layout]:
        """For ever, unless there is none. Each kind has as many turns."""
        if not (self.lengths and len(self.graph.arcs[0])):
            return
        if not self.tour.symmetry:
            kinds = [self._by_clues() if self.tour.clues else self._by_waypoints()]
        elif self.tour.clues:
            kinds = [self._going_round(), self._hinged()]
        else:
            kinds = [self._waypoints_going_round(), self._waypoints_hinged()]
        waiting = [cycle(filter(None, kind)) for kind in kinds]
        while waiting:
            if layout := next(kind := waiting.pop(0), None):
                waiting.append(kind)
                yield layout

    def tour_of(self, layout: Layout, walk: Ints) -> Ints:
        parts = [self.kept[walk[1:-1]]]
        if layout.turn is not None:
            for _ in self.images[1:]:
                parts.append(layout.turn[parts[-1]])
        elif layout.centre is not None:
            parts += [layout.centre, self.images[1][parts[0]][::-1]]
        return np.asarray(self.whole.squares[np.roll(np.concatenate(parts), layout.shift)])

    def _pins(self, length: int) -> list[tuple[int, int]]:
        """With steps from 0."""
        return [(step - 1, self.whole.number(at)) for step, at in pins_of(self.tour, length)]

    def _by_clues(self) -> Iterator[Layout | None]:
        tour, lengths = self.tour, self.lengths
        pins = sorted({pin for pin in self._pins(UNBOUNDED) if pin[0] != UNBOUNDED - 1})  # no end
        last_step, last = pins[-1]
        _, end = start_and_end(self.whole, tour)
        longest = min(lengths.stop - 1, last_step + 1 if end == last else UNBOUNDED)
        shortest = max(lengths.start, last_step + 1 + (end not in (None, last)))
        first = pins[0][0] if tour.closed else 0
        squares = [square for _, square in pins]
        steps = [first - 1, *(step for step, _ in pins)]
        legs = [(late - early - 1, late - early - 1) for early, late in pairwise(steps)]
        fewest, most = shortest - last_step - 1, longest - last_step - 1
        if end is None or end == last:
            legs.append((fewest + first, most + first))
        else:
            squares.append(end)
            legs += [(fewest - 1, most - 1), (first, first)]
        course = self._unfolded(squares, legs, range(shortest, longest + 1))
        yield course and Layout(course, shift=first)

    def _waypoints_from(self, first: int | None) -> list[int]:
        squares: list[int] = self.whole.numbers_of(self.tour.waypoints).tolist()
        return squares if first is None or first == squares[0] else [first, *squares]

    def _by_waypoints(self) -> Iterator[Layout | None]:
        tour = self.tour
        start, end = start_and_end(self.whole, tour)
        squares = self._waypoints_from(start)
        if end not in (None, squares[-1]):
            squares.append(end)
        ends_first = tour.closed and start is None and end is not None
        if ends_first:
            squares.insert(0, squares.pop())
        legs = [(0, UNBOUNDED)] * (len(squares) + 1)
        if start is not None or tour.closed:
            legs[0] = (0, 0)
        if end is not None and not ends_first:
            legs[-1] = (0, 0)
        course = self._unfolded(squares, legs, self.lengths)
        yield course and Layout(course, shift=-1 if ends_first else 0)

    def _unfolded(
        self, squares: list[int], legs: list[tuple[int, int]], lengths: range
    ) -> Course | None:
        finishes = self.whole.around(squares[0]) if self.tour.closed else self.kept
        return self._course(squares, legs, self.kept, finishes, lengths)

    def _lengths_going_round(self) -> list[int]:
        lengths = [length for length in self.lengths[::-1] if length % len(self.images) == 0]
        return lengths[:_LENGTHS_TRIED] if self.tour.closed else []

    def _hinges(self) -> Iterator[tuple[int, Ints, Ints, Ints]]:
        """A length, the centre if that is visited, and where the half may start and finish."""
        if len(self.images) != 2:
            return
        whole, image = self.whole, self.images[1]
        across = np.flatnonzero(whole.find_edge(self.images[0], image) != NOWHERE)
        starts = across if self.tour.closed else self.kept
        if not len(starts):
            return
        for length in self.lengths[::-1][:_LENGTHS_TRIED]:
            centre = np.flatnonzero(self.images[0] == image)[: length % 2]
            finishes = whole.reached_from(centre) if length % 2 else across
            if len(finishes):
                yield length, centre, starts, finishes

    def _waypoints_going_round(self) -> Iterator[Layout | None]:
        """The guess is that the first part meets them all."""
        tour, copies = self.tour, len(self.images)
        first = self.whole.number(tour.start or tour.waypoints[0])
        if tour.end:
            return
        for length in self._lengths_going_round():
            for turn in (self.images[way] for way in {1, copies - 1}):
                if turn[first] != NOWHERE:
                    finishes = self.whole.around(turn[first])
                    course = self._through_waypoints(first, length // copies, self.kept, finishes)
                    yield course and Layout(course, turn=turn)

    def _waypoints_hinged(self) -> Iterator[Layout | None]:
        """The same guess. An open tour's end is the image of its start."""
        start, end = start_and_end(self.whole, self.tour)
        first = start if end is None else int(self.images[1][end])
        if first == NOWHERE or start not in (None, first):
            return
        if self.tour.closed and first is not None:  # its walk begins at a hinge, wherever that is
            return
        for length, centre, starts, finishes in self._hinges():
            course = self._through_waypoints(first, length // 2, starts, finishes)
            yield course and Layout(course, centre=centre)

    def _through_waypoints(
        self, first: int | None, length: int, starts: Ints, finishes: Ints
    ) -> Course | None:
        squares = self._waypoints_from(first)
        legs = [(0, UNBOUNDED if first is None else 0), *[(0, UNBOUNDED)] * len(squares)]
        return self._course(squares, legs, starts, finishes, range(length, length + 1))

    def _going_round(self) -> Iterator[Layout | None]:
        """The parts follow one another, each turned once more, one way or the other."""
        copies = len(self.images)
        for length in self._lengths_going_round():
            part, pins = length // copies, self._pins(length)
            if max(pins)[0] >= length:
                continue
            for way in {1, copies - 1}:
                first, square = pins[0]
                laps = [(*divmod(step - first, part), at) for step, at in pins]
                folded = [(step, self.images[-lap * way % copies][at]) for lap, step, at in laps]
                if (turned := self.images[way][square]) != NOWHERE:
                    course = self._timed(folded, part, self.kept, self.whole.around(turned))
                    yield course and Layout(course, turn=self.images[way], shift=first)

    def _hinged(self) -> Iterator[Layout | None]:
        """A half-turn reads the tour backwards, about the centre or a move across it."""
        image = self.images[1]
        for length, centre, starts, finishes in self._hinges():
            part, pins = length // 2, self._pins(length)
            if max(pins)[0] >= length:
                continue
            for shift in self.chance.permutation(length).tolist() if self.tour.closed else [0]:
                moved = {((step - shift) % length, at) for step, at in pins}
                moved -= {(part, at) for at in centre.tolist()}
                if all(2 * step + 1 != length for step, _ in moved):
                    folded = [min((s, at), (length - 1 - s, image[at])) for s, at in moved]
                    course = self._timed(folded, part, starts, finishes)
                    yield course and Layout(course, centre=centre, shift=shift)

    def _timed(
        self, pins: list[tuple[int, int]], length: int, starts: Ints, finishes: Ints
    ) -> Course | None:
        """Most guesses at how the tour folds put two squares too far apart for their steps."""
        if not (pins := sorted(set(pins))):
            return None
        steps, squares = [-1, *(step for step, _ in pins), length], [at for _, at in pins]
        gaps = [late - early - 1 for early, late in pairwise(steps)]
        if min(gaps) < 0 or NOWHERE in squares:
            return None
        trips = [(squares[-1], finishes, gaps[-1]), (squares[0], starts, gaps[0])]
        trips += [(a, np.array([b]), late - early) for (early, a), (late, b) in pairwise(pins)]
        if not all(self._reaches(*trip) for trip in sorted(trips, key=lambda trip: trip[2])):
            return None
        legs = [(gap, gap) for gap in gaps]
        return self._course(squares, legs, starts, finishes, range(length, length + 1))

    def _reaches(self, origin: int, targets: Ints, moves: int) -> bool:
        """In just so many moves, which may turn back."""
        earlier, reached = np.array([NOWHERE]), np.array([origin])
        for left in range(moves, 0, -1):
            later = np.unique(self.whole.reached_from(reached))
            if left % 2 == 0 and np.isin(targets, reached).any():
                return True
            if np.array_equal(earlier, later):
                return bool(np.isin(targets, later if left % 2 else reached).any())
            earlier, reached = reached, later
        return bool(np.isin(targets, reached).any())

    def _course(
        self,
        squares: list[int],
        legs: list[tuple[int, int]],
        starts: Ints,
        finishes: Ints,
        lengths: range,
    ) -> Course | None:
        size, count, anchors = self.graph.size, len(self.leaders), self.numbers[squares]
        fewest, most = np.array(legs, dtype=np.int64).T.copy()
        if NOWHERE in anchors or not lengths or lengths.start > count:
            return None
        if len(set(self.cells[anchors])) < len(anchors) or (most < np.maximum(fewest, 0)).any():
            return None
        beside_end = np.zeros((2, size + 2), dtype=bool)
        for row, beside in zip(beside_end, (starts, finishes), strict=True):
            row[:size] = np.isin(self.kept, beside)
        cells, near = np.append(self.cells, [count, count + 1]), self.graph.neighbours
        slots_back = np.zeros_like(near)
        origins, targets = arcs = self.graph.arcs
        slots = self.graph.find(arcs, targets, origins) - origins.searchsorted(targets)
        slots_back[near != NOWHERE] = slots
        anchors = np.array([size, *anchors, size + 1])
        cells_near = np.append(self.cells, NOWHERE)[near[self.leaders]]
        return Course(
            neighbours=np.ascontiguousarray(near, dtype=np.int64),
            slots_back=np.ascontiguousarray(slots_back, dtype=np.int64),
            beside_end=beside_end,
            starts=np.flatnonzero(beside_end[0]),
            finishes=np.flatnonzero(beside_end[1]),
            cells=cells,
            cell_neighbours=np.ascontiguousarray(cells_near),
            anchors=anchors,
            is_anchor=np.isin(np.arange(count + 2), cells[anchors]),
            fewest=fewest,
            most=most,
            fewest_unused=max(count - lengths[-1], 0),
            most_unused=count - lengths.start,
            required=self._required(anchors),
        )

    def _required(self, anchors: Ints) -> Ints:
        """A closed tour's move to its first anchor is the walk's move to the tail."""
        moves = self.tour.required_moves
        origins, targets = ends_of(self.graph, moves)
        rows = np.column_stack([origins, targets, targets, origins]).astype(np.int64)
        is_directed = np.array([move.is_directed for move in moves], dtype=bool)
        rows[is_directed, 2:] = rows[is_directed, :2]
        if self.tour.closed:
            rows[:, 1::2][rows[:, 1::2] == anchors[1]] = anchors[-1]
        return rows
