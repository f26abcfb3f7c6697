"""One tour from links: mend the gaps, join the pieces, and shake those that will not join."""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.moves import Move
from tourwright.models.tours.geometry.numbering import ends_of, given_ends, start_and_end, walls_of
from tourwright.models.tours.searches.tiling.links import Links

_SHAKES = 60
_TIDYING_ROUNDS = 25
_A_STRETCH = 12  # squares
_SHAKE_REACH = 8  # exchanges


class Repair:
    """For a tour's ends, required moves and missing squares; the graph has no forbidden move.

    It visits the waypoints, in any order.
    """

    def __init__(self, tour: Tour, links: Links) -> None:
        self.tour, self.links, self.graph = tour, links, links.graph
        self.start, self.end = start_and_end(self.graph, tour)
        self.named = given_ends(self.graph, tour)
        self.is_needed = np.zeros(self.graph.size + 1, dtype=bool)
        self.is_needed[[*self.named, *map(self.graph.number, tour.waypoints)]] = True
        self.has_direction = np.zeros(self.graph.size + 1, dtype=bool)
        # Without a given end, one square may lack a square after it.
        self.spare = 0 if tour.closed or tour.end else 1

    def tour_order(self) -> Ints | None:
        """The numbers of a tour's squares, with as few missing as it can and may; or None."""
        if not self._fix_the_given():
            return None
        for _ in range(_SHAKES):
            if not self._make_one_piece():
                return None
            order = self._read_off()
            if not self._is_sound(order):
                return None
            if (surplus := len(order) - self.tour.longest) <= 0:
                return order
            if not self._shorten(order, surplus):
                return order[:-surplus] if self._has_a_free_end(order, surplus) else None
        return None

    def tidy(self) -> None:
        """Mend and join what can be in a few rounds, and leave the rest."""
        links = self.links
        links.mend()
        for _ in range(_TIDYING_ROUNDS):
            origins, targets = links.crossings(pieces := links.pieces())
            if not len(origins):
                return
            if not links.swap(pieces, origins, targets):
                self._shake(pieces, origins, targets)
                links.mend()

    def _is_sound(self, order: Ints) -> bool:
        """The one piece may have lost a needed square, or be a cycle that is too short or rigid."""
        if self.is_needed[order].sum() < self.is_needed.sum():
            return False
        return len(order) > 2 if self.tour.closed else not self.links.held[order[-1]]

    def _fix_the_given(self) -> bool:
        links, tour = self.links, self.tour
        moves = list(tour.required_moves)
        if tour.closed and tour.start and tour.end:
            if self.start not in self.graph.neighbours[self.end]:
                return False
            moves.append(Move(tour.end, tour.start, is_directed=True))
        elif not tour.closed:
            if self.start is not None:
                links.unlink(links.before[[self.start]])
                links.wants_before[self.start] = False
            if self.end is not None:
                links.unlink([self.end])
                links.wants_after[self.end] = False
            self.has_direction[self.named] = True
        origins, targets = ends_of(self.graph, moves)
        if (origins == targets).any():
            return False
        walls = walls_of(self.graph, tour)
        self.is_needed[origins] = self.is_needed[targets] = True
        self.has_direction[origins[[move.is_directed for move in moves]]] = True
        for origin, target in self._oriented(moves):
            is_free = links.wants_after[origin] and links.wants_before[target]
            is_free &= (origin, target) not in walls
            if links.held[origin] and links.after[origin] == target:
                continue
            if not is_free or links.held[origin] or links.held[links.before[target]]:
                return False
            links.link([origin], [target])
            links.held[origin] = True
        return True

    def _oriented(self, moves: list[Move]) -> Iterator[tuple[int, int]]:
        """Every move with a direction. A chain of them takes that of any which has one."""
        partners, leads = defaultdict[int, set[int]](set), list[tuple[int, int]]()
        origins, targets = (ends.tolist() for ends in ends_of(self.graph, moves))
        for a, b, move in zip(origins, targets, moves, strict=True):
            partners[a].add(b)
            partners[b].add(a)
            if move.is_directed:
                leads.append((a, b))
            elif (move.origin, move.target) in self.tour.walls or b == self.start or a == self.end:
                leads.append((b, a))
            elif (move.target, move.origin) in self.tour.walls or a == self.start or b == self.end:
                leads.append((a, b))
        free = [
            (a, b) if self.links.chance.random() < 0.5 else (b, a)
            for a, b in zip(origins, targets, strict=True)
        ]
        self.has_direction[[a for a, _ in leads]] = True
        yield from leads
        for lead in [*leads, *free]:
            waiting = [lead]
            while waiting:
                a, b = waiting.pop()
                if b in partners[a]:
                    partners[a].remove(b)
                    partners[b].remove(a)
                    yield a, b
                    waiting += [(b, c) for c in partners[b]] + [(c, a) for c in partners[a]]

    def _make_one_piece(self) -> bool:
        links, fewest, shakes = self.links, math.inf, 0
        while shakes < _SHAKES:
            if not self._close_the_gaps():
                return False
            pieces = links.pieces()
            if (count := pieces.max() + 1) <= 1:
                return bool(count)
            fewest, shakes = (count, 0) if count < fewest else (fewest, shakes + 1)
            origins, targets = links.crossings(pieces)
            if not links.swap(pieces, origins, targets):
                self._shake(pieces, origins, targets)
        return self._leave_out_strays(links.pieces())

    def _close_the_gaps(self) -> bool:
        """Where no mending is left to do, squares must be missed."""
        links = self.links
        while True:
            links.mend(self.spare)
            tails, heads = links.tails, links.heads
            spare_heads = 0 if self.tour.closed or self.tour.start else 1
            if len(tails) <= self.spare and len(heads) <= spare_heads:
                return True
            loose = np.union1d(tails, heads)
            loose = links.chance.permutation(loose[~self.is_needed[loose]])
            loose = loose[self.graph.degrees[loose].argsort(kind="stable")]
            # Leaving one out frees its partner, which may then mend another.
            dropped = loose[: max(1, (len(tails) - self.spare) // 2)]
            if not len(dropped) or links.is_in.sum() - len(dropped) < self.tour.lengths.start:
                return False
            links.leave_out(dropped)

    def _shake(self, pieces: Ints, origins: Ints, targets: Ints) -> None:
        """Turn some pieces round, or else force a link out of each and mend what that breaks."""
        links, count = self.links, int(pieces.max()) + 1
        is_stray = np.arange(count) != np.bincount(pieces[links.is_in]).argmax()
        if links.chance.random() < 0.3:
            turns = is_stray & (links.chance.random(count) < 0.7)
            turns[pieces[self.has_direction]] = False
            squares = np.flatnonzero(links.is_in & turns[pieces])
            was_held = links.held[links.before[squares]]
            links.turn_round(squares)
            links.held[squares] = was_held
            return
        stray = np.where(is_stray[pieces[origins]], pieces[origins], pieces[targets])
        chosen = np.unique(stray, return_index=True)[1]
        chosen = chosen[np.unique(origins[chosen], return_index=True)[1]]
        chosen = chosen[np.unique(targets[chosen], return_index=True)[1]]
        links.link(origins[chosen], targets[chosen])
        links.held[origins[chosen]] = True
        links.mend(self.spare, _SHAKE_REACH)
        links.held[origins[chosen]] = False

    def _leave_out_strays(self, pieces: Ints) -> bool:
        links = self.links
        is_stray = links.is_in & (pieces != np.bincount(pieces[links.is_in]).argmax())
        left = links.is_in.sum() - is_stray.sum()
        if left < self.tour.lengths.start or (is_stray & self.is_needed).any():
            return False
        links.leave_out(np.flatnonzero(is_stray))
        return self._make_one_piece()

    def _read_off(self) -> Ints:
        links = self.links
        if self.start is not None:
            return links.walk(self.start)
        if len(heads := links.heads):
            return links.walk(int(heads[0]))
        last = self.end if self.end is not None else int((links.is_in & ~links.held).argmax())
        return links.walk(int(links.after[last]))

    def _has_a_free_end(self, order: Ints, surplus: int) -> bool:
        return bool(self.spare) and not self.is_needed[order[-surplus:]].any()

    def _shorten(self, order: Ints, surplus: int) -> bool:
        """Leave out some of the surplus; mending the gap may cost more of it."""
        if self._has_a_free_end(order, surplus):
            return False
        free = order[~self.is_needed[order]]
        if surplus > _A_STRETCH:  # whole rows, which leave what remains a tidy board
            free, count = np.sort(free), surplus * 3 // 4
        else:
            free, count = np.roll(free, self.links.chance.integers(len(order))), min(surplus, 2)
        if len(free) < count:
            return False
        self.links.leave_out(free[:count])
        return True
