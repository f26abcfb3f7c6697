"""Formulas in conjunctive normal form, stated an array of clauses at a time."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations, product
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from tourwright.models.problem import limits
from tourwright.models.problem.board import Board, Ints

TRUE = 1  # variable 1 is always true, so that tables of literals can hold constants
FALSE = -TRUE

Literals: TypeAlias = ArrayLike
_PAIRWISE_UP_TO = 12  # longer at-most-ones are split, or their clauses grow with the square
_CLAUSES_AT_ONCE = 65_536  # as Python's lists, which are large


class Formula:
    """A literal is a variable's number, negated for "not". Arguments broadcast as in NumPy.

    >>> formula = Formula()
    >>> rain, wet = formula.variables("rain", 2), formula.variables("wet", 2)
    >>> formula.add(-rain, wet)
    >>> list(formula.clauses())
    [[1], [-2, 4], [-3, 5]]
    """

    def __init__(self) -> None:
        self.variable_count, self.literal_count = 1, 1
        self.blocks: list[Ints] = [np.array([[TRUE]], dtype=np.int32)]
        self.families: dict[str, int] = {}  # how many clauses each named family has
        # Hints for splitting it into cases: where each end of the route may be, the likeliest
        # place first; and the variables that make the route.
        self.ends: list[Ints] = []
        self.choices: Ints | None = None
        self._names: list[tuple[str, int, tuple[int, ...], Sequence[Ints]]] = []

    @property
    def clause_count(self) -> int:
        return sum(map(len, self.blocks))

    def fingerprint(self) -> str:
        digest = hashlib.sha256(str(self.variable_count).encode())
        for block in self.blocks:
            digest.update(str(block.shape).encode() + block.astype("<i4").tobytes())
        return digest.hexdigest()

    def variables(self, name: str, shape: int | tuple[int, ...], *about: Ints) -> Ints:
        """New variables. Each array in `about` gives one label for every variable's name."""
        shape = (int(shape),) if isinstance(shape, int | np.integer) else shape
        first, count = self.variable_count + 1, int(np.prod(shape))
        self.reserve(count)
        self._names.append((name, first, shape, about))
        self.variable_count += count
        return np.arange(first, first + count, dtype=np.int32).reshape(shape)

    def names(self, board: Board | None = None) -> Iterator[tuple[int, str]]:
        """Given a board that is a graph, they call its vertices as its user does."""

        def spelt(part: int | list[int]) -> str:
            if board and not board.has_coordinates and isinstance(part, list):
                return json.dumps(board.written(tuple(part)))
            return str(part).replace(" ", "")

        yield TRUE, "true"
        for name, first, shape, about in self._names:
            labels = zip(*(a.tolist() for a in about), strict=True) if about else np.ndindex(shape)
            for variable, label in enumerate(labels, first):
                yield variable, f"{name.replace(' ', '')}({','.join(map(spelt, label))})"

    def reserve(self, literals: int) -> None:
        """Refuse now if this many more literals would pass the limit."""
        limits.SAT_LITERALS.enforce(self.literal_count + literals)

    @contextmanager
    def family(self, name: str) -> Iterator[None]:
        before = self.clause_count
        yield
        self.families[name] = self.families.get(name, 0) + self.clause_count - before

    @contextmanager
    def only_if(self, selector: int) -> Iterator[None]:
        """The clauses that are stated within hold only where the selector does."""
        first = len(self.blocks)
        yield
        unless = ((0, 0), (0, 1))
        self.blocks[first:] = [
            np.pad(b, unless, constant_values=-selector) for b in self.blocks[first:]
        ]

    def add(self, *literals: Literals) -> None:
        """At each position of the arrays, one of the literals holds."""
        columns = np.broadcast_arrays(*literals)
        self.reserve(len(columns) * columns[0].size)
        if columns[0].size:
            self.add_rows(np.stack(columns, axis=-1))

    def add_rows(self, rows: Literals) -> None:
        """In each row, one of the literals holds."""
        block = _as_rows(rows)
        block = block[~(block == TRUE).any(axis=1)]
        if len(block):
            self.reserve(block.size)
            self.literal_count += block.size
            self.blocks.append(block)

    def equal(self, a: Ints, b: Ints, *, unless: Iterable[Literals] = ()) -> None:
        excuses = list(unless)
        self.add(-a, b, *excuses)
        self.add(a, -b, *excuses)

    def any_of(self, name: str, rows: Literals) -> Ints:
        """For each row, a new variable that is true exactly when one of its literals is."""
        rows = _as_rows(rows)
        some = self.variables(name, len(rows))
        self.add(-rows, some[:, None])
        self.add_rows(np.column_stack([-some, rows]))
        return some

    def at_most_one(self, rows: Literals) -> None:
        rows = _as_rows(rows)
        while rows.shape[1] > _PAIRWISE_UP_TO:
            padded = np.pad(rows, ((0, 0), (0, -rows.shape[1] % 4)), constant_values=FALSE)
            self.at_most_one(padded.reshape(-1, 4))
            rows = self.any_of("group", padded.reshape(-1, 4)).reshape(len(rows), -1)
        pairs = list(combinations(range(rows.shape[1]), 2))
        if pairs:
            self.add_rows(-rows[:, pairs])

    def exactly_one(self, rows: Literals) -> None:
        self.add_rows(rows)
        self.at_most_one(rows)

    def parity(self, rows: Literals, odd: bool, *, unless: Iterable[Literals] = ()) -> None:
        """In each row the number of true literals is odd, or is even."""
        rows = _as_rows(rows)
        while rows.shape[1] > 5:
            carry = self.variables("carry", len(rows))
            self.parity(np.column_stack([rows[:, :4], carry]), odd=False)
            rows = np.column_stack([rows[:, 4:], carry])
        excuses = list(unless)
        for signs in product((1, -1), repeat=rows.shape[1]):
            if signs.count(-1) % 2 != odd:
                self.add(*(rows * signs).T, *excuses)

    def tally(self, rows: Literals, cap: int) -> Ints:
        """A totalizer: `[row, k]` is true exactly when over k literals of the row are; k < cap."""
        rows = _as_rows(rows)
        if rows.shape[1] == 1:
            return rows
        halves = np.pad(rows, ((0, 0), (0, rows.shape[1] % 2)), constant_values=FALSE)
        both = self.tally(halves.reshape(2 * len(rows), -1), cap)
        half, width = both.shape[1], min(cap, rows.shape[1])
        over = self.variables("tally", (len(rows), width))
        at_least = _with_bounds(both, half + 2)
        left, right, total = at_least[0::2], at_least[1::2], _with_bounds(over, 2 * half + 2)
        i, j = np.nonzero(np.add.outer(range(half + 1), range(half + 1)) <= cap)
        self.add(-left[:, i], -right[:, j], total[:, i + j])
        i, j = i[i + j < width], j[i + j < width]
        self.add(left[:, i + 1], right[:, j + 1], -total[:, i + j + 1])
        return over

    def count_within(self, rows: Literals, counts: range) -> None:
        """In each row the number of true literals lies in `counts`."""
        rows = _as_rows(rows)
        width = rows.shape[1]
        least, most = max(counts.start, 0), min(counts.stop - 1, width)
        if least > most:
            self.add(FALSE)
        elif most == 0:
            self.add(-rows)
        elif least + most > width:  # fewer to count among the false ones
            self.count_within(-rows, range(width - most, width - least + 1))
        elif (least, most) != (0, width):
            at_least = _with_bounds(self.tally(rows, most + 1), most + 2)
            self.add(at_least[:, least])
            self.add(-at_least[:, most + 1])

    def clauses(self, names: Ints | None = None) -> Iterator[list[int]]:
        """With `names`, which a literal indexes, each is renamed; TRUE must keep its name."""
        for block in self.blocks:
            for first in range(0, len(block), _CLAUSES_AT_ONCE):
                rows = block[first : first + _CLAUSES_AT_ONCE]
                yield from _without_false(rows if names is None else names[rows])


def _as_rows(literals: Literals) -> Ints:
    array = np.asarray(literals, dtype=np.int32)
    if array.shape[-1] == 0:
        array = np.full((*array.shape[:-1], 1), FALSE, dtype=np.int32)
    return array.reshape(-1, array.shape[-1])


def _with_bounds(over: Ints, width: int) -> Ints:
    """From "over k" to "at least k": always at least 0, and never more than was counted."""
    padding = ((0, 0), (1, max(0, width - over.shape[1] - 1)))
    return np.pad(over, padding, constant_values=((0, 0), (TRUE, FALSE)))


def _without_false(block: Ints) -> Iterator[list[int]]:
    kept = block != FALSE
    if kept.all():
        yield from block.tolist()
        return
    kept[~kept.any(axis=1), 0] = True  # not every solver takes an empty clause
    widths = kept.sum(axis=1)
    for width in np.flatnonzero(np.bincount(widths)):
        rows = widths == width
        yield from block[rows][kept[rows]].reshape(-1, width).tolist()


def padded(literals: Ints) -> Ints:
    """The literals and FALSE, which the index NOWHERE reads."""
    return np.append(literals, np.int32(FALSE))
