"""Paths in CP-SAT, counting axes by kind, so that the model does not grow with the dimension.

It chooses a pattern of lengths, and for each kind of axis how many take each support.
"""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.attempts import closing_in
from tourwright.models.core.encoding import CpSatEncoding
from tourwright.models.core.engine import Engine
from tourwright.models.core.method import Options
from tourwright.models.core.model import Model
from tourwright.models.paths.move_shapes import shapes_of
from tourwright.models.paths.patterns import LONGEST_SIDE, carrying_patterns, supports, track
from tourwright.models.problem import limits
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.problems import Path
from tourwright.models.problem.rule import only

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

MOST_MOVES = 8  # there are 2^moves supports
_ENTRIES_AT_ONCE = 200_000
Counts: TypeAlias = dict[tuple[int, int], "IntVar"]  # by (group of kinds, support)


class Axes:
    def __init__(self, path: Path) -> None:
        self.path, self.moves = path, path.move_count()
        self.active = sorted(shapes_of(path.piece, path.board.dimension)[0].parts[1])
        shape = (LONGEST_SIDE + 1,) * 3
        codes = np.ravel_multi_index((path.board.sides, path.start, path.end), shape)
        distinct, self.kind_of, self.copies = np.unique(
            codes, return_inverse=True, return_counts=True
        )
        self.kinds = np.column_stack(np.unravel_index(distinct, shape))
        self.takes_part = (np.arange(1 << self.moves)[:, None] >> np.arange(self.moves) & 1) == 1

    def candidates(self) -> Iterator[Ints]:
        """The patterns that carry every axis, and could make enough axes active in each move."""
        room = sorted(self.path.board.sides)[-self.active[0]] - 1  # on each active axis
        longest = 1 if self.path.piece.king_steps else room
        given = self.path.patterns_of(self.moves)
        if given is None:
            lengths = sorted(range(1, longest + 1), key=lambda length: abs(2 * length - longest))
            batches = carrying_patterns(self.kinds, lengths, self.moves)
        else:
            given = [pattern for pattern in given if max(pattern, default=0) <= longest]
            batches = iter([np.array(given, dtype=np.int64).reshape(len(given), self.moves)])
        size, most = 1, max(1, _ENTRIES_AT_ONCE // (len(self.kinds) << self.moves))
        for batch in batches:
            while len(batch):
                patterns, batch = batch[:size], batch[size:]
                size = min(4 * size, most)  # the first nearly always works
                able = supports(patterns, self.kinds)
                may_move = self.copies @ (able @ self.takes_part)
                useful = np.all(able.any(axis=2), axis=1) & (may_move >= self.active[0]).all(axis=1)
                if useful.any():
                    yield patterns[useful]


def encode_patterns(axes: Axes, patterns: Ints) -> CpSatEncoding:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    followed = [model.new_bool_var(f"pattern{tuple(pattern)}") for pattern in patterns.tolist()]
    model.add_exactly_one(followed)
    if not followed:
        return CpSatEncoding(model, lambda values: values)
    # Kinds that every pattern treats alike are counted together.
    able, group_of = np.unique(supports(patterns, axes.kinds), axis=1, return_inverse=True)
    group_of_axis = group_of.ravel()[axes.kind_of]
    sizes = np.bincount(group_of_axis).tolist()
    counts = {
        (group, support): model.new_int_var(0, sizes[group], f"axes({group},{support})")
        for group, support in np.argwhere(able.any(axis=0)).tolist()
    }
    every_axis_is_carried(model, counts, sizes, able, followed)
    enough_axes_are_active(model, counts, axes)

    def decode(values: Ints) -> Ints:
        pattern = patterns[values[: len(patterns)].argmax()].tolist()
        taken = values[[count.index for count in counts.values()]]
        support_of = np.empty_like(group_of_axis)
        support_of[group_of_axis.argsort()] = np.repeat([support for _, support in counts], taken)
        cases, case_of = np.unique(axes.kind_of << axes.moves | support_of, return_inverse=True)
        split = (divmod(case, 1 << axes.moves) for case in cases.tolist())
        tracks = [track(pattern, axes.kinds[kind].tolist(), support) for kind, support in split]
        return np.array(tracks)[case_of].T

    return CpSatEncoding(model, decode)


def every_axis_is_carried(
    model: "CpModel", counts: Counts, sizes: list[int], able: Bools, followed: list["IntVar"]
) -> None:
    by_group: list[list[IntVar]] = [[] for _ in sizes]
    for (group, support), count in counts.items():
        by_group[group].append(count)
        allowing = [followed[pattern] for pattern in np.flatnonzero(able[:, group, support])]
        model.add(count == 0).only_enforce_if([~pattern for pattern in allowing])
    for size, shares in zip(sizes, by_group, strict=True):
        model.add(sum(shares) == size)


def enough_axes_are_active(model: "CpModel", counts: Counts, axes: Axes) -> None:
    from ortools.sat.python.cp_model import Domain, LinearExpr

    allowed = Domain.from_values(axes.active)
    for move in range(axes.moves):
        active = [count for (_, support), count in counts.items() if support >> move & 1]
        model.add_linear_expression_in_domain(LinearExpr.sum(active), allowed)


def encode(path: Path, options: Options) -> CpSatEncoding:
    axes, found = Axes(path), 0
    batches = [np.zeros((0, axes.moves), dtype=np.int64)]
    for batch in axes.candidates():
        batches.append(batch)
        found += len(batch)
        limits.CP_SAT_VARIABLES.enforce(found * len(axes.kinds) << axes.moves)
    return encode_patterns(axes, np.vstack(batches))


def search(path: Path, engine: Engine, effort: int | None) -> Answer:
    if path.move_count() > MOST_MOVES:
        return Answer("unknown", reason=f"model kinds states at most {MOST_MOVES} moves")
    axes = Axes(path)
    for patterns in axes.candidates():
        if (answer := engine.solve(encode_patterns(axes, patterns), effort)).status != "infeasible":
            return answer
    return engine.solve(encode_patterns(axes, np.zeros((0, axes.moves), dtype=np.int64)), effort)


def objection(problem: Path) -> str | None:
    board, piece = problem.board, problem.piece
    if piece.leaps or piece.rides or (piece.king_steps and piece.slides):
        return "it is for kings, rooks, bishops and queens"
    if board.holes or board.wrapped_axes:
        return "holes and wrapping make the axes depend on each other"
    if max(board.sides) > LONGEST_SIDE:
        return f"it is for sides up to {LONGEST_SIDE}"
    if max([problem.moves or 0, *map(len, problem.lengths or ())]) > MOST_MOVES:
        return f"it states at most {MOST_MOVES} moves"
    return None


MODEL = Model(
    "kinds",
    "counts axes by kind, at any dimension",
    objection,
    encode,
    solve=closing_in(lambda path, task: partial(search, path, task.engine)),
    backend="cp-sat",
    answers=Path,
    takes=only(),
)
