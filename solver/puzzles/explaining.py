"""The next number or line that a person deduces, and the reason in plain words."""

from collections.abc import Iterator
from typing import NamedTuple

from tourwright.models.problem.board import Square, as_square
from tourwright.models.problem.problems import Tour
from tourwright.solver.puzzles.deductions import NO_OTHER_NUMBER, Person
from tourwright.solver.puzzles.difficulty import LEVELS, Difficulty
from tourwright.solver.puzzles.lines import GIVEN, NO_OTHER_WAY, LineDrawing
from tourwright.solver.puzzles.pencil import Marks, is_single, members
from tourwright.solver.views.words import listing

_MOST_NAMED = 5


class Deduced(NamedTuple):
    step: int  # from 1
    square: Square
    level: Difficulty
    why: str


class DeducedLine(NamedTuple):
    ends: tuple[Square, Square]
    level: Difficulty
    since: str


class _Bound(NamedTuple):
    moves: int
    squares: int  # the empty ones that are so far from a written step
    words: str


def next_number(tour: Tour, by_lines: bool = False) -> Iterator[Deduced | None]:
    """None after each deduction that writes nothing. The tour's clues must be some tour's."""
    person = Person(tour)
    for level in LEVELS:
        yield from _by_numbers(person, level)
        if by_lines:
            yield from _by_lines(person, level)


def next_line(tour: Tour) -> Iterator[DeducedLine | None]:
    """None after each deduction that draws nothing. Its required moves must be some tour's."""
    for level in LEVELS:
        drawing = LineDrawing(tour)
        for _ in drawing.deducing(level):
            # Causes are in the order of deduction, so the first line rests on no other new one.
            for cause, a, b in (drawing.causes or {}).values():
                if cause != GIVEN and drawing.drawn[a] >> b & 1:
                    origin, target = map(as_square, drawing.graph.coordinates([a, b]))
                    yield DeducedLine((origin, target), level, _why_drawn(drawing, tour, a, b))
            yield None


def step_name(tour: Tour, step: int) -> str:
    """A sheet with waypoints has numbers that are not steps."""
    return f"step {step}" if tour.waypoints else str(step)


def _by_lines(person: Person, level: Difficulty) -> Iterator[Deduced | None]:
    """A line leads on from a written number, and only one number beside that is missing."""
    paper, given = person.paper, person.given
    drawing, written = LineDrawing(paper.tour), sum({1 << square for square in given.values()})
    for step, square in given.items():
        if (later := step + 1) in given:
            drawing.draw(square, given[later], GIVEN)
    for _ in drawing.deducing(level):
        for step, square in sorted(given.items()):
            sought = [other for other in paper.beside[step] if other not in given]
            if len(sought) == 1 and is_single(ahead := drawing.drawn[square] & ~written):
                target = ahead.bit_length() - 1
                name = paper.tour.board.name_of(paper.graph.squares[square])
                since = _why_drawn(drawing, paper.tour, square, target)
                why = f"The tour must join it to {step_name(paper.tour, step + 1)} ({name})"
                why += f", since {since}."
                yield Deduced(sought[0] + 1, as_square(paper.graph.squares[target]), level, why)
        yield None


def _why_drawn(drawing: LineDrawing, tour: Tour, square: int, target: int) -> str:
    def name(number: int) -> str:
        return tour.board.name_of(drawing.graph.squares[number])

    def words(a: int, targets: list[int]) -> list[str]:
        """Lines that have one cause share its words."""
        alike: dict[tuple[str, int, int], list[str]] = {}
        for b in targets:
            cause, one, other = causes[a, b]
            key = (cause, a, a) if "{to}" in cause else (cause, one, other)
            alike.setdefault(key, []).append(name(b))
        return [
            cause.format(a=name(one), b=name(other), to=listing(names, "or"))
            for (cause, one, other), names in alike.items()
        ]

    causes = drawing.causes or {}
    (why,) = words(square, [target])
    cause, cornered, _ = causes[square, target]
    if cause == NO_OTHER_WAY:
        ways = drawing.near[cornered] & ~drawing.drawn[cornered]
        closed = [other for other in members(ways) if (cornered, other) in causes]
        why += f": {listing(words(cornered, closed))}" if 0 < len(closed) <= _MOST_NAMED else ""
    return why


def _by_numbers(person: Person, level: Difficulty) -> Iterator[Deduced | None]:
    stages = person.stages(level, {})
    _, written = next(stages)
    words = _Words(person, written.copy())
    for cause, marks in stages:
        words.note(cause, marks)
        found = [step for step in words.unwritten if is_single(marks[step])]
        if found:
            step = min(found, key=words.effort)
            square = as_square(person.paper.graph.squares[marks[step].bit_length() - 1])
            yield Deduced(step + 1, square, level, words.why(step, marks[step]))
        yield None


class _Words:
    """It keeps the cause for which each mark was rubbed out."""

    def __init__(self, person: Person, written: Marks) -> None:
        self._paper, self._written = person.paper, written
        self._board = person.paper.tour.board
        self.unwritten = [step for step in range(len(written)) if step not in person.given]
        self._in_reach = person.in_reach(written)
        self._empty = person.paper.all_squares - sum(filter(is_single, written))
        self._left = self._in_reach.copy()
        self._rubbed_out: list[dict[str, int]] = [{} for _ in written]

    def note(self, cause: str, marks: Marks) -> None:
        for step in self.unwritten:
            if gone := self._left[step] & ~marks[step]:
                self._rubbed_out[step][cause] = self._rubbed_out[step].get(cause, 0) | gone
                self._left[step] &= marks[step]

    def effort(self, step: int) -> tuple[int, int]:
        """Few squares to rule out, and few moves to count."""
        moves = min((bound.moves for bound in self._bounds(step)), default=0)
        return self._in_reach[step].bit_count(), moves

    def why(self, step: int, square: int) -> str:
        words, causes = self._board.words, self._rubbed_out[step]
        if NO_OTHER_NUMBER in causes:
            cause = f"every empty {words.square} that is in reach must be filled"
            return f"No other number can get to {self._names(square)}, and {cause}."
        reach = self._reach(step)
        if not causes:
            return f"It is the only empty {words.square} {f'that is {reach}' if reach else 'left'}."
        places = self._names(self._in_reach[step], "or")
        sentences = [f"It must be {reach}, and so on {places}."] if reach else []
        sentences += [
            f"On {self._names(gone, 'or')}, {cause.format(**words._asdict())}."
            for cause, gone in causes.items()
        ]
        return " ".join(sentences)

    def _bounds(self, step: int) -> list[_Bound]:
        """From the nearest written step on each side."""
        paper, bounds = self._paper, []
        ways = ((paper.earlier, paper.onwards, "from"), (paper.later, paper.backwards, "before"))
        for following, reach, word in ways:
            other, moves = following[step], 1
            while other is not None and other != step and not is_single(self._written[other]):
                other, moves = following[other], moves + 1
            if other is not None and other != step:
                at = self._written[other]
                count = "one move" if moves == 1 else f"{moves} moves"
                name = step_name(paper.tour, other + 1)
                words = f"{count} {word if paper.tour.walls else 'from'} {name}"
                squares = reach.after(at.bit_length() - 1, moves) & self._empty
                bounds.append(_Bound(moves, squares, f"{words} ({self._names(at)})"))
        return bounds

    def _reach(self, step: int) -> str:
        """A far number is left out if it rules nothing out."""
        bounds = self._bounds(step)
        enough = [bound for bound in sorted(bounds) if bound.squares == self._in_reach[step]]
        return " and ".join(bound.words for bound in enough[:1] or bounds)

    def _names(self, squares: int, joint: str = "and") -> str:
        if (count := squares.bit_count()) > _MOST_NAMED:
            return f"one of {count} {self._board.words.squares}"
        coordinates = self._paper.graph.coordinates(list(members(squares)))
        return listing(sorted(map(self._board.name_of, coordinates)), joint)
