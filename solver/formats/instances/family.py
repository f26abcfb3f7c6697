"""The instances that a search goes through."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, product
from typing import Any, Literal, TypeAlias

import numpy as np

from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError, LimitError
from tourwright.models.problem.hex_board import Outline
from tourwright.models.problem.limits import require_count
from tourwright.models.problem.problems import Problem, Tour
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.graphs.graph_files import graphs_in, read_graph
from tourwright.solver.formats.graphs.vertices import GraphFile
from tourwright.solver.formats.instances.template import Template

Place: TypeAlias = tuple[int, ...]  # a board's sides, a square, or a graph's number
WhichEnd: TypeAlias = Literal["start", "end"]

_FORMAT_BY_MARK = {":": "sparse6", "&": "digraph6"}
_MOST_SIDES_NAMED = 4
READ_AHEAD = 1_000  # graphs; if so many in a row are refused, the fault lies in what was asked


@dataclass(frozen=True)
class Sizes:
    """The numbers that a search was given, by their options."""

    rows: Iterable[int] | None = None
    columns: Iterable[int] | None = None
    square: Iterable[int] | None = None
    cube: Iterable[int] | None = None
    axes: Iterable[int] | None = None

    @property
    def given(self) -> list[str]:
        return [option for option, numbers in vars(self).items() if numbers is not None]

    @property
    def are_square(self) -> bool:
        return bool({"square", "cube", "axes"}.intersection(self.given))


@dataclass(frozen=True)
class Family:
    problems: dict[Place, Problem]
    meaningless: dict[Place, str]  # why the instance means nothing on each of these boards
    each: WhichEnd | None = None  # None where the board varies
    is_square: bool = False  # in any dimension
    outline: Outline | None = None  # if the boards have one; then a place is its side, twice

    @property
    def places(self) -> list[Place]:
        return sorted([*self.problems, *self.meaningless])

    @property
    def sample(self) -> Problem:
        return next(iter(self.problems.values()))

    @property
    def varies(self) -> str:
        return self.each or "board"

    @cached_property
    def dimensions(self) -> set[int]:
        """Those of the boards, where the board varies."""
        return set(map(len, self.places))

    def sequence(self) -> dict[int, Place] | None:
        """Each board by its n, if only one number varies: a side, or the number of axes."""
        if self.varies != "board":
            return None
        places = self.places
        heights, widths = ({place[axis] for place in places} for axis in (0, -1))
        if len(self.dimensions) > 1:
            return {len(place): place for place in places} if len(heights) == 1 else None
        if self.is_square or len(heights) == 1 or len(widths) == 1:
            return {place[-1 if len(heights) == 1 else 0]: place for place in places}
        return None

    def later(self) -> Iterator[Place] | None:
        """If it is a stream: each further place, once it is among its problems or meaningless."""
        return None

    def name(self, place: Place) -> str:
        if self.outline:
            return f"{self.outline}-{place[0]}"
        if self.each:
            return self.sample.board.name_of(place)
        is_a_power = len(place) > _MOST_SIDES_NAMED or len(self.dimensions) > 1
        return f"{place[0]}^{len(place)}" if is_a_power else "x".join(map(str, place))

    def json_keys(self, place: Place) -> dict[str, object]:
        board = self.sample.board
        if self.each:
            return {"board": board.sides, self.each: board.written(place)}
        return {"board": {self.outline: place[0]} if self.outline else place}


class GraphFamily(Family):
    """The graphs of a file or a pipe, by their numbers from 1. Each is read when it is wanted."""

    def __init__(self, template: Template, path: FilePath) -> None:
        super().__init__({}, {})
        self._lines: dict[Place, str | None] = {}
        self._coming = self._read(template, path)
        for place in islice(self._coming, READ_AHEAD):
            if place in self.problems:
                self._first = self.problems[place]
                return
        raise InputError(self.meaningless[1,])

    def _read(self, template: Template, path: FilePath) -> Iterator[Place]:
        for number, graph in enumerate(graphs_in(path), 1):
            self._lines[place := (number,)] = graph.line
            try:
                self.problems[place] = template.with_graph(graph).problem()
            except InputError as error:
                self.meaningless[place] = str(error)
            yield place

    @property
    def sample(self) -> Problem:
        return self._first

    @property
    def varies(self) -> str:
        return "graph"

    def later(self) -> Iterator[Place]:
        return self._coming

    def name(self, place: Place) -> str:
        return str(place[0])

    def json_keys(self, place: Place) -> dict[str, object]:
        """With its line, since nothing else is left of a pipe."""
        line = self._lines[place]
        own = {_FORMAT_BY_MARK.get(line[0], "graph6"): line} if line else {}
        return {"graph": place[0], **own}

    def forget(self, place: Place) -> None:
        for kept in (self.problems, self.meaningless, self._lines):
            kept.pop(place, None)


def family_of(template: Template, asked: Sizes, each: WhichEnd | None) -> Family:
    if each not in (None, "start", "end"):
        raise InputError(f"a search goes through each 'start' or each 'end'; found {each!r}")
    if not asked.given:
        path = template.graph_file()
        if each:
            return _from_each_square(template.with_graph(_only(path)) if path else template, each)
        if path:
            return GraphFamily(template, path)
    sizes = _sizes(template, asked)
    if not each:
        return _on_each_board(template, sizes, asked.are_square)
    if len(sizes) != 1:
        raise InputError(f"a search of each {each} takes one board, and not {len(sizes):,}")
    return _from_each_square(template.resized(sizes[0]), each)


def _only(path: FilePath) -> GraphFile:
    return read_graph(path, "a search of each start or end takes one, so leave out --each")


def _sizes(template: Template, asked: Sizes) -> list[Place]:
    options = " and ".join(f"--{option}" for option in asked.given)
    advice = f"leave out {options}" if options else "search with --each"
    if (outline := template.outline) and asked.given != ["square"]:
        raise InputError(f"give --square for the side of the {outline}, or {advice}")
    own = None if outline else template.own_sides(advice)
    rows, columns = asked.rows, asked.columns
    if asked.are_square:
        if rows is not None or columns is not None:
            raise InputError("give square boards, or rows and columns, and not both")
        return _with_equal_sides(asked, own)
    if own and len(own) != 2:
        cause = "a search of rows and columns needs two dimensions; for others, use --square"
        template.fields.refuse("board", cause)
    if own and (rows is None) != (columns is None):
        rows, columns = own[:1] if rows is None else rows, own[1:] if columns is None else columns
    if (rows is None) != (columns is None):
        lacking = "--rows" if rows is None else "--columns"
        raise InputError(f"say what to search: the instance has no board, so add {lacking}")
    if rows is None or columns is None:
        raise InputError("say what to search: --rows and --columns, --square, or --each")
    heights, widths = _sides(rows), _sides(columns)
    limits.SEARCHED_BOARDS.enforce(len(heights) * len(widths))
    return list(product(heights, widths))


def _with_equal_sides(asked: Sizes, own: Place | None) -> list[Place]:
    """What is not given is as on the instance's own board."""
    if asked.square is not None and asked.cube is not None:
        raise InputError("give --square or --cube, and not both")
    sides = asked.square if asked.cube is None else asked.cube
    if sides is None:
        if own is None or len(set(own)) > 1:
            raise InputError("--axes needs a side: add --square, or give a board such as 2^4")
        sides = own[:1]
    usual = len(own) if own else 2
    axes = [usual if asked.cube is None else max(usual, 3)] if asked.axes is None else asked.axes
    lengths, dimensions = _sides(sides), _sides(axes, "a number of axes")
    limits.SEARCHED_BOARDS.enforce(len(lengths) * len(dimensions))
    limits.AXES.enforce(len(lengths) * sum(dimensions), "that is for all the boards of a search")
    return [(side,) * dimension for side in lengths for dimension in dimensions]


def _sides(given: Iterable[int], noun: str = "a side") -> list[int]:
    if not isinstance(given, Iterable) or isinstance(given, str):
        raise InputError(f"sides are a list or a range, such as range(3, 9); found {given!r}")
    listed = given if isinstance(given, range) else list(given)
    limits.SEARCHED_BOARDS.enforce(len(listed))
    for side in listed:
        require_count(noun, side)
    return sorted(set(map(int, listed)))


def _on_each_board(template: Template, sizes: list[Place], is_square: bool) -> Family:
    problems, errors = {}, {}
    for sides in sizes:
        try:
            problems[sides] = template.resized(sides).problem()
        except LimitError:
            raise
        except InputError as error:
            errors[sides] = str(error)
    for tour in (problem for problem in problems.values() if isinstance(problem, Tour)):
        tour.board.require_listing()
    if errors and not problems:  # then the fault is the instance's own
        raise InputError(errors[sizes[-1]])
    return Family(problems, errors, is_square=is_square, outline=template.outline)


def _from_each_square(template: Template, each: WhichEnd) -> Family:
    board = template.board()
    limits.SEARCHED_BOARDS.enforce(board.size)
    squares = list(map(tuple, np.argwhere(board.mask()).tolist()))
    first = template.with_keys({each: board.written(squares[0])}).problem()
    moved: list[dict[str, Any]] = [{each: square} for square in squares]
    return Family({keys[each]: replace(first, **keys) for keys in moved}, {}, each)
