"""The `order` model: its encoding, raced against guesses at what an odd king tour looks like.

Most such tours begin and end in corners, and large boards split into blocks. A guess may find a
tour but never refutes one: only the unrestricted search says "infeasible".
"""

import numpy as np

from tourwright.models.formula import Formula
from tourwright.models.model import Answer, Engine, Model, Options
from tourwright.models.problem import limits
from tourwright.models.problem.kinds import Tour
from tourwright.models.tours.blocks.block import Block, Shape, stacked
from tourwright.models.tours.blocks.finding import find_block
from tourwright.models.tours.blocks.layouts import Layout, is_plain_odd_tour, layouts
from tourwright.models.tours.order_constraints import OPTIONS, constraints, encode, encoding_of
from tourwright.models.tours.race import SLICE, Attempt, guess_first, in_corners, race
from tourwright.models.tours.shared_rules import ON, unless_tour


def search(tour: Tour, options: Options, engine: Engine, effort: int | None) -> Answer:
    guessable = tour.parity == "odd" and tour.is_king_on_rectangle
    # Kissat cannot pause, and a small effort is not worth sharing out.
    can_race = options["sat"] != "kissat" and (effort is None or effort >= SLICE)
    if not (guessable and can_race and options["guesses"] == "on"):
        return engine.solve(encode(tour, options), effort)
    attempts = [
        _in_blocks(tour, layout, options, engine)
        for layout in (layouts(tour.board.sides) if is_plain_odd_tour(tour) else [])
        if layout.missing < tour.missing.stop
    ]
    if not attempts or tour.board.size <= limits.ORDERED_SQUARES.most:
        attempts.insert(2, _whole_board(tour, options, engine))
    gave_up = Answer("unknown", reason="no guess gave a tour, and the board was not searched out")
    return race(attempts, effort) or gave_up


def _whole_board(tour: Tour, options: Options, engine: Engine) -> Attempt:
    formula = Formula()
    order = constraints(formula, tour, options)
    guess = in_corners(formula, order.route, [order.route.first, order.route.last])
    engine.report("")
    return (yield from guess_first(engine.session(encoding_of(formula, order, options)), guess))


def _in_blocks(tour: Tour, layout: Layout, options: Options, engine: Engine) -> Attempt:
    """Solve the blocks from the top down, each beginning beside the end of the one above."""
    solved: dict[Shape, Block] = {}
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
    whole = stacked(blocks, layout.width)[:, :: -1 if layout.transposed else 1]
    return Answer("feasible", whole[: tour.board.size - tour.missing.start])


MODEL = Model(
    "order",
    "a variable for each move, and 'u before v'",
    unless_tour,
    encode,
    search,
    options={**OPTIONS, "guesses": ON},
)
