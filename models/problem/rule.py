"""What a rule is. A rule only ever takes routes away, and what it does not say is not assumed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any, ClassVar, Generic, NoReturn, Protocol, Self, TypeAlias, TypeVar

import numpy as np

from tourwright.models.problem.board import Board, Ints, Square
from tourwright.models.problem.pieces import Piece

Value = TypeVar("Value")
Word = TypeVar("Word", bound=str)
Symmetry: TypeAlias = Callable[[Ints], Ints]  # takes rows of coordinates to their images
Spelling: TypeAlias = Callable[[Square], object]  # how a board writes its squares
Pin: TypeAlias = tuple[int, Square]  # a step, from 1, and its square

RULES: dict[str, type["Rule[Any]"]] = {}  # by key


class Detail(IntEnum):
    """What must be known of a route to tell whether it keeps a rule, from the least to the most."""

    ENDS = auto()  # where it begins and ends, and whether it closes
    EDGES = auto()  # which moves it makes, the closing one included
    ARCS = auto()  # and in which direction
    ORDER = auto()  # which of each two neighbours it visits first
    STEPS = auto()  # the step at which it visits each square


class Setting(Protocol):
    """What a rule may ask of the problem that it is in."""

    @property
    def board(self) -> Board: ...
    @property
    def piece(self) -> Piece: ...
    def value_of(self, kind: "type[Rule[Value]]") -> Value | None: ...


class Entry(Protocol):
    """A value in an instance file. Each method reads it in one way, or refuses it with its line."""

    def flag(self) -> bool: ...
    def whole(self, least: int) -> int: ...
    def choice(self, words: Sequence[Word]) -> Word: ...
    def square(self) -> Square: ...
    def source(self) -> str: ...
    def is_one_of(self, words: Sequence[str]) -> bool: ...
    def is_list(self) -> bool: ...
    def is_mapping(self) -> bool: ...
    def items(self, wanted: str) -> Sequence["Entry"]: ...
    def pairs(self, wanted: str) -> Sequence[tuple["Entry", "Entry"]]: ...
    def refuse(self, cause: str) -> NoReturn: ...


@dataclass(frozen=True)
class Rule(ABC, Generic[Value]):
    """One key of an instance, with its value. A subclass that has a `key` is registered."""

    value: Value

    key: ClassVar[str]
    # Rules are stated by rank, then by key. That numbers the variables of stored proofs.
    rank: ClassVar[int] = 100
    absent: ClassVar[object] = None  # the value that says nothing
    is_for_paths: ClassVar[bool] = False  # as well as for tours
    is_for_graphs: ClassVar[bool] = False  # as well as for boxes: it needs no geometry
    is_adjective: ClassVar[bool] = False  # whether its words go before "tour"
    is_invariant: ClassVar[bool] = False  # whether every symmetry of the board keeps it
    holds_for_prefixes: ClassVar[bool] = False  # whether a tour that is cut short still keeps it

    def __init_subclass__(cls, is_in_files: bool = True) -> None:
        if "key" in vars(cls) and is_in_files:
            RULES[cls.key] = cls

    @classmethod
    @abstractmethod
    def read(cls, entry: Entry) -> Value: ...

    @classmethod
    def of(cls, value: Any) -> Self:
        """The rule for a value as a program might give it, with lists in place of tuples."""
        return cls(value)

    def written(self, spell: Spelling = tuple) -> object:
        """What `read` reads back, in JSON's types. Equal rules are written alike."""
        return self.value

    def within(self, problem: Setting) -> Self:
        """The same rule, knowing what it needs to know of the others."""
        return self

    def objection(self, problem: Setting) -> str | None:
        """Why the rule means nothing in this problem."""
        return None

    @property
    def looks_at(self) -> Detail:
        return Detail.STEPS

    def words(self, board: Board) -> str:
        """For a title."""
        return self.label(board)

    def label(self, board: Board) -> str:
        """For a list of rules that conflict."""
        return f"{self.key}: {str(self.written(board.written)).lower()}"

    def parts(self) -> Sequence[Self]:
        """Smaller rules that together say the same."""
        return [self]

    def pins(self, length: int | None) -> Sequence[Pin]:
        """If all that it says of a tour so long is that some steps lie on some squares: those."""
        return ()

    def image(self, board: Board, symmetry: Symmetry) -> Self | None:
        """The rule that the images of its tours keep, if it can say."""
        return self if self.is_invariant else None

    @property
    def knows_its_images(self) -> bool:
        return self.is_invariant or type(self).image is not Rule.image

    def reversal(self) -> Self | None:
        """The rule that its tours keep when read backwards, if that is known."""
        return self if self.looks_at is Detail.EDGES else None


AnyRule: TypeAlias = Rule[Any]


class Flag(Rule[bool]):
    """A rule that `true` states, and `false` leaves out."""

    absent: ClassVar[object] = False

    @classmethod
    def read(cls, entry: Entry) -> bool:
        return entry.flag()

    @classmethod
    def of(cls, value: Any) -> Self:
        if value not in (True, False):
            raise ValueError(value)
        return cls(bool(value))


def only(*kinds: type[AnyRule]) -> Callable[[AnyRule], bool]:
    """A test for just these rules. A subclass of one may say more, and so does not pass."""
    return lambda rule: type(rule) in kinds


def images(squares: Sequence[Square], symmetry: Symmetry) -> list[Square]:
    return list(map(tuple, symmetry(np.array(squares)).tolist()))
