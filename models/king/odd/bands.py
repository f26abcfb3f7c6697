"""A guess at a plain odd king tour of a large board: solve a few blocks, and stack them."""

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.attempts import SLICE
from tourwright.models.core.method import Answers, Method, Task
from tourwright.models.king.assembly import Assembly
from tourwright.models.king.block import Block, BlockShape
from tourwright.models.king.block_search import find_block
from tourwright.models.king.formulas import PART_OPTIONS
from tourwright.models.king.odd.layouts import Layout, layouts
from tourwright.models.king.rectangles import is_plain_odd_tour
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import only
from tourwright.models.problem.rules.parity import Parity


def layouts_of(tour: Tour) -> list[Layout]:
    """The most promising first."""
    fitting = layouts(tour.board.sides) if is_plain_odd_tour(tour) else []
    return [layout for layout in fitting if layout.missing < tour.missing.stop]


def in_blocks(layout: Layout, tour: Tour, task: Task) -> Answers:
    """Solve the blocks from the top down, each beginning beside the end of the one above."""
    solved: dict[BlockShape, Block] = {}
    blocks: list[Block] = []
    for index in range(len(layout.heights)):
        shape = layout.shape(index, int(blocks[-1].squares[-1, 1]) if blocks else None)
        if shape not in solved:
            task.engine.report(f"guessing blocks; solving one of {shape.rows}x{shape.columns}")
            attempt = find_block(shape, task.options, task.engine)
            while (answer := attempt(SLICE)).status == "unknown":
                yield None
            if answer.squares is None:
                return
            solved[shape] = Block(shape, np.asarray(answer.squares))
        blocks.append(solved[shape])
    whole = Assembly(tuple(blocks), layout.width, layout.transposed).squares()
    yield Answer("feasible", whole[: tour.longest])


METHOD = Method(
    "bands",
    "solves a block and the bands below it, then widens and stacks them",
    lambda tour: None if layouts_of(tour) else "it is for large odd king tours with no other rule",
    answers=Tour,
    takes=only(Parity),
    solve=lambda tour, task: in_blocks(layouts_of(tour)[0], tour, task),
    options=PART_OPTIONS,
    backend="sat",
)
