"""How many axes take each walk, and how often each leap is made, as an integer programme.

The steps of the walks must be those of the leaps. Every path gives a solution, so the least is a
bound. The programme does not grow with the dimension.
"""

import math
from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from tourwright.models.paths.totals.walks import Group, Walk
from tourwright.models.problem.board import Ints, Vector

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar, LinearExpr


def _sum(terms: "list[IntVar] | list[LinearExpr]") -> "LinearExpr":
    from ortools.sat.python.cp_model import LinearExpr

    return LinearExpr.sum(terms)


class GapProgramme:
    """If it `is_relaxed`, an axis may also take a walk that is too long to have been listed."""

    def __init__(
        self, groups: list[Group], leaps: list[Vector], moves: range, is_relaxed: bool
    ) -> None:
        from ortools.sat.python import cp_model

        self.model, self._most = cp_model.CpModel(), moves.stop - 1
        self._most_steps = self._most * max(map(len, leaps))
        self.made = {leap: self.model.new_int_var(0, self._most, "made") for leap in leaps}
        self.taking: dict[tuple[Group, Walk], IntVar] = {}
        self.unlisted = {
            group: self.model.new_int_var(0, len(group.axes) if is_relaxed else 0, "unlisted")
            for group in groups
        }
        self._steps: dict[int, list[LinearExpr]] = {size: [] for leap in leaps for size in leap}
        self._axes_with: dict[int, list[IntVar]] = defaultdict(list)  # by the size of a step
        self._enough: dict[tuple[frozenset[int], int], IntVar] = {}
        self._total = _sum(list(self.made.values()))
        for group in groups:
            self._each_axis_takes_a_walk(group)
        self._an_axis_steps_once_in_a_move()
        if is_relaxed:
            self._unlisted_walks_are_long()
        for size in self._steps:
            self._steps_make_whole_leaps(size)
        self._leaps_cover_the_gaps()
        self.model.add_linear_constraint(self._total, moves.start, self._most)
        self.model.minimize(self._total)

    def exclude(self, values: Ints) -> None:
        """Some walk of this solution must be taken less often."""
        is_rarer = []
        for taking in self.taking.values():
            if count := int(values[taking.index]):
                is_rarer.append(self.model.new_bool_var("rarer"))
                self.model.add(taking < count).only_enforce_if(is_rarer[-1])
        self.model.add_bool_or(is_rarer)

    def _each_axis_takes_a_walk(self, group: Group) -> None:
        by_axes = defaultdict(list)
        for walk, able in group.walks().items():
            if len(walk) <= self._most:
                taking = self.model.new_int_var(0, able.bit_count(), "taking")
                self.taking[group, walk] = taking
                by_axes[able].append(taking)
                for size, copies in Counter(walk).items():
                    self._steps[size].append(copies * taking)
                    self._axes_with[size].append(taking)
        listed = [taking for alike in by_axes.values() for taking in alike]
        self.model.add(_sum(listed) + self.unlisted[group] == len(group.axes))
        for axes in by_axes:  # Hall's condition, for these sets only
            if axes.bit_count() < len(group.axes):
                within = [x for able, alike in by_axes.items() if not able & ~axes for x in alike]
                self.model.add(_sum(within) <= axes.bit_count())

    def _moves_with(self, sizes: frozenset[int]) -> "LinearExpr":
        return _sum([made for leap, made in self.made.items() if sizes.intersection(leap)])

    def _only_with_moves(self, axes: "IntVar", sizes: frozenset[int], moves: int) -> None:
        if (sizes, moves) not in self._enough:
            self._enough[sizes, moves] = self.model.new_bool_var("enough")
            self.model.add(self._moves_with(sizes) >= moves * self._enough[sizes, moves])
        self.model.add(axes == 0).only_enforce_if(~self._enough[sizes, moves])

    def _an_axis_steps_once_in_a_move(self) -> None:
        mixed = {frozenset(leap) for leap in self.made if len(set(leap)) > 1}
        for (_, walk), taking in self.taking.items():
            for sizes in [*(frozenset([size]) for size in set(walk)), *mixed]:
                if (steps := sum(size in sizes for size in walk)) > 1:
                    self._only_with_moves(taking, sizes, steps)

    def _unlisted_walks_are_long(self) -> None:
        """Their steps are pooled: they need only be enough, and as long as the gaps in all."""
        model, dimension = self.model, sum(len(group.axes) for group in self.unlisted)
        axes = model.new_int_var(0, dimension, "axes")
        model.add(axes == _sum(list(self.unlisted.values())))
        pooled = {size: model.new_int_var(0, self._most_steps, "steps") for size in self._steps}
        is_any, are_several = model.new_bool_var("any"), model.new_bool_var("several")
        model.add(axes >= is_any)
        model.add(axes >= 2 * are_several)
        for size, steps in pooled.items():
            self._steps[size].append(steps)
            needed = [group.least_uses(size) * count for group, count in self.unlisted.items()]
            model.add(steps >= _sum(needed))
            model.add(steps == 0).only_enforce_if(~is_any)
            model.add(steps <= self._moves_with(frozenset([size]))).only_enforce_if(~are_several)
        fewest = [(group.depth + 1) * count for group, count in self.unlisted.items()]
        gaps = [group.gap * count for group, count in self.unlisted.items()]
        model.add(_sum(list(pooled.values())) >= _sum(fewest))
        model.add(_sum([size * steps for size, steps in pooled.items()]) >= _sum(gaps))
        for group, count in self.unlisted.items():
            self._only_with_moves(count, frozenset(self._steps), group.depth + 1)

    def _leaps_cover_the_gaps(self) -> None:
        """The walks imply it, but branching on them would never see a colour or a remainder."""
        model, unit = self.model, math.gcd(*self._steps)
        distance = sum(group.gap * len(group.axes) for group in self.unlisted)
        changes = _sum([made for leap, made in self.made.items() if sum(leap) // unit % 2])
        model.add(changes == distance // unit % 2 + 2 * model.new_int_var(0, self._most, "pairs"))
        if unit not in self._steps:
            covered = _sum([sum(leap) * made for leap, made in self.made.items()])
            back = [size * model.new_int_var(0, self._most_steps, "back") for size in self._steps]
            model.add(covered == distance + 2 * _sum(back))

    def _steps_make_whole_leaps(self, size: int) -> None:
        copies = {leap: leap.count(size) for leap in self.made if size in leap}
        steps = _sum(self._steps[size])
        self.model.add(steps == _sum([count * self.made[leap] for leap, count in copies.items()]))
        for leap, count in copies.items():
            if count > 1:
                axes = _sum([*self._axes_with[size], *self.unlisted.values()])
                is_made = self.model.new_bool_var("is_made")
                self.model.add(self.made[leap] == 0).only_enforce_if(~is_made)
                self.model.add(axes >= count * is_made)
        # A rounding cut. If the axes with this gap do not fill whole moves, then those that are
        # over must walk otherwise, or the last move is filled up.
        width = max(copies.values())
        for group in self.unlisted:
            direct = self.taking.get((group, (size,))) if group.gap == size else None
            if direct is not None and (over := len(group.axes) % width):
                moves = self._moves_with(frozenset([size]))
                whole = len(group.axes) // width
                self.model.add(direct <= width * whole + over * (moves - whole))
