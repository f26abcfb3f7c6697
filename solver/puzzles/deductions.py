"""A puzzle solved as a person would solve it. What each level may deduce defines that level.

Every deduction is sound, and rubbing out other marks never spoils one, so the order in which they
are made does not matter.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import compress
from typing import TypeAlias

from tourwright.models.problem.problems import Tour
from tourwright.solver.puzzles.difficulty import Difficulty
from tourwright.solver.puzzles.pencil import Contradiction, Marks, Paper, is_single, members
from tourwright.solver.puzzles.rule_deductions import Deduction, easy_deductions, medium_deductions

Written: TypeAlias = Mapping[int, int]  # from a step to the number of its square
Stage: TypeAlias = tuple[str, Marks]  # the marks, after some were rubbed out for this cause

# Each cause ends a sentence such as "On c3, ...".
_OUT_OF_REACH = "it would be out of reach"
_NO_CHAIN = "no chain of empty {squares} could hold the numbers before and after it"
_TAKEN = "it would take the only {square} that another number can have"
NO_OTHER_NUMBER = "it would leave a {square} that no other number can fill"
_REFUTED = "filling in what follows would lead to a dead end"


class Person:
    """For a tour of one length. The clues that it is asked about must be those of some tour."""

    def __init__(self, tour: Tour) -> None:
        self.paper = paper = Paper(tour)
        self.given = {step - 1: paper.graph.number(square) for step, square in tour.pins}
        rules = easy_deductions(paper)
        self._easy_rules = [Deduction(_OUT_OF_REACH, lambda marks: None), *rules]
        on_squares = [
            Deduction(_TAKEN, _one_number_to_a_square),
            Deduction(NO_OTHER_NUMBER, _only_mark_on_a_square),
        ]
        # The chains are followed again after the first round that rubs anything out.
        self._medium_rounds = [
            on_squares,
            *([rule] for rule in (*medium_deductions(paper), *rules)),
        ]

    def solves(self, level: Difficulty, clues: Written, steps: Iterable[int] = ()) -> bool:
        """Whether its deductions write these steps in, or else all."""
        sought = list(steps) or range(self.paper.length)
        stages = self.stages(level, clues)
        return any(all(is_single(marks[step]) for step in sought) for _, marks in stages)

    def stages(self, level: Difficulty, clues: Written) -> Iterator[Stage]:
        """The marks as they narrow."""
        marks = [self.paper.all_squares] * self.paper.length
        for step, square in {**self.given, **clues}.items():
            marks[step] = 1 << square
        yield "", marks
        if level is Difficulty.EASY:
            yield from self._writing_next_numbers(marks)
            return
        marks = self.in_reach(marks)  # the chains would rub out as much, but slowly
        yield _OUT_OF_REACH, marks
        yield from self._narrowing(marks, range(len(marks)))
        if level is Difficulty.HARD:
            yield from self._guessing(marks)

    def in_reach(self, marks: Marks) -> Marks:
        """For each step, the empty squares at the right distance from the written ones round it."""
        paper, is_written = self.paper, list(map(is_single, marks))
        written = [step for step in range(paper.length) if is_written[step]]
        empty = paper.all_squares - sum(marks[step] for step in written)
        near = [marks[step] if is_written[step] else empty for step in range(paper.length)]
        for following, reach in ((paper.later, paper.onwards), (paper.earlier, paper.backwards)):
            for step in written:
                other, moves = following[step], 1
                while other is not None and not is_written[other]:
                    near[other] &= reach.after(marks[step].bit_length() - 1, moves)
                    other, moves = following[other], moves + 1
        return near

    # Easy.

    def _writing_next_numbers(self, marks: Marks) -> Iterator[Stage]:
        """A step next to a written one, with only one square in reach. No other mark is kept."""
        paper, has_written = self.paper, True
        while has_written:
            near, is_written = self.in_reach(marks), list(map(is_single, marks))
            beside = (paper.beside[step] for step in compress(range(paper.length), is_written))
            next_steps = [step for steps in beside for step in steps if not is_written[step]]
            for cause, deduce in self._easy_rules:
                deduce(near)
                for step in next_steps:
                    marks[step] = near[step]
                yield cause, marks
            has_written = any(is_single(marks[step]) for step in next_steps)

    # Medium.

    def _narrowing(self, marks: Marks, doubtful: Iterable[int]) -> Iterator[Stage]:
        """Until nothing changes. Only the doubtful steps may have lost their chains."""
        while True:
            self._follow_chains(marks, doubtful)
            yield _NO_CHAIN, marks
            before = marks.copy()
            for deductions in self._medium_rounds:
                for cause, deduce in deductions:
                    deduce(marks)
                    yield cause, marks
                if marks != before:
                    break
            else:
                return
            if not all(marks):
                raise Contradiction
            changed = [step for step, squares in enumerate(marks) if squares != before[step]]
            doubtful = {other for step in changed for other in self.paper.beside[step]}

    def _follow_chains(self, marks: Marks, doubtful: Iterable[int]) -> None:
        """A mark needs a square for the step before it, and a different one for the step after."""
        paper, waiting = self.paper, deque(doubtful)
        is_waiting = set(waiting)
        while waiting:
            is_waiting.remove(step := waiting.popleft())
            earlier, later, kept = paper.earlier[step], paper.later[step], marks[step]
            if earlier is not None and later is not None:
                kept = paper.linked(marks[earlier], kept, marks[later])
            elif earlier is not None:
                kept &= paper.onwards.spread(marks[earlier])
            elif later is not None:
                kept &= paper.backwards.spread(marks[later])
            if not kept:
                raise Contradiction
            if kept != marks[step]:
                marks[step] = kept
                for other in paper.beside[step]:
                    if other not in is_waiting:
                        waiting.append(other)
                        is_waiting.add(other)

    # Hard.

    def _guessing(self, marks: Marks) -> Iterator[Stage]:
        """A step with two squares, of which one leads to a contradiction, goes on the other."""
        has_changed = True
        while has_changed:
            has_changed = False
            harmless = [0] * len(marks)  # what follows from a harmless guess is harmless too
            for step in range(len(marks)):
                if marks[step].bit_count() != 2:
                    continue
                for square in members(marks[step]):
                    if harmless[step] >> square & 1:
                        continue
                    if (guessed := self._after_a_guess(marks, step, square)) is None:
                        marks[step] ^= 1 << square
                        yield _REFUTED, marks
                        yield from self._narrowing(marks, self.paper.beside[step])
                        has_changed = True
                        break
                    for other, squares in enumerate(guessed):
                        if squares != marks[other] and is_single(squares):
                            harmless[other] |= squares

    def _after_a_guess(self, marks: Marks, step: int, square: int) -> Marks | None:
        guessed = marks.copy()
        guessed[step] = 1 << square
        try:
            for _ in self._narrowing(guessed, self.paper.beside[step]):
                pass
        except Contradiction:
            return None
        return guessed


def _one_number_to_a_square(marks: Marks) -> None:
    """A written square has no other mark."""
    written, unwritten = 0, []
    for step, squares in enumerate(marks):
        if squares & (squares - 1):
            unwritten.append(step)
        else:
            written |= squares
    if written.bit_count() + len(unwritten) < len(marks):
        raise Contradiction
    empty = ~written
    for step in unwritten:
        marks[step] &= empty


def _only_mark_on_a_square(marks: Marks) -> None:
    """It is written in, once every square with a mark must be visited."""
    marked = marked_twice = 0
    for squares in marks:
        marked_twice |= marked & squares
        marked |= squares
    if marked.bit_count() < len(marks):
        raise Contradiction
    lonely = marked & ~marked_twice if marked.bit_count() == len(marks) else 0
    for step, squares in enumerate(marks):
        if own := squares & lonely:
            if own & (own - 1):
                raise Contradiction
            marks[step] = own
