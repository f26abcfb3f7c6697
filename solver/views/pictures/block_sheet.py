"""The stored blocks on one sheet."""

from collections.abc import Iterable

from tourwright.models.odd_king.block import Block
from tourwright.models.odd_king.stored import heading
from tourwright.solver.views.pictures import marks
from tourwright.solver.views.pictures.scene import Box, Label, Line, Scene

_CELL, _SLOT, _ACROSS, _GAP = 13, 280, 3, 34


def blocks_scene(blocks: Iterable[Block]) -> Scene:
    scene, top, tallest = Scene(_ACROSS * _SLOT, title="Blocks of odd king tours"), 0, 0
    for index, block in enumerate(blocks):
        if index % _ACROSS == 0:
            top, tallest = top + tallest + _GAP, 0
        tallest = max(tallest, block.shape.rows * _CELL)
        _draw(scene, block, 16 + index % _ACROSS * _SLOT, top)
    scene.height = top + tallest + 16
    return scene


def _draw(scene: Scene, block: Block, left: int, top: int) -> None:
    shape, shapes = block.shape, scene.background
    centres = {
        (r, c): (left + (c + 0.5) * _CELL, top + (r + 0.5) * _CELL)
        for r in range(shape.rows)
        for c in range(shape.columns)
    }
    if slab := shape.slab:
        shapes.append(
            Box(left + (slab.cut + 1) * _CELL, top, slab.period * _CELL, shape.rows * _CELL, 0.8)
        )
    shapes.append(Box(left, top, shape.columns * _CELL, shape.rows * _CELL, outline=0.5))
    shapes.append(Label(left, top - 9, heading(shape), 10, anchor="start"))
    points = [centres.pop((r, c)) for r, c in block.squares.tolist()]
    shapes += [Line(points), *marks.start(*points[0], _CELL), *marks.end(*points[-1], _CELL)]
    shapes += [line for missed in centres.values() for line in marks.missed(*missed, _CELL)]
