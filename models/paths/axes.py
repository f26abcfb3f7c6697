"""Paths in CP-SAT, with variables for every axis of every move. No square is ever listed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tourwright.models.core.answer import Answer
from tourwright.models.core.encoding import CpSatEncoding
from tourwright.models.core.engine import Engine
from tourwright.models.core.method import Options
from tourwright.models.core.model import Model
from tourwright.models.paths.move_shapes import MoveShape, most_repeats, shapes_of
from tourwright.models.problem import limits
from tourwright.models.problem.board import Board, Square
from tourwright.models.problem.problems import Path
from tourwright.models.problem.rule import only
from tourwright.models.problem.rules.moves import ForbiddenMoves

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

_MOST_DECIDED = 10_000  # moves times axes


@dataclass(frozen=True)
class AxisMove:
    """`goes[shape, size][axis]` is two Booleans: up, or down, by that size for each repeat."""

    origin: list["IntVar"]
    target: list["IntVar"]
    shapes: list[MoveShape]
    chosen: list["IntVar"]
    repeats: "IntVar"
    goes: dict[tuple[int, int], list[tuple["IntVar", "IntVar"]]]

    def units(self, axis: int) -> Iterator[tuple["IntVar", int]]:
        """Each signed change that one repeat may make along an axis, with its Boolean."""
        for (_, size), axes in self.goes.items():
            yield from zip(axes[axis], (size, -size), strict=True)


def encode(path: Path, options: Options) -> CpSatEncoding:
    from ortools.sat.python import cp_model

    model, board, count = cp_model.CpModel(), path.board, path.move_count()
    shapes = shapes_of(path.piece, board.dimension)
    sizes = sum(len(shape.parts) for shape in shapes)
    per_axis = 1 + 2 * sizes + 3 * len(board.holes) + 2 * len(path.walls)
    limits.CP_SAT_VARIABLES.enforce(count * board.dimension * per_axis)
    longest = max((shape.length for shape in shapes), default=0)
    limits.CP_SAT_SUM.enforce(2 * (longest * _repeats_needed(board, shapes) + max(board.sides)))
    squares = [
        [
            model.new_int_var(0, side - 1, f"at({step},{axis})")
            for axis, side in enumerate(board.sides)
        ]
        for step in range(count + 1)
    ]
    moves = [_new_move(model, board, shapes, *squares[step : step + 2]) for step in range(count)]
    for square, given in ((squares[0], path.start), (squares[-1], path.end)):
        for coordinate, value in zip(square, given, strict=True):
            model.add(coordinate == value)
    for move in moves:
        active_axes_go_the_same_distance(model, board, move)
        enough_axes_are_active(model, move)
        if board.wrapped_axes:
            does_not_stay_in_place(model, move)
        if board.holes:
            model.add_forbidden_assignments(move.target, sorted(board.holes))
        if path.walls:
            walls = sorted(origin + target for origin, target in path.walls)
            model.add_forbidden_assignments(move.origin + move.target, walls)
        for hole in sorted(board.holes) if path.piece.slides else ():
            does_not_slide_over(model, board, move, hole)
    if (patterns := path.patterns_of(count)) is not None:
        lengths_follow_a_pattern(model, moves, patterns)
    indices = [[coordinate.index for coordinate in square] for square in squares]
    return CpSatEncoding(model, lambda values: values[indices])


def decided(path: Path, engine: Engine) -> Answer:
    """For a method that has narrowed the number of moves down to one."""
    if path.move_count() * path.board.dimension > _MOST_DECIDED:
        return Answer("unknown")
    return engine.solve(encode(path, {}))


def _repeats_needed(board: Board, shapes: list[MoveShape]) -> int:
    """No more than a slide can use, so that long rides stay within CP-SAT's integers."""
    lengths = [shape.length for shape in shapes if shape.slides]
    if not lengths:
        return 1
    return most_repeats(board) if board.wrapped_axes else max(max(board.sides) // min(lengths), 1)


def _new_move(
    model: "CpModel",
    board: Board,
    shapes: list[MoveShape],
    origin: list["IntVar"],
    target: list["IntVar"],
) -> AxisMove:
    chosen = [model.new_bool_var("way") for _ in shapes]
    model.add_exactly_one(chosen)
    repeats = model.new_int_var(1, _repeats_needed(board, shapes), "repeats")
    for shape, is_chosen in zip(shapes, chosen, strict=True):
        if not shape.slides:
            model.add(repeats == 1).only_enforce_if(is_chosen)
    goes = {
        (index, size): [(model.new_bool_var("up"), model.new_bool_var("down")) for _ in origin]
        for index, shape in enumerate(shapes)
        for size in shape.parts
    }
    return AxisMove(origin, target, shapes, chosen, repeats, goes)


def active_axes_go_the_same_distance(model: "CpModel", board: Board, move: AxisMove) -> None:
    """All active axes share one number of repeats, and the others keep still."""
    for axis, side in enumerate(board.sides):
        change, units = move.target[axis] - move.origin[axis], list(move.units(axis))
        if axis in board.wrapped_axes:
            longest = max((size for _, size in units), default=0)
            most = longest * _repeats_needed(board, move.shapes) // side + 1
            change += side * model.new_int_var(-most, most, "laps")
        model.add_at_most_one(active for active, _ in units)
        for active, unit in units:
            model.add(change == unit * move.repeats).only_enforce_if(active)
        model.add(change == 0).only_enforce_if([~active for active, _ in units])


def enough_axes_are_active(model: "CpModel", move: AxisMove) -> None:
    """The number of active axes lies in the piece's set: for the S-bishop, two or more."""
    from ortools.sat.python.cp_model import Domain, LinearExpr

    for (shape, size), axes in move.goes.items():
        active = LinearExpr.sum([direction for pair in axes for direction in pair])
        allowed = Domain.from_values(sorted(move.shapes[shape].parts[size]))
        model.add_linear_expression_in_domain(active, allowed).only_enforce_if(move.chosen[shape])
        model.add(active == 0).only_enforce_if(~move.chosen[shape])


def _some_differ(model: "CpModel", pairs: Iterator[tuple[Any, Any]]) -> list["IntVar"]:
    flags = []
    for left, right in pairs:
        flags.append(model.new_bool_var("differs"))
        model.add(left != right).only_enforce_if(flags[-1])
    return flags


def does_not_stay_in_place(model: "CpModel", move: AxisMove) -> None:
    model.add_bool_or(_some_differ(model, zip(move.origin, move.target, strict=True)))


def does_not_slide_over(model: "CpModel", board: Board, move: AxisMove, hole: Square) -> None:
    """One active axis says after how many repeats the hole would be met. That is too soon or too
    late, or some axis is then not at the hole."""
    most = max(board.sides) // min((size for _, size in move.goes), default=1) + 1
    met_after = model.new_int_var(-most, most, "met_after")
    leading = [model.new_bool_var("leading") for _ in hole]
    escapes = [model.new_bool_var("behind"), model.new_bool_var("beyond")]
    model.add_exactly_one(leading)
    model.add(met_after <= 0).only_enforce_if(escapes[0])
    model.add(met_after >= move.repeats).only_enforce_if(escapes[1])
    for axis, leads in enumerate(leading):
        gap, units = hole[axis] - move.origin[axis], list(move.units(axis))
        escapes.append(off_line := model.new_bool_var("off_line"))
        model.add_bool_or(~leads, *(active for active, _ in units))
        model.add(gap != 0).only_enforce_if(off_line, *(~active for active, _ in units))
        for active, unit in units:
            left_over = gap - unit * met_after
            model.add_linear_constraint(left_over, 0, abs(unit) - 1).only_enforce_if(active, leads)
            model.add(left_over != 0).only_enforce_if(active, off_line)
            if abs(unit) == 1:  # implied, but the solver would find it one value at a time
                model.add_bool_or(~active, ~leads, ~off_line)
    model.add_bool_or(escapes)


def lengths_follow_a_pattern(
    model: "CpModel", moves: list[AxisMove], patterns: list[tuple[int, ...]]
) -> None:
    followed = [model.new_bool_var(f"pattern{pattern}") for pattern in patterns]
    model.add_exactly_one(followed)
    for pattern, is_followed in zip(patterns, followed, strict=True):
        for move, length in zip(moves, pattern, strict=True):
            for shape, chosen in zip(move.shapes, move.chosen, strict=True):
                has_the_length = shape.length * move.repeats == length
                model.add(has_the_length).only_enforce_if(is_followed, chosen)


def objection(problem: Path) -> str | None:
    board, piece = problem.board, problem.piece
    if not (board.wrapped_axes and piece.slides):
        return None
    if board.holes:
        return "it cannot tell which holes block a slide that wraps"
    if most_repeats(board) > limits.NUMBER.most:
        return "a slide on this board may wrap too often for its integers"
    shortest = min(board.sides[axis] for axis in board.wrapped_axes)
    longest = max((length for pattern in problem.lengths or () for length in pattern), default=0)
    if longest > (1 if piece.rides else shortest):
        return "it cannot tell whether a slide of a given length passes its own origin"
    return None


MODEL = Model(
    "axes",
    "variables for every axis of every move",
    objection,
    encode,
    backend="cp-sat",
    answers=Path,
    takes=only(ForbiddenMoves),
)
