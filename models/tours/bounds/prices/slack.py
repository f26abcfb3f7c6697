"""The bound, and on a small board a formula that raises it one turn at a time.

A square's **slack** is what it pays beyond its least. A tour's turns are the bound plus all slacks,
so one with few turns has hardly any. A solver of clauses can count so few.
"""

from itertools import islice

import numpy as np

from tourwright.models.core.box import MoveGraph, direction_count
from tourwright.models.core.encoding import SatEncoding
from tourwright.models.core.formula import FALSE, TRUE, Formula
from tourwright.models.core.method import Answers, Method, Task
from tourwright.models.problem.board import Ints
from tourwright.models.problem.objectives import aim_of
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import Detail
from tourwright.models.problem.rules.aims import Measure
from tourwright.models.tours.bounds.prices.payments import Payments
from tourwright.models.tours.bounds.prices.programme import Programme, depth_of_the_rim
from tourwright.models.tours.formulas.cycles import Pieces
from tourwright.models.tours.formulas.rule_clauses import rules_up_to, state
from tourwright.models.tours.formulas.symmetry_breaking import instance_symmetries
from tourwright.models.tours.formulas.variables.cover import (
    Cover,
    ends_are_in_place,
    moves_run_one_way,
    visited_squares_have_two_moves,
)

_MOST_DIRECTIONS = 48
_MOST_MOVES = 50_000_000  # each has a price in memory
_SOLVED_UP_TO = 600  # squares
_MOST_SLACK = 8  # turns; each one more takes several times as long
_UNITS = (1, 2, 3, 4)  # with finer parts of a turn, the counter is too large
_LOSS = 0.5  # turns by which coarse prices may lower the bound
_COMPARED_EDGES, _COMPARED_IMAGES = 100, 47


def _slack_of_squares(formula: Formula, cover: Cover, payments: Payments, most: int) -> list[Ints]:
    """For each square, literals that it has over 0, over 1 and so on."""
    graph = MoveGraph(cover.tour.board, cover.tour.piece)
    moves = [cover.either_way(np.arange(graph.size), graph.step(v)) for v in graph.leaps]
    ways = [(moves[i], moves[j], slacks) for i, j, slacks in payments.slacks_of_pairs()]
    for end in (cover.first, cover.last):
        ways += [(end, *way) for way in zip(moves, payments.slacks_of_ends(), strict=True)]
    over = formula.variables("slack", (graph.size, most))
    formula.add(-over[:, 1:], over[:, :-1])
    greatest, or_never = np.zeros(graph.size, int), np.column_stack([over, [FALSE] * graph.size])
    for one, other, slacks in ways:
        at = np.flatnonzero((one != FALSE) & (other != FALSE) & (slacks > 0))
        formula.add(-one[at], -other[at], or_never[at, (slacks[at] - 1).clip(max=most)])
        at = at[slacks[at] <= most]
        greatest[at] = np.maximum(greatest[at], slacks[at])
    return [row[:length] for row, length in zip(over, greatest, strict=True)]


def _total(formula: Formula, counts: list[Ints], squares: Ints, most: int) -> Ints:
    """A totalizer that halves the board, so that it can learn what each corner needs."""
    if len(counts) == 1:
        return counts[0]
    along = squares[:, np.ptp(squares, axis=0).argmax()]
    is_low = 2 * along < along.min() + along.max()
    one, other = (
        np.append(TRUE, _total(formula, [counts[i] for i in half], squares[half], most))
        for half in (np.flatnonzero(is_low), np.flatnonzero(~is_low))
    )
    over = formula.variables("total", min(len(one) + len(other) - 2, most))
    i, j = np.nonzero(np.add.outer(range(len(one)), range(len(other))) <= most + 1)
    formula.add(-one[i], -other[j], np.concatenate([[TRUE], over, [FALSE]])[i + j])
    return over


def edges_are_lowest_of_their_kind(formula: Formula, cover: Cover) -> None:
    """Of a tour's images, take the first in the order of their edges, from the middle outwards."""
    graph = cover.graph
    low, high = graph.edges
    from_the_middle = np.abs(graph.squares[low] + graph.squares[high] + 1 - cover.tour.board.sides)
    order = from_the_middle.max(axis=1).argsort(kind="stable")[:_COMPARED_EDGES]
    for image in islice(instance_symmetries(cover.tour, graph), _COMPARED_IMAGES):
        ours, theirs = cover.edges[order], cover.either_way(image[low[order]], image[high[order]])
        is_tied = np.append(TRUE, formula.variables("tied", len(order)))
        formula.add(-is_tied[:-1], -ours, theirs)
        formula.add(-is_tied[:-1], -ours, is_tied[1:])
        formula.add(-is_tied[:-1], theirs, is_tied[1:])


def with_at_most(turns: int, tour: Tour, payments: Payments) -> SatEncoding:
    formula, most = Formula(), turns * payments.unit - payments.least
    cover = Cover(formula, tour.without_aim)
    visited_squares_have_two_moves(formula, cover)
    ends_are_in_place(formula, cover)
    if cover.arcs is not None:
        moves_run_one_way(formula, cover)
    state(formula, cover.tour.looking_at(Detail.EDGES, Detail.ARCS), cover)
    _total(formula, _slack_of_squares(formula, cover, payments, most), cover.graph.squares, most)
    edges_are_lowest_of_their_kind(formula, cover)
    pieces = Pieces(cover, joins=False)
    return SatEncoding(formula, pieces.decode, pieces.cuts, is_hard=True)


def _bound(payments: Payments) -> int:
    return -(-payments.least // payments.unit)


def run(tour: Tour, task: Task) -> Answers:
    programme = Programme(tour, task.engine)
    best = programme.best()
    yield task.none_below(_bound(best))
    if tour.board.size > _SOLVED_UP_TO:
        return
    coarse: list[Payments] = []
    for unit in _UNITS:
        coarse.append(programme.in_parts(unit))
        yield task.none_below(_bound(coarse[-1]))
        if coarse[-1].least / unit >= best.least / best.unit - _LOSS:
            break
    payments = max(coarse, key=lambda each: each.least / each.unit)
    while (turns := task.bounds.least) <= _bound(payments) + _MOST_SLACK:
        session = task.engine.session(with_at_most(turns, tour, payments))
        while task.bounds.least == turns:
            answer = session.solve(effort=task.effort)
            yield task.none_below(turns + 1) if answer.status == "infeasible" else answer


def objection(tour: Tour) -> str | None:
    aim = aim_of(tour)
    if not (aim and aim.measure is Measure.TURNS and aim.sign > 0):
        return "it is for the fewest turns"
    if tour.piece.slides or not tour.is_complete or tour.board.size < 3:
        return "it is for a leaper's tours that miss no square, and have three or more"
    directions = direction_count(tour.piece, tour.board.dimension)
    is_small = 0 < directions <= _MOST_DIRECTIONS and directions * tour.board.size <= _MOST_MOVES
    can_be_listed = is_small and tour.board.can_be_listed
    if not (can_be_listed and depth_of_the_rim(MoveGraph(tour.board, tour.piece))):
        return "the board has too many moves, or too many kinds of square"
    return None


METHOD = Method(
    "prices",
    "bounds the fewest turns by a price on each move, on a board of any size",
    objection,
    solve=run,
    can_refute=True,
    answers=Tour,
    takes=rules_up_to(Detail.ARCS),
)
