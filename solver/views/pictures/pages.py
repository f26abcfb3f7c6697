"""Scenes side by side, and on whole pages."""

import math
from collections.abc import Sequence

from tourwright.solver.views.pictures.look import PAGE_MARGIN, PAPERS
from tourwright.solver.views.pictures.scene import Scene

_GAP, _LARGEST = 12, 2


def tiled(scenes: Sequence[Scene], shape: float) -> Scene:
    """In equal places, as near as may be to this ratio of width to height."""
    width = max(scene.width for scene in scenes) + _GAP
    height = max(scene.height for scene in scenes) + _GAP

    def needs(across: int) -> tuple[float, int]:
        down = math.ceil(len(scenes) / across)
        return max(across * width / shape, down * height), across * down

    across = min(range(1, len(scenes) + 1), key=needs)
    sheet = Scene(across * width - _GAP, math.ceil(len(scenes) / across) * height - _GAP)
    for index, scene in enumerate(scenes):
        row, column = divmod(index, across)
        sheet.background += scene.moved(column * width, row * height).shapes()
    return sheet


def on_a_page(scene: Scene, paper: str) -> Scene:
    page = Scene(*PAPERS[paper], title=scene.title)
    room = page.width - 2 * PAGE_MARGIN, page.height - 2 * PAGE_MARGIN
    place(page, scene, (PAGE_MARGIN, PAGE_MARGIN), room, _LARGEST)
    return page


def fit(scene: Scene, room: tuple[float, float], largest: float) -> float:
    return min(room[0] / scene.width, room[1] / scene.height, largest)


def place(
    page: Scene, scene: Scene, corner: tuple[float, float], room: tuple[float, float], most: float
) -> None:
    """At the top of its room, and in the middle."""
    scale = fit(scene, room, most)
    x = corner[0] + (room[0] - scale * scene.width) / 2
    page.background += scene.moved(x, corner[1], scale).shapes()
