"""The stored blocks on one sheet."""

from collections.abc import Iterable
from itertools import product

from tourwright.models.king.block import Block
from tourwright.models.king.stored import heading
from tourwright.solver.views.pictures import marks
from tourwright.solver.views.pictures.scene import Box, Caption, Line, Scene

_CELL, _SLOT, _ACROSS, _GAP = 13, 280, 3, 34


def blocks_scene(blocks: Iterable[Block], bare: bool = False) -> Scene:
    scene = Scene(_ACROSS * _SLOT, title="Blocks of king tours")
    left, top, tallest = 0, _GAP, 0
    for block in blocks:
        width = max(_SLOT, (block.shape.columns + 2) * _CELL)
        if left + width > scene.width:
            left, top, tallest = 0, top + tallest + _GAP, 0
        _draw(scene, block, 16 + left, top)
        if not bare:
            scene.background.append(
                Caption(16 + left, top - 9, heading(block.shape), 10, anchor="start")
            )
        left, tallest = left + width, max(tallest, block.shape.rows * _CELL)
    scene.height = top + tallest + 16
    return scene


def _draw(scene: Scene, block: Block, left: int, top: int) -> None:
    shape, shapes = block.shape, scene.background

    def centre(row: int, column: int) -> tuple[float, float]:
        return left + (column + 0.5) * _CELL, top + (row + 0.5) * _CELL

    if slab := shape.slab:
        shapes.append(
            Box(left + (slab.cut + 1) * _CELL, top, slab.period * _CELL, shape.rows * _CELL, 0.8)
        )
    shapes.append(Box(left, top, shape.columns * _CELL, shape.rows * _CELL, outline=0.5))
    points = [centre(*square) for square in block.squares.tolist()]
    shapes += [Line(points), *marks.start(*points[0], _CELL), *marks.end(*points[-1], _CELL)]
    for square in product(range(shape.rows), range(shape.columns)):
        if shape.missing and centre(*square) not in points:
            shapes += marks.missed(*centre(*square), _CELL)
