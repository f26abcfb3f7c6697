"""Paths by graph search, on boards that can be listed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.box import direction_count
from tourwright.models.core.graph import NOWHERE, load_scipy
from tourwright.models.core.method import Answers, Method, Task, in_one_turn
from tourwright.models.paths.counting import counting, listing
from tourwright.models.paths.layers import Layers
from tourwright.models.paths.move_matrix import UNREACHED, MoveMatrix, matrix_of
from tourwright.models.paths.reachability import unreachable, walled_in
from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints
from tourwright.models.problem.notation import counted
from tourwright.models.problem.problems import Distances, Path
from tourwright.models.problem.rule import Detail, only
from tourwright.models.problem.rules.moves import ForbiddenMoves

_BEFORE_SUSPECTING_WALLS = 1_000  # effort


def search(path: Path, task: Task) -> Answer:
    matrix = matrix_of(path.board, path.piece, path.walls)
    start, end = matrix.graph.number(path.start), matrix.graph.number(path.end)
    order, parents = matrix.tree(start)
    if start != end and parents[end] < 0:
        reached = int((order < matrix.graph.size).sum())
        return Answer("infeasible", reason=walled_in(path, path.start, reached))
    shortest = matrix.way_back(parents, end)[::-1]
    if path.most_moves is not None and path.most_moves < len(shortest) - 1:
        reason = f"the shortest path has {counted(len(shortest) - 1, 'move')}"
        return Answer("infeasible", reason=reason)
    way: list[int] | None = shortest
    if path.lengths is not None:
        patterns = sorted((p for p in path.lengths if path.allows(len(p))), key=len)
        way = next(filter(None, (_with_lengths(matrix, start, end, p) for p in patterns)), None)
    elif path.moves is not None and path.looking_at(Detail.ARCS):  # it cannot always turn back
        limits.PATH_MOVES.enforce(path.moves)
        both_ways = replace(path, forbidden_moves=path.walls)  # type: ignore[call-arg]
        if (guess := search(both_ways, task)).squares is not None:
            return guess
        way = _with_lengths(matrix, start, end, [None] * path.moves)
    elif path.moves is not None:
        limits.PATH_MOVES.enforce(path.moves)
        if (path.moves - len(shortest) + 1) % 2:
            way = _of_other_parity(matrix, (order, parents), matrix.tree(end), path.moves)
        way = way and _padded(matrix, way, path.moves)
    if way is None:
        return Answer("infeasible")
    return Answer("optimal" if path.fewest else "feasible", matrix.graph.coordinates(way))


def _padded(matrix: MoveMatrix, way: list[int], moves: int) -> list[int] | None:
    """Spend the spare moves going there and back."""
    spare = (moves - len(way) + 1) // 2
    if not spare:
        return way
    onward = (targets[origins == way[0]] for origins, targets in matrix.arcs())
    aside = next((int(squares[0]) for squares in onward if len(squares)), None)
    return None if aside is None else [way[0], aside] * spare + way


def _of_other_parity(
    matrix: MoveMatrix, from_start: tuple[Ints, Ints], from_end: tuple[Ints, Ints], moves: int
) -> list[int] | None:
    """The shortest walk of the other parity is two shortest paths with one move between them."""
    there, back = matrix.distances(*from_start), matrix.distances(*from_end)
    for origins, targets in matrix.arcs():
        total = there[origins] + 1 + back[targets]
        fits = (there[origins] != UNREACHED) & (total <= moves) & (total % 2 == moves % 2)
        if fits.any():
            arc = fits.argmax()
            first_part = matrix.way_back(from_start[1], int(origins[arc]))[::-1]
            return first_part + matrix.way_back(from_end[1], int(targets[arc]))
    return None


def _with_lengths(
    matrix: MoveMatrix, start: int, end: int, pattern: Sequence[int | None]
) -> list[int] | None:
    """None is a move of any length."""
    graph = matrix.graph
    limits.LISTED_MOVES.enforce(len(pattern) * graph.size)
    came_from = np.full((len(pattern) + 1, graph.size), NOWHERE, dtype=np.int32)
    came_from[0, start] = start
    for move, wanted in enumerate(pattern):
        is_reached = came_from[move] != NOWHERE
        for origins, targets in matrix.arcs(wanted):
            goes_on = is_reached[origins]
            came_from[move + 1, targets[goes_on]] = origins[goes_on]
    if came_from[-1, end] == NOWHERE:
        return None
    way = [end]
    for layer in came_from[:0:-1]:
        way.append(int(layer[way[-1]]))
    return way[::-1]


def why_not_searchable(problem: Path | Distances) -> str | None:
    board, piece = problem.board, problem.piece
    if not board.can_be_listed:
        return "the board is past the limit of what can be listed"
    directions = direction_count(piece, board.dimension)
    if directions > limits.DIRECTIONS.most or directions * board.size > limits.LISTED_MOVES.most:
        return "the board's moves are past the limit of what can be listed"
    return None


METHOD = Method(
    "graph",
    "breadth-first search of a board that can be listed",
    why_not_searchable,
    solve=in_one_turn(search),
    can_refute=True,
    answers=Path,
    takes=only(ForbiddenMoves),
    preload=lambda path: load_scipy(),
    count=counting(Layers),
    listing=listing(Layers),
    takes_graphs=True,
)


def refute_if_unreachable(path: Path, task: Task) -> Answers:
    """No series of questions about numbers of moves can show that there is no path at all."""
    if reason := unreachable(path):
        yield Answer("infeasible", reason=reason)
    elif not METHOD.declines(path):
        task.engine.spend(_BEFORE_SUSPECTING_WALLS)
        yield None
        walk = search(replace(path, moves=None, max_moves=None, lengths=None), task)
        if walk.status == "infeasible":
            yield walk


REACHABILITY = Method(
    "reachability",
    "whether any walk leads from the start to the end",
    answers=Path,
    takes=only(ForbiddenMoves),
    takes_graphs=True,
    solve=refute_if_unreachable,
    can_refute=True,
)
