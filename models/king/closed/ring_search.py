"""The search for a closed block, or for one part of a ring."""

import numpy as np

from tourwright.models.core.engine import Engine
from tourwright.models.core.formula import Formula
from tourwright.models.core.method import Options
from tourwright.models.king.block import BlockShape, RingPart
from tourwright.models.king.block_search import grid_of, options_for_a_part, slab_can_repeat
from tourwright.models.king.closed.rings import frame_of
from tourwright.models.king.lemmas import foursome_lemmas
from tourwright.models.king.odd.one_region import Region, neighbour_counts, state_region
from tourwright.models.king.rectangles import closed_tour
from tourwright.models.problem.board import Ints
from tourwright.models.tours.formulas.order import constraints, encoding_of


def find_closed_block(shape: BlockShape, options: Options, engine: Engine) -> Ints | None:
    formula, is_whole = Formula(), shape.part is RingPart.WHOLE
    options = options_for_a_part(options, is_first=is_whole)
    if is_whole:
        tour = closed_tour(shape.rows, shape.columns)
        order = constraints(formula, tour, options, foursome_lemmas)
        numbers = grid_of(order.route)
    else:
        frame = frame_of(shape)
        odd_outside = neighbour_counts(frame.earlier) % 2 == 1
        region = Region(frame.own, odd_outside, frame.entries, frame.exits, begins_the_tour=False)
        order = state_region(formula, region, options)
        numbers = (frame.own.cumsum().reshape(frame.own.shape) - 1)[1:-1]
    if shape.slab:
        slab_can_repeat(formula, order, numbers, shape.slab)
    squares = engine.solve(encoding_of(formula, order, options)).squares
    if squares is None:
        return None
    return np.subtract(squares, (0 if is_whole else 1, 0))  # a frame begins a row higher
