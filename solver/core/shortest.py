"""The questions that find the fewest moves of a path."""

from collections.abc import Iterator
from dataclasses import replace

from tourwright.models.core.model import Answer, Variant
from tourwright.models.paths import breadth_first
from tourwright.models.paths.reachability import SPARE_MOVES, gave_up, least_moves
from tourwright.models.problem.objectives import FewestMoves
from tourwright.models.problem.problems import Path
from tourwright.solver.backends.engine import LocalEngine
from tourwright.solver.core.optimising import Bracket, Question, close_in

_SUSPECT_WALLS_AFTER = 3  # counts of moves refuted
_SUSPECT_EFFORT = 30_000  # for each count, where a square may be walled off unseen


def fewest_moves(path: Path, variant: Variant, engine: LocalEngine, shortcuts: bool) -> Answer:
    """Try each number of moves in turn. It serves "at most" too."""
    needed, patterns = least_moves(path), {len(pattern) for pattern in path.lengths or ()}
    beyond = max(patterns, default=path.board.size - 1) + 1
    if path.max_moves is not None:
        beyond = min(beyond, path.max_moves + 1)
    bracket = Bracket(FewestMoves(path), needed if shortcuts else 0, beyond)
    searchable = not breadth_first.MODEL.declines(path)
    is_endless = path.max_moves is None and not searchable
    effort = _SUSPECT_EFFORT if is_endless and (path.board.holes or path.stated) else None
    patience = needed + SPARE_MOVES + max(path.board.sides).bit_length()

    def questions() -> Iterator[Question]:
        while bracket.is_open:
            moves = bracket.least
            if patterns and moves not in patterns:
                bracket.least += 1
                continue
            if not patterns and searchable and moves == needed + _SUSPECT_WALLS_AFTER:
                walk = breadth_first.search(replace(path, max_moves=None), {}, engine, None)
                if walk.status == "infeasible":
                    bracket.least, bracket.reason = beyond, walk.reason
                    return
            if patterns or not is_endless or moves <= patience:
                yield range(moves, moves + 1), effort
            if bracket.is_open and bracket.least == moves:
                bracket.reason = gave_up(moves).reason
                return

    answer = close_in(bracket, questions(), variant, engine)
    return replace(answer, status="feasible") if bracket.best and not path.fewest else answer
