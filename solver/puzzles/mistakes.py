"""What is plainly wrong with a person's numbers or lines, with no search."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tourwright.models.core.geometries import graph_of
from tourwright.models.problem.board import Square
from tourwright.models.problem.notation import counted
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import Pin
from tourwright.models.problem.rules.moves import Move, RequiredMoves
from tourwright.models.tours.geometry.pins import too_far_apart


class Mistake(NamedTuple):
    cause: str
    suspects: Sequence[Pin]  # of the person's numbers; at least one is wrong
    lines: Sequence[Move] = ()  # that the person has drawn, and that are wrong


def plain_mistakes(tour: Tour, written: Sequence[Pin]) -> Iterator[Mistake]:
    """Only the first means anything. None of the written numbers is one that the puzzle gives."""
    board, name, given = tour.board, tour.board.name_of, tour.pins
    square_of, step_on = dict(given), dict[Square, int]((at, step) for step, at in given)
    for pin in written:
        step, at = pin
        if at not in board:
            yield Mistake(f"{step} is on {name(at)}, which is no {board.words.square} here", [pin])
        if not 1 <= step <= tour.longest:
            cause = f"{name(at)} has {step}, and the numbers run from 1 to {tour.longest:,}"
            yield Mistake(cause, [pin])
        if (first := (step, square_of.setdefault(step, at))) != pin:
            where = f"{name(first[1])} and on {name(at)}"
            yield Mistake(f"{step} is both on {where}", _own([first, pin], given))
        if (first := (step_on.setdefault(at, step), at)) != pin:
            cause = f"{name(at)} has {step}, and {'the puzzle gives' if first in given else 'also'}"
            yield Mistake(f"{cause} {first[0]} there", _own([first, pin], given))
    pair = too_far_apart(sorted({*given, *written}), graph_of(board, tour.piece))
    if pair and (own := _own(sorted(pair), given)):
        (low, origin), (high, target) = sorted(pair)
        moves = counted(high - low, "move")
        cause = f"{low} on {name(origin)} cannot reach {high} on {name(target)} in {moves}"
        yield Mistake(cause, own)


def stray_lines(tour: Tour, lines: Sequence[Move]) -> Iterator[Mistake]:
    for line in lines:
        if cause := RequiredMoves((line,)).objection(tour):
            yield Mistake(cause, [], [line])
        if (line.origin, line.target) in tour.walls:
            yield Mistake(f"the move {line.name(tour.board)} is forbidden", [], [line])


def _own(pins: Sequence[Pin], given: Sequence[Pin]) -> list[Pin]:
    return [pin for pin in pins if pin not in given]
