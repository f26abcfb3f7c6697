"""The `order` model: its encoding, raced against guesses at what an odd king tour looks like.

A guess may find a tour but never refutes one: only the unrestricted search says "infeasible".
"""

from collections.abc import Generator, Iterator
from typing import TypeAlias

import numpy as np

from tourwright.models.formula import Formula
from tourwright.models.model import Answer, Engine, Model, Options, SatSession
from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints
from tourwright.models.problem.kinds import Tour
from tourwright.models.tours.blocks import encoding as block_encoding
from tourwright.models.tours.blocks.block import Block, Shape, stacked
from tourwright.models.tours.blocks.layouts import Layout, is_plain_odd_tour, layouts
from tourwright.models.tours.order_constraints import OPTIONS, constraints, encode, encoding_of
from tourwright.models.tours.shared_rules import ON, unless_tour

# A search that pauses after each slice of effort, and returns its answer or gives up with None.
Attempt: TypeAlias = Generator[None, None, Answer | None]

_SLICE = 10_000  # conflicts
_SLICES_FOR_A_BLOCK = 12  # before another layout joins the race
_CORNER_SLICES_TO_ONE_FREE = 3


def search(tour: Tour, options: Options, engine: Engine, effort: int | None) -> Answer:
    guessable = tour.parity == "odd" and tour.is_king_on_rectangle
    # Kissat cannot pause, and a small effort is not worth sharing out.
    can_race = options["sat"] != "kissat" and (effort is None or effort >= _SLICE)
    if not (guessable and can_race and options["guesses"] == "on"):
        return engine.solve(encode(tour, options), effort)
    waiting = [_in_blocks(tour, layout, options, engine) for layout in _layouts(tour)]
    if not waiting or tour.board.size <= limits.ORDERED_SQUARES.most:
        waiting.insert(2, _whole_board(tour, options, engine))
    racing: list[Attempt] = []
    slices, next_start = 0, 0
    while (racing or waiting) and (effort is None or slices * _SLICE < effort):
        if waiting and (not racing or slices >= next_start):
            racing.insert(0, waiting.pop(0))
            next_start = slices + _SLICES_FOR_A_BLOCK * len(racing)
        attempt, slices = racing.pop(0), slices + 1
        try:
            next(attempt)
            racing.append(attempt)
        except StopIteration as stop:
            if stop.value is not None:
                assert isinstance(stop.value, Answer)
                return stop.value
    return Answer(
        "unknown", reason="no guess gave a tour, and the whole board was not searched out"
    )


def _layouts(tour: Tour) -> Iterator[Layout]:
    if is_plain_odd_tour(tour):
        yield from (
            layout for layout in layouts(tour.board.sides) if layout.missing < tour.missing.stop
        )


def _whole_board(tour: Tour, options: Options, engine: Engine) -> Attempt:
    """Most tours begin and end in corners, so that case gets most of the effort while it lasts."""
    formula = Formula()
    order = constraints(formula, tour, options)
    route = order.route
    corners = route.graph.numbers[[0, 0, -1, -1], [0, -1, 0, -1]]
    guess = formula.any_of("in_corner", [route.first[corners], route.last[corners]]).tolist()
    engine.report("")
    session = engine.session(encoding_of(formula, order, options))
    while True:
        for _ in range(_CORNER_SLICES_TO_ONE_FREE if guess else 0):
            answer = session.solve(guess, _SLICE)
            if answer.status == "feasible":
                return answer
            if answer.status == "infeasible":
                session.add([[-literal for literal in guess]])
                guess = []
                break
            yield
        if (answer := session.solve(effort=_SLICE if guess else 5 * _SLICE)).status != "unknown":
            return answer
        yield


def _in_blocks(tour: Tour, layout: Layout, options: Options, engine: Engine) -> Attempt:
    """Solve the blocks from the top down, each beginning beside the end of the one above."""
    solved: dict[Shape, Block] = {}
    blocks: list[Block] = []
    for index in range(len(layout.heights)):
        shape = layout.shape(index, int(blocks[-1].squares[-1, 1]) if blocks else None)
        if shape not in solved:
            engine.report(f"guessing blocks; solving one of {shape.rows}x{shape.columns}")
            squares = yield from _in_slices(engine.session(block_encoding.encode(shape, options)))
            if squares is None:
                return None
            solved[shape] = Block(shape, squares)
        blocks.append(solved[shape])
    whole = stacked(blocks, layout.width)[:, :: -1 if layout.transposed else 1]
    return Answer("feasible", whole[: tour.board.size - tour.missing.start])


def _in_slices(session: SatSession) -> Generator[None, None, Ints | None]:
    while (answer := session.solve(effort=_SLICE)).status == "unknown":
        yield
    return None if answer.squares is None else np.asarray(answer.squares)


MODEL = Model(
    "order",
    "a variable for each move, and 'u before v'",
    unless_tour,
    encode,
    search,
    options={**OPTIONS, "guesses": ON},
)
