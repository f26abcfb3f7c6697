"""Short reasons why one square cannot be reached from another, or not soon."""

import math

import numpy as np

from tourwright.models.core.box import direction_count, leap_vectors, ride_vectors
from tourwright.models.paths.move_shapes import shapes_of
from tourwright.models.problem import limits
from tourwright.models.problem.board import Square
from tourwright.models.problem.notation import counted
from tourwright.models.problem.problems import Path

SPARE_MOVES = 24  # how many counts of moves are tried before a search gives up
_FLOOD_WORK = 2_000_000
_FLOOD_SQUARES = 200


def unreachable(path: Path) -> str | None:
    """Valid for every piece and box. Neither argument lists the board."""
    if path.start == path.end or not path.board.is_box:
        return None
    return _off_the_lattice(path) or _walled_in(path, path.start) or _walled_in(path, path.end)


def _off_the_lattice(path: Path) -> str | None:
    board, name = path.board, path.piece.name
    shapes = shapes_of(path.piece, board.dimension)
    unit = math.gcd(*(size for shape in shapes for size in shape.parts)) or 1
    parities = []  # of the units that each axis must go; wrapping may leave the choice open
    for axis, (start, end) in enumerate(zip(path.start, path.end, strict=True)):
        lap = board.sides[axis] if axis in board.wrapped_axes else 0
        common = math.gcd(unit, lap)
        if (end - start) % common:
            return (
                f"divisibility: the {name} changes coordinate {axis} only by multiples of {common},"
                f" and the two squares differ in it by {abs(end - start)}"
            )
        if lap // common % 2 == 0:
            parities.append((end - start) // common % 2)
    odd_axes: set[int] = set()  # how many axes one move can change by an odd number of units
    for shape in shapes:
        odd = [counts for size, counts in shape.parts.items() if size // unit % 2]
        odd_axes |= odd[0] if len(odd) == 1 else {sum(map(min, odd))}
    keeps_colour = all(count % 2 == 0 for count in odd_axes) and len(parities) == board.dimension
    if keeps_colour and sum(parities) % 2:
        scale = f" on the grid of squares {unit} apart" if unit > 1 else ""
        return f"colour: the {name} keeps to one colour{scale}, and the end is of the other"
    if odd_axes <= {0, board.dimension} and len(set(parities)) > 1:
        return (
            f"colour: the {name} changes all coordinates by odd multiples of {unit} or all by even"
            " ones, and the two squares differ by some of each"
        )
    return None


def _walled_in(path: Path, origin: Square) -> str | None:
    """Flood a little way from one square. A slide reaches nothing that its single steps do not."""
    board, piece = path.board, path.piece
    if _least_neighbours(path, origin) > _FLOOD_SQUARES:
        return None
    directions = direction_count(piece, board.dimension)
    if directions > limits.DIRECTIONS.most or directions * board.dimension > _FLOOD_WORK:
        return None
    vectors = leap_vectors(piece, board.dimension) + ride_vectors(piece, board.dimension)
    steps, sides = np.array(vectors).reshape(-1, board.dimension), np.array(board.sides)
    most = min(_FLOOD_SQUARES, _FLOOD_WORK // max(steps.size, 1))
    seen, waiting = {origin}, [origin]
    for square in waiting:
        landings = np.where(board.wraps, (square + steps) % sides, square + steps)
        landings = landings[((landings >= 0) & (landings < sides)).all(axis=1)]
        fresh = set(map(tuple, landings.tolist())) - seen - board.holes
        if path.walls and not piece.slides:  # a slide goes over a forbidden step
            moves = {to: (square, to) if origin == path.start else (to, square) for to in fresh}
            fresh = {to for to, move in moves.items() if move not in path.walls}
        seen |= fresh
        waiting += fresh
        if {path.start, path.end} <= seen or len(seen) > most:
            return None
    return walled_in(path, origin, len(seen))


def _least_neighbours(path: Path, origin: Square) -> int:
    """Found without listing the directions: any axes with room for a move give a square."""
    room = np.maximum(origin, np.subtract(path.board.sides, 1) - origin)
    most = 0
    for shape in shapes_of(path.piece, path.board.dimension):
        roomy = int(np.count_nonzero(room >= shape.length))
        for axes in (shape.least_axes, shape.most_axes):
            if 0 < axes <= roomy:  # a binomial coefficient, which is cut short
                most = max(most, math.comb(roomy, min(axes, roomy - axes, 2)))
    return most - len(path.board.holes) - len(path.walls)


def walled_in(path: Path, origin: Square, reached: int) -> str:
    here, there = (path.start, path.end) if origin == path.start else (path.end, path.start)
    a, b = path.board.name_of(here), path.board.name_of(there)
    words = path.board.words
    others = f"{reached - 1:,} other {words.square if reached == 2 else words.squares}"
    if origin == path.start:
        return f"walled in: from {a} the {path.piece.name} reaches {others}, and never {b}"
    return f"walled in: the {path.piece.name} reaches {a} from {others}, and never from {b}"


def too_far(path: Path) -> str | None:
    if path.most_moves is None or (least := least_moves(path)) <= path.most_moves:
        return None
    return f"the {path.piece.name} needs at least {counted(least, 'move')} to go so far"


def least_moves(path: Path) -> int:
    """A move changes only so many axes, and a leap each by only so much."""
    board = path.board
    if not board.is_box:
        return 0
    gaps = np.abs(np.subtract(path.end, path.start))
    gaps = np.where(board.wraps, np.minimum(gaps, board.sides - gaps), gaps)
    shapes = shapes_of(path.piece, board.dimension)
    if not shapes:
        return 0
    least = _rounded_up(int(np.count_nonzero(gaps)), max(shape.most_axes for shape in shapes))
    if path.piece.slides:
        return least
    longest = max(shape.length for shape in shapes)
    farthest = max(sum(size * max(n) for size, n in shape.parts.items()) for shape in shapes)
    on_one_axis, in_all = int(gaps.max()), sum(gaps.tolist())
    return max(least, _rounded_up(on_one_axis, longest), _rounded_up(in_all, farthest))


def _rounded_up(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)
