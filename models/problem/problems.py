"""The four problems. One that means nothing cannot be built."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import tourwright.models.problem.rules  # noqa: F401  (registers them)
from tourwright.models.problem.board import Board, Square, Vector, Walls
from tourwright.models.problem.errors import ExpressionError, InputError, RuleError
from tourwright.models.problem.expression import Expression
from tourwright.models.problem.limits import require_count
from tourwright.models.problem.pieces import NO_PIECE, Piece
from tourwright.models.problem.rule import RULES, AnyRule, Detail, Pin, Rule, Value, only
from tourwright.models.problem.rules.aims import OTHER_SPELLINGS, Aim, Measure
from tourwright.models.problem.rules.figure import Rotation
from tourwright.models.problem.rules.moves import ForbiddenMoves, Move
from tourwright.models.problem.rules.parity import OddOrEven, OnArrival

NEEDS_GEOMETRY = "it needs a board with coordinates, and a graph has none; remove the key"
HAS_NO_PIECE = "a graph has no piece, since its edges are the moves; remove the key"


@dataclass(frozen=True, init=False)
class Ruled:
    """A route's board, piece and rules. Each rule's value is an attribute too, by its key."""

    board: Board
    piece: Piece
    stated: tuple[AnyRule, ...]

    def _build(self, stated: Iterable[AnyRule], by_key: Mapping[str, Any], **fields: Any) -> None:
        """A value in `by_key` replaces the stated rule of that key."""
        rules = {rule.key: rule for rule in stated} | {
            key: _rule(key, value) for key, value in _in_our_spelling(by_key).items()
        }
        kept = sorted(filter(None, rules.values()), key=lambda rule: (rule.rank, rule.key))
        vars(self).update(fields, stated=tuple(kept))
        vars(self).update(stated=tuple(rule.within(self) for rule in kept))
        _require_no_piece_on_a_graph(self.board, self.piece)
        for rule in kept:
            if isinstance(self, Path) and not rule.is_for_paths:
                raise RuleError(rule.key, "the key is for tours, not paths")
            if not (self.board.has_coordinates or rule.is_for_graphs):
                raise RuleError(rule.key, NEEDS_GEOMETRY)
            if objection := rule.objection(self):
                raise RuleError(rule.key, objection)

    @property
    def rules(self) -> list[str]:
        """The keys that restrict the route, besides those that say how long it is."""
        return [rule.key for rule in self.stated]

    def value_of(self, kind: type[Rule[Value]]) -> Value | None:
        return next((rule.value for rule in self.stated if type(rule) is kind), None)

    def looking_at(self, *details: Detail) -> list[AnyRule]:
        return [rule for rule in self.stated if rule.looks_at in details]

    def with_only(self, keeps: Callable[[AnyRule], bool]) -> Self:
        """With fewer rules, and so with every route that it had."""
        kept = tuple(filter(keeps, self.stated))
        return self if len(kept) == len(self.stated) else replace(self, stated=kept)

    def has_only(self, *kinds: type[AnyRule]) -> bool:
        return all(map(only(*kinds), self.stated))

    @cached_property
    def walls(self) -> Walls:
        """Each (origin, target) that is forbidden, or that goes against an arc."""
        return ForbiddenMoves(self.value_of(ForbiddenMoves) or ()).arcs | self.board.walls

    def undirected(self) -> Self:
        """The same routes, with each arc as an edge whose other direction may be forbidden."""
        if not self.board.is_directed:
            return self
        stated = (*self.stated, ForbiddenMoves.of_arcs(self.walls)) if self.walls else self.stated
        return replace(self, board=self.board.undirected, stated=stated)

    def key_of(self, rule: AnyRule) -> str:
        """The key that the user wrote for it."""
        return "arcs" if type(rule) is ForbiddenMoves and self.board.former_walls else rule.key

    if not TYPE_CHECKING:

        def __getattr__(self, key):
            if key not in RULES:
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {key!r}")
            value = self.value_of(RULES[key])
            return RULES[key].absent if value is None else value


def _require_no_piece_on_a_graph(board: Board, piece: Piece) -> None:
    if not board.has_coordinates and piece != NO_PIECE:
        raise RuleError("piece", HAS_NO_PIECE)


def _in_our_spelling(by_key: Mapping[str, Any]) -> dict[str, Any]:
    for other, key in OTHER_SPELLINGS.items():
        if other in by_key and key in by_key:
            raise RuleError(key, f"'{other}' is the same key; keep one")
    return {OTHER_SPELLINGS.get(key, key): value for key, value in by_key.items()}


def _rule(key: str, value: object) -> AnyRule | None:
    if key not in RULES:
        raise TypeError(f"{key!r} is not a rule")
    try:
        rule = None if value is None else RULES[key].of(value)
    except ExpressionError:
        raise
    except (TypeError, ValueError, KeyError):
        raise RuleError(key, f"{value!r:.80} is not a value that it takes") from None
    return None if rule is None or rule.value == rule.absent else rule


@dataclass(frozen=True, init=False)
class Path(Ruled):
    """Moves from one square to another. Squares may repeat."""

    start: Square
    end: Square
    moves: int | None
    max_moves: int | None
    lengths: tuple[tuple[int, ...], ...] | None
    name: str | None

    def __init__(
        self,
        board: Board,
        piece: Piece,
        start: Square,
        end: Square,
        moves: int | None = None,
        max_moves: int | None = None,
        lengths: tuple[tuple[int, ...], ...] | None = None,
        name: str | None = None,
        *,
        stated: Iterable[AnyRule] = (),
        **rules: Any,
    ) -> None:
        if moves is not None and max_moves is not None:
            raise RuleError("max_moves", "'moves' and 'max_moves' do not go together; keep one")
        ends = {"start": tuple(start), "end": tuple(end)}
        for key, square in ends.items():
            if stray := board.why_not_on([square]):
                raise RuleError(key, stray)
        for key, count in (("moves", moves), ("max_moves", max_moves)):
            require_count(f"'{key}'", 0 if count is None else count, least=0)
        if lengths is not None and (not lengths or any(x < 1 for x in chain(*lengths))):
            raise RuleError("lengths", "it lists at least one pattern, of lengths from 1 up")
        if lengths is not None and not board.has_coordinates:
            raise RuleError("lengths", NEEDS_GEOMETRY)
        extent = {"moves": moves, "max_moves": max_moves, "lengths": lengths}
        self._build(stated, rules, board=board, piece=piece, name=name, **ends, **extent)

    @property
    def most_moves(self) -> int | None:
        return self.max_moves if self.moves is None else self.moves

    @property
    def fewest(self) -> bool:
        return self.most_moves is None

    def allows(self, move_count: int) -> bool:
        if self.moves is not None:
            return move_count == self.moves
        return self.max_moves is None or move_count <= self.max_moves

    @property
    def pattern_sizes(self) -> list[int]:
        """The allowed numbers of moves that `lengths` has a pattern for, ascending."""
        return sorted(filter(self.allows, set(map(len, self.lengths or ()))))

    def patterns_of(self, moves: int) -> list[tuple[int, ...]] | None:
        """None if any lengths will do."""
        if self.lengths is None:
            return None
        return sorted({pattern for pattern in self.lengths if len(pattern) == moves})

    def move_count(self) -> int:
        """The exact number of moves, which a single encoding needs."""
        if self.fewest and len(self.pattern_sizes) == 1:
            return self.pattern_sizes[0]
        if self.moves is None:
            raise InputError("one model states one number of moves; add a line such as 'moves: 3'")
        return self.moves


@dataclass(frozen=True, init=False)
class Tour(Ruled):
    """Moves that visit no square twice."""

    missing: range  # the allowed numbers of squares left out
    fewest: bool  # whether the least of them is wanted
    name: str | None

    if TYPE_CHECKING:
        parity: OddOrEven | None
        rapidly_filling: bool | None
        closed: bool
        start: Square | None
        end: Square | None
        clues: tuple[Pin, ...]
        symmetry: Rotation | None
        uncrossed: bool
        visited_neighbours: tuple[int, ...] | None
        waypoints: tuple[Square, ...]
        required_moves: tuple[Move, ...]
        forbidden_moves: tuple[Move, ...]
        constraints: tuple[Expression, ...]
        minimise: Measure | Expression | None
        maximise: Measure | Expression | None

    def __init__(
        self,
        board: Board,
        piece: Piece,
        missing: range = range(1),
        fewest: bool = False,
        *,
        name: str | None = None,
        stated: Iterable[AnyRule] = (),
        **rules: Any,
    ) -> None:
        if not isinstance(missing, range) or missing.step != 1 or missing.start < 0:
            raise RuleError("missing", "it is a range of counts from 0 up, such as range(2, 3)")
        too_many = max(board.size, missing.start + 1)  # a tour has at least one square
        missing = range(missing.start, min(missing.stop, too_many))
        self._build(
            stated, rules, board=board, piece=piece, missing=missing, fewest=fewest, name=name
        )
        if fewest and self.aim:
            raise RuleError(self.aim.key, "it does not go with 'missing: fewest'; keep one")

    @property
    def aim(self) -> Aim | None:
        return next((rule for rule in self.stated if isinstance(rule, Aim)), None)

    @property
    def without_aim(self) -> "Tour":
        return self.with_only(lambda rule: not isinstance(rule, Aim))

    @property
    def expressions(self) -> list[Expression]:
        aimed = [self.aim.value] if self.aim and isinstance(self.aim.value, Expression) else []
        return [*self.constraints, *aimed]

    def measuring(self, amounts: range) -> "Tour":
        """Any tour with one of these amounts of the aim's measure, and no longer the best."""
        assert self.aim
        return replace(self, stated=(*self.without_aim.stated, replace(self.aim, amounts=amounts)))

    def missing_exactly(self, count: int) -> "Tour":
        return self.missing_within(range(count, count + 1))

    def missing_within(self, counts: range) -> "Tour":
        return replace(self, missing=counts, fewest=False)

    @property
    def is_king_on_flat_board(self) -> bool:
        return self.piece.is_king and self.board.is_flat

    @property
    def is_complete(self) -> bool:
        return self.missing == range(1)

    @property
    def has_several_lengths(self) -> bool:
        return self.missing.stop > self.missing.start + 1

    @property
    def lengths(self) -> range:
        """The allowed numbers of squares visited."""
        size = self.board.size
        return range(size - self.missing.stop + 1, size - self.missing.start + 1)

    @property
    def longest(self) -> int:
        return self.board.size - self.missing.start

    @property
    def pins(self) -> list[Pin]:
        """The steps that the rules put on given squares."""
        length = None if self.has_several_lengths else self.longest
        return [pin for rule in self.stated for pin in rule.pins(length)]

    @cached_property
    def on_arrival(self) -> list[OnArrival[Any]]:
        return [rule for rule in self.stated if isinstance(rule, OnArrival)]

    def may_find(self, step: int, visited_neighbours: int) -> bool:
        return all(rule.allows(step, visited_neighbours) for rule in self.on_arrival)

    @property
    def can_be_cut_short(self) -> bool:
        return all(rule.holds_for_prefixes for rule in self.stated)


@dataclass(frozen=True)
class Bounce:
    """A bishop that turns at each edge and stops in a corner."""

    board: Board
    start: Square = (0, 0)
    direction: Vector = (1, 1)
    name: str | None = None

    def __post_init__(self) -> None:
        if not self.board.is_rectangle or min(self.board.sides) < 2:
            needs = "a plain two-dimensional board of squares, with sides of at least 2"
            key = "wrap" if self.board.wrapped_axes else "board"
            raise RuleError(key, f"a bounce needs {needs}")
        if stray := self.board.why_not_on([tuple(self.start)]):
            raise RuleError("start", stray)
        if tuple(map(abs, self.direction)) != (1, 1):
            raise RuleError("direction", "write a diagonal: [1, 1], [1, -1], [-1, 1] or [-1, -1]")


@dataclass(frozen=True)
class Distances:
    """The fewest moves between all ordered pairs of squares, or from `start` to each square."""

    board: Board
    piece: Piece
    name: str | None = None
    start: Square | None = None

    def __post_init__(self) -> None:
        _require_no_piece_on_a_graph(self.board, self.piece)
        if self.start is not None and (stray := self.board.why_not_on([tuple(self.start)])):
            raise RuleError("start", stray)


Problem: TypeAlias = Path | Tour | Bounce | Distances
