"""The order encoding, raced against guesses at what an odd king tour looks like.

Most such tours begin and end in corners, and large boards split into blocks. A guess may find a
tour but never refutes one: only the unrestricted search says "infeasible".
"""

import numpy as np

from tourwright.models.core.formula import Formula
from tourwright.models.core.model import Answer, Engine, Options
from tourwright.models.core.race import SLICE, Attempt, guess_first, race
from tourwright.models.odd_king.block import Block, BlockShape
from tourwright.models.odd_king.finding import find_block, in_corners
from tourwright.models.odd_king.layouts import Layout, layouts
from tourwright.models.odd_king.lemmas import foursome_lemmas
from tourwright.models.odd_king.plain import is_king_on_rectangle, is_plain_odd_tour
from tourwright.models.odd_king.plans import Plan
from tourwright.models.odd_king.sweep import can_be_swept, swept
from tourwright.models.problem import limits
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.encodings.order import constraints, encode, encoding_of

_SOLVED_WHOLE = 140  # squares
_QUICK_TO_STATE = 230
_GAVE_UP = Answer("unknown", reason="no guess gave a tour, and the board was not searched out")


def search(tour: Tour, options: Options, engine: Engine, effort: int | None) -> Answer:
    guessable = tour.parity == "odd" and (is_king_on_rectangle(tour) or is_swept(tour))
    # Kissat cannot pause, and a small effort is not worth sharing out.
    can_race = options["sat"] != "kissat" and (effort is None or effort >= SLICE)
    if not (guessable and can_race and options["guesses"] == "on"):
        return engine.solve(encode(tour, options, foursome_lemmas), effort)
    if is_swept(tour):
        return _by_regions(tour, options, engine, effort)
    attempts = [
        _in_blocks(tour, layout, options, engine)
        for layout in (layouts(tour.board.sides) if is_plain_odd_tour(tour) else [])
        if layout.missing < tour.missing.stop
    ]
    if not attempts or tour.board.size <= limits.ORDERED_SQUARES.most:
        attempts.insert(2, _whole_board(tour, options, engine))
    return race(attempts, effort) or _GAVE_UP


def is_swept(tour: Tour) -> bool:
    return tour.board.size > _SOLVED_WHOLE and can_be_swept(tour) and not is_plain_odd_tour(tour)


def _by_regions(tour: Tour, options: Options, engine: Engine, effort: int | None) -> Answer:
    """Only the whole board can refute. It gets one slice first if it is quick to state."""
    whole = _whole_board(tour, options, engine)
    if tour.board.size <= _QUICK_TO_STATE and (answer := race([whole], SLICE)):
        return answer
    answer = race([swept(tour, options, engine)], effort)
    if not answer and tour.board.size <= (
        _QUICK_TO_STATE if effort else limits.ORDERED_SQUARES.most
    ):
        answer = race([whole], effort)
    return answer or _GAVE_UP


def _whole_board(tour: Tour, options: Options, engine: Engine) -> Attempt:
    formula = Formula()
    order = constraints(formula, tour, options, foursome_lemmas)
    ends = [] if tour.board.holes else [order.route.first, order.route.last]
    guess = in_corners(formula, order.route, ends)
    engine.report("")
    return (yield from guess_first(engine.session(encoding_of(formula, order, options)), guess))


def _in_blocks(tour: Tour, layout: Layout, options: Options, engine: Engine) -> Attempt:
    """Solve the blocks from the top down, each beginning beside the end of the one above."""
    solved: dict[BlockShape, Block] = {}
    blocks: list[Block] = []
    for index in range(len(layout.heights)):
        shape = layout.shape(index, int(blocks[-1].squares[-1, 1]) if blocks else None)
        if shape not in solved:
            engine.report(f"guessing blocks; solving one of {shape.rows}x{shape.columns}")
            answer = yield from find_block(shape, options, engine)
            if answer.squares is None:
                return None
            solved[shape] = Block(shape, np.asarray(answer.squares))
        blocks.append(solved[shape])
    whole = Plan(tuple(blocks), layout.width, layout.transposed).squares()
    return Answer("feasible", whole[: tour.longest])
