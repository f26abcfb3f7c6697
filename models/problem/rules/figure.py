"""Rules on the figure that a tour's moves draw."""

from typing import Literal, Self, TypeAlias, get_args

import numpy as np

from tourwright.models.problem.board import Board, Ints
from tourwright.models.problem.rule import Detail, Entry, Flag, Rule, Setting, Symmetry

Rotation: TypeAlias = Literal["half-turn", "third-turn", "quarter-turn", "sixth-turn"]

_ORDERS: dict[Rotation, int] = dict(zip(get_args(Rotation), (2, 3, 4, 6), strict=True))


class Symmetric(Rule[Rotation]):
    """A turn of the whole board maps the set of undirected moves onto itself."""

    key = "symmetry"
    rank = 6
    looks_at = Detail.EDGES

    @classmethod
    def read(cls, entry: Entry) -> Rotation:
        return entry.choice(list(_ORDERS))

    @property
    def order(self) -> int:
        """How many such turns make a full circle."""
        return _ORDERS[self.value]

    def objection(self, problem: Setting) -> str | None:
        if self.value not in list(_ORDERS):
            return f"it is one of {', '.join(map(repr, _ORDERS))}"
        cause = problem.board.why_no_turn(self.order)
        return cause and f"a {self.value} {cause}"

    def words(self, board: Board) -> str:
        return f"{self.value} symmetry"

    def turned(self, board: Board, squares: Ints) -> Ints:
        return board.turned(squares, self.order)

    def image(self, board: Board, symmetry: Symmetry) -> Self | None:
        """The rule survives a symmetry that commutes with the turn, or that reverses it."""
        is_square = board.mask()
        squares = np.argwhere(is_square)
        moved = symmetry(squares)
        turned, moved_then_turned = self.turned(board, squares), self.turned(board, moved)
        lands = is_square[tuple(turned.T)]
        if not np.array_equal(lands, is_square[tuple(moved_then_turned.T)]):
            return None
        turned_then_moved = symmetry(turned[lands])
        commutes = np.array_equal(turned_then_moved, moved_then_turned[lands])
        reverses = np.array_equal(self.turned(board, turned_then_moved), moved)
        return self if commutes or reverses else None


class Uncrossed(Flag):
    """No two moves meet, except at a square that both end on."""

    key = "uncrossed"
    rank = 7
    is_invariant = True
    is_adjective = True
    holds_for_prefixes = True
    looks_at = Detail.EDGES

    def objection(self, problem: Setting) -> str | None:
        if problem.board.is_planar:
            return None
        return "it needs an unwrapped two-dimensional board; remove the key"

    def words(self, board: Board) -> str:
        return "uncrossed"
