"""The four problems."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from tourwright.models.problem.board import Board, Square, Vector
from tourwright.models.problem.pieces import KING, Piece

Parity: TypeAlias = Literal["odd", "even"]
Turn: TypeAlias = Literal["half-turn", "quarter-turn"]


@dataclass(frozen=True)
class Path:
    """Moves from one square to another. Squares may repeat."""

    board: Board
    piece: Piece
    start: Square
    end: Square
    moves: int | None = None
    max_moves: int | None = None
    lengths: tuple[tuple[int, ...], ...] | None = None
    name: str | None = None

    @property
    def fewest(self) -> bool:
        return self.moves is None and self.max_moves is None

    def allows(self, move_count: int) -> bool:
        if self.moves is not None:
            return move_count == self.moves
        return self.max_moves is None or move_count <= self.max_moves


@dataclass(frozen=True)
class Tour:
    """Moves that visit no square twice."""

    board: Board
    piece: Piece
    missing: range = range(1)  # the allowed numbers of squares left out
    fewest: bool = False  # whether the least of them is wanted
    parity: Parity | None = None
    rapidly_filling: bool | None = None
    closed: bool = False
    start: Square | None = None
    end: Square | None = None
    clues: tuple[tuple[int, Square], ...] = ()  # (1-based step, square)
    symmetry: Turn | None = None
    uncrossed: bool = False
    name: str | None = None

    def missing_exactly(self, count: int) -> "Tour":
        return self.missing_within(range(count, count + 1))

    def missing_within(self, counts: range) -> "Tour":
        return replace(self, missing=counts, fewest=False)

    @property
    def is_complete(self) -> bool:
        return self.missing == range(1)

    @property
    def is_king_on_rectangle(self) -> bool:
        return self.piece.is_king and self.board.is_rectangle

    @property
    def has_order_rules(self) -> bool:
        """Whether a rule looks at when squares are visited, and not only at the moves made."""
        return bool(self.parity or self.clues)

    @property
    def rules(self) -> list[str]:
        """The keys that restrict the tour, `missing` aside."""
        keys = ("parity", "closed", "start", "end", "clues", "symmetry", "uncrossed")
        filling = [] if self.rapidly_filling is None else ["rapidly_filling"]
        return [key for key in keys if getattr(self, key)] + filling


@dataclass(frozen=True)
class Bounce:
    """A bishop that turns at each edge and stops in a corner."""

    board: Board
    start: Square = (0, 0)
    direction: Vector = (1, 1)
    name: str | None = None


@dataclass(frozen=True)
class Distances:
    """The fewest moves between all ordered pairs of squares."""

    board: Board
    piece: Piece
    name: str | None = None


Problem: TypeAlias = Path | Tour | Bounce | Distances


def king_tour(rows: int, columns: int, missing: int | None = 0, parity: Parity = "odd") -> Tour:
    """A parity tour of a plain rectangle. With `missing` None, the fewest is wanted."""
    tour = Tour(Board((rows, columns)), KING, range(rows * columns), fewest=True, parity=parity)
    return tour if missing is None else tour.missing_exactly(missing)
