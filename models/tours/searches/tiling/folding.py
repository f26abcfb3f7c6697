"""A symmetric tour, from a tour of the board folded onto itself by the turn.

Unfolded, that is one part of the tour, and the turn gives the others. A closed tour may be the
parts one after another. Or a half-turn reads the tour backwards about a hinge: the centre, or a
move across it. An open tour has one hinge, and a closed one two.
"""

import math
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tourwright.models.core.graph import NOWHERE, Graph, packed, without_repeats
from tourwright.models.problem.board import Ints, Square, as_square
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import Pin
from tourwright.models.problem.rules.moves import ForbiddenMoves, MoveList, RequiredMoves
from tourwright.models.tours.geometry.numbering import ends_of, turned_images
from tourwright.models.tours.geometry.pins import pins_of
from tourwright.models.tours.searches.chance import Chance


class Folded(Graph):
    """A square for each orbit of the turn, but for the centre and those that a hole spoils."""

    def __init__(self, whole: Graph, tour: Tour) -> None:
        images = turned_images(whole, tour)
        self.whole, self.image = whole, np.append(images[1], NOWHERE)
        self.centre = np.flatnonzero(images[0] == images[1])  # one square, or none
        self.orbits = np.array(images)[:, images[0] < np.min(images[1:], axis=0)]
        self.size, self.squares = self.orbits.shape[1], whole.squares[self.orbits[0]]
        self.orbit_of = np.full(whole.size + 1, NOWHERE, dtype=np.int32)
        self.orbit_of[self.orbits] = np.arange(self.size)
        table = without_repeats(self.orbit_of[whole.neighbours[self.orbits[0]]])
        is_loop = table == np.arange(self.size)[:, None]
        table[is_loop] = NOWHERE
        self.neighbours, self.beside_own_image = packed(table), np.flatnonzero(is_loop.any(axis=1))

    def numbers_of(self, squares: ArrayLike) -> Ints:
        return self.orbit_of[self.whole.numbers_of(squares)]

    def has_move(self, origin: Square, target: Square) -> bool:
        """Between these very squares, and not only between their orbits."""
        return super().has_move(origin, target) and self.whole.has_move(origin, target)

    def unfolded(self, order: Ints) -> Ints:
        """The image of each square that lies a move from the one chosen before it."""
        near = self.whole.neighbours[self.orbits[0, order[:-1]]]
        turns = (near == self.orbits[:, order[1:], None]).any(axis=2).argmax(axis=0)
        return np.asarray(self.orbits[np.cumsum([0, *turns]) % len(self.orbits), order])


class Folding:
    """One guess at the hinges. `part` is the tour to find on the folded board, if there is one."""

    def __init__(self, tour: Tour, whole: Graph, chance: Chance) -> None:
        self.tour, self.graph, self.chance = tour, Folded(whole, tour), chance
        graph = self.graph
        may_hinge = tour.symmetry == "half-turn" and len(graph.beside_own_image) > 0
        self.goes_round = tour.closed and not (may_hinge and chance.random() < 0.5)
        takes_the_centre = tour.longest % 2 == 1 or (tour.fewest and chance.random() < 0.5)
        self.centre = graph.centre if takes_the_centre and not self.goes_round else graph.centre[:0]
        self.part = None if tour.piece.slides and tour.board.holes else self._part()

    def _part(self) -> Tour | None:
        tour, graph = self.tour, self.graph
        copies, spare = len(graph.orbits), len(self.centre)
        shortest = max(math.ceil((tour.lengths.start - spare) / copies), 3)
        longest = min((tour.longest - spare) // copies, graph.size)
        if shortest < longest and self.chance.random() < 0.5:
            longest -= 1  # colours may allow only every second length
        if tour.clues:
            shortest = max(shortest, longest)
        start, end = (self._if_kept(square) for square in (tour.start, tour.end))
        if not self.goes_round:
            if tour.closed:
                start = self._any_of(graph.beside_own_image)
            elif end and not start:
                start = self._turned(end)
            beside_centre = graph.orbit_of[graph.whole.neighbours[self.centre]].ravel()
            end = self._any_of(beside_centre if spare else graph.beside_own_image)
            if end is None or tour.symmetry != "half-turn":
                return None
        if shortest > longest:
            return None
        rules: dict[str, Any] = {"closed": self.goes_round, "start": start, "end": end}
        rules |= {kind.key: self._moves_kept(kind) for kind in (RequiredMoves, ForbiddenMoves)}
        rules |= {"symmetry": None, "clues": self._clues(longest)}
        missing = range(tour.board.size - longest, tour.board.size - shortest + 1)
        return replace(tour, missing=missing, **rules)

    def _clues(self, length: int) -> list[Pin]:
        """For a part of this length."""
        clues = [(step, square) for step, square in self.tour.clues if self._if_kept(square)]
        if self.goes_round:
            return [((step - 1) % length + 1, square) for step, square in clues]
        if self.tour.closed:
            return []
        beyond = 2 * length + len(self.centre) + 1
        folded = (min((step, at), (beyond - step, self._turned(at))) for step, at in clues)
        return [(step, square) for step, square in folded if step > 0]

    def _turned(self, square: Square) -> Square:
        whole = self.graph.whole
        return as_square(whole.squares[self.graph.image[whole.number(square)]])

    def _if_kept(self, square: Square | None) -> Square | None:
        return square if square and self.graph.number(square) != NOWHERE else None

    def _any_of(self, numbers: Ints) -> Square | None:
        squares = self.graph.squares[numbers[numbers != NOWHERE]]
        return as_square(self.chance.choice(squares)) if len(squares) else None

    def _moves_kept(self, kind: type[MoveList]) -> list[tuple[Square, Square]]:
        """Without their directions, since a part may be read backwards."""
        moves = self.tour.value_of(kind) or ()
        ends = zip(moves, *ends_of(self.graph, moves), strict=True)
        return [move[:2] for move, a, b in ends if a != b and NOWHERE not in (a, b)]

    def whole_tour(self, order: Ints) -> Ints | None:
        """Rules at the centre, directions, and which image meets a clue are left to luck."""
        graph = self.graph
        parts = [graph.unfolded(order)]
        for _ in graph.orbits[1:]:
            parts.append(graph.image[parts[-1]])
        if self.goes_round:
            routes = [np.concatenate(parts), np.concatenate(parts[::-1])]
        else:
            routes = [np.concatenate([parts[0], self.centre, parts[1][::-1]])]
        pins = pins_of(self.tour, len(routes[0]))
        steps = np.array([step - 1 for step, _ in pins], dtype=int)
        pinned = [graph.whole.number(square) for _, square in pins]
        for route in (route[::way] for route, way in product(routes, (1, -1))):
            if self.tour.closed and pins:
                route = np.roll(route, steps[0] - (route == pinned[0]).argmax())
            is_timed = (steps < len(route)).all() and (route[steps] == pinned).all()
            if is_timed and self._makes_the_right_moves(route):
                return np.asarray(graph.whole.squares[route])
        return None

    def _makes_the_right_moves(self, route: Ints) -> bool:
        tour, whole = self.tour, self.graph.whole
        after = np.full(whole.size, NOWHERE)
        after[route] = np.append(route[1:], route[0] if tour.closed else NOWHERE)
        origins = route if tour.closed else route[:-1]

        def makes(arcs: frozenset[tuple[Square, Square]]) -> bool:
            return any(after[whole.number(a)] == whole.number(b) for a, b in arcs)

        return (
            bool((whole.neighbours[origins] == after[origins, None]).any(axis=1).all())
            and all(makes(RequiredMoves((m,)).arcs) for m in tour.required_moves)
            and not makes(tour.walls)
        )
