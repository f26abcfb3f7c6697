"""From a result to a scene: a title, the drawing that suits its board, and a key."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import replace

from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Distances, Problem
from tourwright.solver.formats.results.record import Record, Unsolved
from tourwright.solver.views.instructions import heading_of, instructions
from tourwright.solver.views.pictures.axis_charts import draw_axes
from tourwright.solver.views.pictures.boards import draw_board, grid_for
from tourwright.solver.views.pictures.distance_pictures import draw_distance_bars, draw_distance_map
from tourwright.solver.views.pictures.large_boards import draw_large_board
from tourwright.solver.views.pictures.look import USUAL, Look
from tourwright.solver.views.pictures.network import MOST_MARKS, draw_distance_network, draw_network
from tourwright.solver.views.pictures.pages import tiled
from tourwright.solver.views.pictures.scene import Caption, Scene
from tourwright.solver.views.words import outcome, printable, shortened

_MARGIN, _BARE_MARGIN, _LEAST_WIDTH = 30, 4, 260
_OVERVIEW_MARGIN = 16  # when it is bare; its marks and labels reach past its frame
_TITLE_ROOM, _TITLE_LINE, _LONGEST_TITLE = 44, 17, 80
_WIDE_SHEET, _TALL_SHEET = 1.5, 0.72  # width to height: for a figure, and for a page
_MOST_SQUARES, _LONGEST_SIDE, _MOST_MOVES = 15_000, 300, 30_000


def is_drawable(problem: Problem) -> bool:
    return not isinstance(problem, Distances) or problem.start is not None


def require_drawable(problem: Problem) -> None:
    if not is_drawable(problem):
        raise InputError("a distances problem has no route to draw; with a 'start' it has a map")


def _is_small(result: Record) -> bool:
    """Whether each square can have a mark of its own."""
    board, moves = result.problem.board, result.move_array
    if not board.has_coordinates:
        return board.size <= MOST_MARKS
    return (
        board.dimension <= 3
        and max(board.sides) <= _LONGEST_SIDE
        and math.prod(board.sides) <= _MOST_SQUARES
        and (moves is None or len(moves) <= _MOST_MOVES)
    )


def has_styles(result: Record) -> bool:
    """Whether it is a route that is drawn square by square."""
    is_in_full = _is_small(result) or not result.problem.board.has_coordinates
    return is_in_full and result.square_array is not None


def _draw(scene: Scene, result: Record, look: Look, left: float, top: float) -> set[str]:
    """Returns the names of the marks used."""
    problem, is_graph = result.problem, not result.problem.board.has_coordinates
    if isinstance(problem, Distances):
        if isinstance(result, Unsolved):
            raise InputError("a distances problem has no sheet; 'solve' draws its map")
        if _is_small(result) and result.typed_facts.table:
            if is_graph:
                return draw_distance_network(scene, problem, left, top)
            return draw_distance_map(scene, problem, look, left, top)
        draw_distance_bars(scene, result.typed_facts.table, problem.board.words.squares, left, top)
        return set()
    if is_graph:
        return draw_network(scene, result, look, left, top)
    if _is_small(result):
        return draw_board(scene, result, look, left, top)
    draw_overview = draw_large_board if problem.board.dimension == 2 else draw_axes
    return draw_overview(scene, result, left, top)


def scene_of(
    result: Record, heading: str | None = None, caption: str | None = None, look: Look = USUAL
) -> Scene:
    """A bare one has a heading only if it is given one."""
    scene, used = _drawn(result, look)
    if look.bare:
        return _titled(scene, heading, _BARE_MARGIN, _TITLE_LINE + 6) if heading else scene
    if caption is None:
        is_sheet = isinstance(result, Unsolved)
        caption = printable(instructions(result.problem)) if is_sheet else outcome(result)
    return _framed(scene, result, used, heading, caption)


def sheet_of(results: Sequence[Record], look: Look) -> Scene:
    """Routes of one problem share a title and a legend, and are numbered."""
    shape, first = _TALL_SHEET if look.paper else _WIDE_SHEET, results[0]
    is_one_problem = all(r.problem == first.problem and type(r) is type(first) for r in results)
    if look.bare or not is_one_problem:
        return tiled([scene_of(result, look=look) for result in results], shape)
    drawings = [_drawn(result, replace(look, bare=True)) for result in results]
    for number, (scene, _) in enumerate(drawings, 1):
        scene.background.append(Caption(scene.width / 2, scene.height + 7, f"({number})", 12))
        scene.height += 16
    sheet = tiled([scene for scene, _ in drawings], shape)
    used = {name for _, names in drawings for name in names}
    return _framed(sheet.moved(_MARGIN - _BARE_MARGIN, _TITLE_ROOM - 4), first, used, None, "")


def _drawn(result: Record, look: Look) -> tuple[Scene, set[str]]:
    require_drawable(result.problem)
    scene, margin = Scene(), _BARE_MARGIN if _is_small(result) else _OVERVIEW_MARGIN
    used = _draw(scene, result, look, *((margin, margin) if look.bare else (_MARGIN, _TITLE_ROOM)))
    if look.bare:
        scene.width, scene.height = scene.width + margin, scene.height + margin
    return scene, used


def _titled(scene: Scene, heading: str, left: float, room: float) -> Scene:
    """With so much room for its one line."""
    scene, heading = scene.moved(0, room), shortened(heading, _LONGEST_TITLE)
    scene.background.append(Caption(left, room / 2, heading, 13, anchor="start", bold=True))
    scene.width = max(scene.width, left + _width_of(heading))
    return scene


def _width_of(heading: str) -> float:
    return 8.2 * len(heading)


def _framed(
    scene: Scene, result: Record, used: set[str], heading: str | None, caption: str
) -> Scene:
    """With a title, a legend and a caption. Our own long titles are wrapped to the drawing."""
    problem, x, y = result.problem, float(_MARGIN), scene.height + 14
    key = grid_for(problem.board).key
    for name in (name for name in key if name in used):
        scene.background += [
            *key[name](x + 7, y, 15),
            Caption(x + 19, y, name, 10, anchor="start"),
        ]
        x += 34 + 6 * len(name)
    heading = heading or heading_of(problem)
    room = max(scene.width, x - 15, _LEAST_WIDTH) - _MARGIN
    lines = [shortened(heading, _LONGEST_TITLE)]
    if not problem.name:
        lines = textwrap.wrap(heading, int(room / 7.4), max_lines=4, placeholder=" ...")
    room = max(room, _width_of(lines[0]) if problem.name else 0)
    if lower := _TITLE_LINE * (len(lines) - 1):
        scene = scene.moved(0, lower)
    scene.background += [
        Caption(_MARGIN, 22 + _TITLE_LINE * index, line, 13, anchor="start", bold=True)
        for index, line in enumerate(lines)
    ]
    y += lower + (22 if used else 0)
    most_lines = 30 if isinstance(result, Unsolved) else 10
    for line in textwrap.wrap(caption, int(room / 5.2), max_lines=most_lines):
        scene.background.append(Caption(_MARGIN, y, line, 10, 0.2, "start"))
        y += 14
    scene.title = heading
    scene.width, scene.height = math.ceil(room + _MARGIN + 20), math.ceil(y + 4)
    return scene
