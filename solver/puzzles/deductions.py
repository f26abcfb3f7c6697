"""A puzzle solved as a person would solve it. What each level may deduce defines that level.

Every deduction is sound, and rubbing out other marks never spoils one, so the order in which they
are made does not matter.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from tourwright.models.problem.problems import Tour
from tourwright.solver.puzzles.difficulty import LEVELS, Difficulty
from tourwright.solver.puzzles.pencil import Contradiction, Marks, Paper, is_single, members
from tourwright.solver.puzzles.rule_deductions import easy_deductions, medium_deductions

Written: TypeAlias = Mapping[int, int]  # from a step to the number of its square


class Person:
    """For a tour of one length. The clues that it is asked about must be those of some tour."""

    def __init__(self, tour: Tour) -> None:
        self._paper = paper = Paper(tour)
        self.given = {step - 1: paper.graph.number(square) for step, square in tour.pins}
        self._easy_rules = easy_deductions(paper)
        self._medium_rules = [*medium_deductions(paper), *self._easy_rules]

    def solves(self, level: Difficulty, clues: Written) -> bool:
        return any(all(map(is_single, marks)) for marks in self.stages(level, clues))

    def level_of(self, clues: Written, levels: Iterable[Difficulty] = LEVELS) -> Difficulty | None:
        """The first whose deductions fill the board in."""
        return next((level for level in levels if self.solves(level, clues)), None)

    def finds(self, level: Difficulty, clues: Written, step: int) -> bool:
        return any(is_single(marks[step]) for marks in self.stages(level, clues))

    def stages(self, level: Difficulty, clues: Written) -> Iterator[Marks]:
        """The marks as they narrow."""
        marks = [self._paper.all_squares] * self._paper.length
        for step, square in {**self.given, **clues}.items():
            marks[step] = 1 << square
        yield marks
        if level is Difficulty.EASY:
            while self._write_next_numbers(marks):
                yield marks
            return
        marks = self._in_reach(marks)  # the chains would rub out as much, but slowly
        yield from self._narrowing(marks, range(len(marks)))
        if level is Difficulty.HARD:
            yield from self._guessing(marks)

    def _in_reach(self, marks: Marks) -> Marks:
        """For each step, the empty squares at the right distance from the written ones round it."""
        paper, is_written = self._paper, list(map(is_single, marks))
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

    def _write_next_numbers(self, marks: Marks) -> bool:
        """A step next to a written one, with only one square in reach. No other mark is kept."""
        near = self._in_reach(marks)
        for deduce in self._easy_rules:
            deduce(near)
        found = [
            step
            for step, squares in enumerate(near)
            if squares != marks[step]
            and is_single(squares)
            and any(is_single(marks[other]) for other in self._paper.beside[step])
        ]
        for step in found:
            marks[step] = near[step]
        return bool(found)

    # Medium.

    def _narrowing(self, marks: Marks, doubtful: Iterable[int]) -> Iterator[Marks]:
        """Until nothing changes. Only the doubtful steps may have lost their chains."""
        while True:
            self._follow_chains(marks, doubtful)
            yield marks
            before = marks.copy()
            for deduce in (_one_number_to_a_square, *self._medium_rules):
                deduce(marks)
                if marks != before:
                    break
            else:
                return
            if not all(marks):
                raise Contradiction
            changed = [step for step, squares in enumerate(marks) if squares != before[step]]
            doubtful = {other for step in changed for other in self._paper.beside[step]}

    def _follow_chains(self, marks: Marks, doubtful: Iterable[int]) -> None:
        """A mark needs a square for the step before it, and a different one for the step after."""
        paper, waiting = self._paper, deque(doubtful)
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

    def _guessing(self, marks: Marks) -> Iterator[Marks]:
        """A step with two squares, of which one leads to a contradiction, goes on the other."""
        has_changed = True
        while has_changed:
            has_changed = False
            harmless = [0] * len(marks)  # what follows from a harmless guess is harmless too
            for step in range(len(marks)):
                for square in members(marks[step]) if marks[step].bit_count() == 2 else ():
                    if harmless[step] >> square & 1:
                        continue
                    if (guessed := self._after_a_guess(marks, step, square)) is None:
                        marks[step] ^= 1 << square
                        yield from self._narrowing(marks, self._paper.beside[step])
                        has_changed = True
                        break
                    for other, squares in enumerate(guessed):
                        if squares != marks[other] and is_single(squares):
                            harmless[other] |= squares

    def _after_a_guess(self, marks: Marks, step: int, square: int) -> Marks | None:
        guessed = marks.copy()
        guessed[step] = 1 << square
        try:
            for _ in self._narrowing(guessed, self._paper.beside[step]):
                pass
        except Contradiction:
            return None
        return guessed


def _one_number_to_a_square(marks: Marks) -> None:
    """A written square has no other mark, and a square with one mark left takes that step.

    The second holds once every square with a mark must be visited.
    """
    written = marked = marked_twice = 0
    unwritten = []
    for step, squares in enumerate(marks):
        if squares & (squares - 1):
            unwritten.append(step)
            marked_twice |= marked & squares
            marked |= squares
        else:
            written |= squares
    empty = marked & ~written
    if written.bit_count() + len(unwritten) < len(marks) or empty.bit_count() < len(unwritten):
        raise Contradiction
    lonely = empty & ~marked_twice if empty.bit_count() == len(unwritten) else 0
    for step in unwritten:
        if (own := marks[step] & lonely) and not is_single(own):
            raise Contradiction
        marks[step] = own or marks[step] & empty
