"""Moves that a route must make, and moves that it must not."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from tourwright.models.problem.board import Board, Square, as_square
from tourwright.models.problem.movement.kinds import movement_of
from tourwright.models.problem.notation import counted
from tourwright.models.problem.rule import Detail, Entry, Rule, Setting, Spelling, Symmetry, images

_FORMS = "moves such as [[a1, b3], {from: c2, to: d4}]"


class Move(NamedTuple):
    """Without a direction it may be made either way, and its lower square is kept first."""

    origin: Square
    target: Square
    is_directed: bool = False

    def name(self, board: Board) -> str:
        origin, target = board.name_of(self.origin), board.name_of(self.target)
        if self.is_directed:
            return f"from {origin} to {target}"
        return "-".join(sorted((origin, target)))


class MoveList(Rule[tuple[Move, ...]]):
    noun: ClassVar[str]
    is_for_graphs = True

    @classmethod
    def read(cls, entry: Entry) -> tuple[Move, ...]:
        return tuple(map(_read_move, entry.items(_FORMS)))

    @classmethod
    def of(cls, value: Iterable[Any]) -> Self:
        return cls(tuple(sorted(set(map(_as_move, value)))))

    def written(self, spell: Spelling = tuple) -> object:
        moves = ((spell(a), spell(b), directed) for a, b, directed in self.value)
        return [{"from": a, "to": b} if directed else [a, b] for a, b, directed in moves]

    def objection(self, problem: Setting) -> str | None:
        board, movement = problem.board, movement_of(problem.board, problem.piece)
        origins, targets, is_directed = zip(*self.value, strict=True)
        if stray := board.why_not_on(chain.from_iterable(zip(origins, targets, strict=True))):
            return stray
        ends = np.array([origins, targets])
        is_a_move = movement.joins(*ends) | (movement.joins(*ends[::-1]) & ~np.array(is_directed))
        if is_a_move.all():
            return None
        return f"{self.value[is_a_move.argmin()].name(board)} is not {movement.in_words}"

    @property
    def looks_at(self) -> Detail:
        return Detail.ARCS if any(move.is_directed for move in self.value) else Detail.EDGES

    def words(self, board: Board) -> str:
        return counted(len(self.value), self.noun)

    def label(self, board: Board) -> str:
        return "; ".join(f"{self.noun} {move.name(board)}" for move in self.value)

    def image(self, board: Board, symmetry: Symmetry) -> Self:
        origins, targets, directed = zip(*self.value, strict=True)
        return self.of(map(Move, images(origins, symmetry), images(targets, symmetry), directed))

    def reversal(self) -> Self:
        return self.of(Move(target, origin, directed) for origin, target, directed in self.value)

    @cached_property
    def arcs(self) -> frozenset[tuple[Square, Square]]:
        """Each move as (origin, target), in each direction that it stands for."""
        backwards = ((b, a) for a, b, is_directed in self.value if not is_directed)
        return frozenset([*((a, b) for a, b, _ in self.value), *backwards])


class _OfEachMove(MoveList):
    """A rule that says the same of each move in its list."""

    absent = ()

    def parts(self) -> list[Self]:
        return [type(self)((move,)) for move in self.value]


class RequiredMoves(_OfEachMove):
    """The tour makes each of them, at any time. The closing move counts."""

    key = "required_moves"
    noun = "required move"

    @classmethod
    def of(cls, value: Iterable[Any]) -> Self:
        """A move that is required in one direction need not be listed without it too."""
        moves = set(map(_as_move, value))
        return super().of(moves - {_as_move((a, b)) for a, b, is_directed in moves if is_directed})


class ForbiddenMoves(_OfEachMove):
    """None of them is made. Their squares are still neighbours."""

    key = "forbidden_moves"
    noun = "forbidden move"
    is_for_paths = True
    holds_for_prefixes = True

    @classmethod
    def of(cls, value: Iterable[Any]) -> Self:
        return cls.of_arcs(super().of(value).arcs)

    @classmethod
    def of_arcs(cls, arcs: frozenset[tuple[Square, Square]]) -> Self:
        """A move that is forbidden in both directions is one wall, however it was written."""
        moves = (Move(a, b, is_directed=(b, a) not in arcs) for a, b in sorted(arcs))
        return cls(tuple(move for move in moves if move.is_directed or move.origin <= move.target))


def _read_move(entry: Entry) -> Move:
    if entry.is_mapping():
        ends = [(key.choice(("from", "to")), value) for key, value in entry.pairs(_FORMS)]
        if sorted(key for key, _ in ends) != ["from", "to"]:
            entry.refuse("a move with a direction has one 'from' and one 'to'")
        return Move(dict(ends)["from"].square(), dict(ends)["to"].square(), is_directed=True)
    squares = entry.items(_FORMS)
    if len(squares) != 2:
        entry.refuse(f"a move has two squares, and this has {len(squares)}; write {_FORMS}")
    return Move(squares[0].square(), squares[1].square())


def _as_move(given: Any) -> Move:
    if isinstance(given, Mapping):
        move = Move(given["from"], given["to"], is_directed=True)
    elif isinstance(given, Move):
        move = given
    else:
        origin, target = given
        move = Move(origin, target)
    a, b = as_square(move.origin), as_square(move.target)
    return Move(a, b, is_directed=True) if move.is_directed else Move(min(a, b), max(a, b))
