"""A board cell by cell, with its rules and its route."""

import math

import numpy as np

from tourwright.models.problem.board import Board, Ints, Square
from tourwright.models.problem.hex_board import HexBoard
from tourwright.models.problem.movement.kinds import movement_of
from tourwright.models.problem.problems import Bounce, Path, Problem, Ruled, Tour
from tourwright.models.problem.rules.moves import ForbiddenMoves, Move, RequiredMoves
from tourwright.solver.formats.results.record import Record
from tourwright.solver.views.instructions import has_links, has_walls
from tourwright.solver.views.pictures import marks
from tourwright.solver.views.pictures.grid import Grid
from tourwright.solver.views.pictures.hex_grid import HexGrid
from tourwright.solver.views.pictures.look import Look
from tourwright.solver.views.pictures.scene import BLACK, WHITE, Point, Scene, Shape

_SMALLEST_NUMBERED, _MOST_VISITS_SHOWN = 22, 3
_SMALL_END = 0.5  # of a cell, where the ends hold no number
_GRIDS: dict[type[Board], type[Grid]] = {HexBoard: HexGrid}


def grid_for(board: Board) -> type[Grid]:
    return _GRIDS.get(type(board), Grid)


def missed_squares(result: Record) -> Ints:
    """Of a tour, those left out; of a bounce, those of its own colour."""
    problem, squares = result.problem, result.square_array
    if squares is None or not isinstance(problem, Tour | Bounce):
        return np.zeros((0, problem.board.dimension), dtype=int)
    unvisited = problem.board.mask()
    unvisited[tuple(squares.T)] = False
    missed = np.argwhere(unvisited)
    if isinstance(problem, Bounce):
        missed = missed[(missed - problem.start).sum(axis=1) % 2 == 0]
    return missed


def ruled_moves(problem: Problem) -> dict[str, tuple[Move, ...]]:
    """By the name of their mark."""
    if not isinstance(problem, Ruled):
        return {}
    kinds = {
        "link" if has_links(problem) else "required": RequiredMoves,
        "wall" if has_walls(problem) else "forbidden": ForbiddenMoves,
    }
    return {name: moves for name, kind in kinds.items() if (moves := problem.value_of(kind))}


def _move_marks(problem: Ruled, grid: Grid, name: str, move: Move) -> list[Shape]:
    vector = movement_of(problem.board, problem.piece).vector(move.origin, move.target)
    assert vector is not None
    lines = grid.leg(np.array(move.origin), np.array(vector))
    stretches, cell = [line.points for line in lines if line.points[0] != line.points[1]], grid.cell
    if name == "link":
        return [marks.border_link(ends, cell, move.is_directed) for ends in _crossings(stretches)]
    shapes: list[Shape]
    if name == "required":
        shapes = [shape for ends in stretches for shape in marks.required_move(ends, cell)]
    elif name == "wall" or (not problem.board.is_box and vector in problem.board.tiling.touching):
        side = math.dist(*problem.board.tiling.corners[:2])
        shapes = [marks.wall(ends, cell, side / 2) for ends in _crossings(stretches)]
    else:
        reach = None if problem.board.has_diagonals else marks.SHORT_WALL
        shapes = [shape for ends in stretches for shape in marks.forbidden_move(ends, cell, reach)]
    return [*shapes, *marks.arrowhead(stretches[-1], cell)] if move.is_directed else shapes


def _crossings(stretches: list[list[Point]]) -> list[list[Point]]:
    """A step with the border at its middle: twice, if the border is an edge that is joined."""
    if len(stretches) == 1:
        return stretches
    (a, leaves), (enters, b) = stretches[0], stretches[-1]
    return [
        [a, (2 * leaves[0] - a[0], 2 * leaves[1] - a[1])],
        [(2 * enters[0] - b[0], 2 * enters[1] - b[1]), b],
    ]


def draw_board(scene: Scene, result: Record, look: Look, left: float, top: float) -> set[str]:
    """Returns the names of the marks used."""
    problem = result.problem
    # Where a piece only travels, holes are obstacles, and are all filled in.
    is_shaped = isinstance(problem, Tour)
    grid = grid_for(problem.board)(problem.board, left, top, not look.bare, is_shaped)
    scene.cell, (scene.width, scene.height) = grid.cell, grid.extent
    marked = {
        "hole": grid.holes,
        "clue": _clues(problem).values(),
        "missed": missed_squares(result).tolist(),
    }
    used = {name for name, squares in marked.items() if squares}
    for name, squares in marked.items():
        for square in sorted(squares):
            scene.background += grid.key[name](*grid.at(square), grid.cell)
    scene.background += grid.frame()
    for name, moves in ruled_moves(problem).items():
        assert isinstance(problem, Ruled)
        used.add(name)
        for move in moves:
            scene.background += _move_marks(problem, grid, name, move)
    if result.square_array is None or result.move_array is None:
        return used | _draw_givens(scene, problem, grid)
    moves_made = zip(result.square_array, result.move_array, strict=False)
    scene.legs = [[] if look.style == "numbers" else grid.leg(*move) for move in moves_made]
    scene.spots = [grid.at(square) for square in result.square_array.tolist()]
    if look.style == "lines":
        return used | _mark_a_line(scene, problem, grid)
    used |= _waypoints_beside_steps(scene, problem, grid)
    if look.style == "numbers":
        _number(scene, problem)
        return used
    is_numbered = grid.cell >= _SMALLEST_NUMBERED and not isinstance(problem, Bounce)
    used |= _mark_each_stop(scene, problem, is_numbered or look.style == "both")
    for place, square in enumerate(_waypoints(problem), 1):
        if grid.at(square) == scene.spots[-1]:  # the end's mark would cover its number
            scene.stops[-1] += grid.aside(*scene.spots[-1], place)
    return used


def _clues(problem: Problem) -> dict[int, Square]:
    return dict(problem.clues) if isinstance(problem, Tour) else {}


def _waypoints(problem: Problem) -> tuple[Square, ...]:
    return problem.waypoints if isinstance(problem, Tour) else ()


def _draw_givens(scene: Scene, problem: Problem, grid: Grid) -> set[str]:
    """An end that is a waypoint holds its number."""
    clues, cell, ends = _clues(problem), grid.cell, dict[Square, str]()
    if isinstance(problem, Tour | Path):
        stated = {"end": problem.end, "start": problem.start}
        ends = {at: name for name, at in stated.items() if at and at not in clues.values()}
    used = _waypoints_beside_steps(scene, problem, grid) if clues else set()
    places = {} if clues else {at: place for place, at in enumerate(_waypoints(problem), 1)}
    for square in ends | places:
        used.add(name := ends.get(square, "waypoint"))
        scene.background += _mark_with_number(name, grid.at(square), cell, places.get(square))
    scene.background += [
        marks.large_number(*grid.at(at), cell, step, bold=True) for step, at in clues.items()
    ]
    return used


def _mark_with_number(mark: str, spot: Point, cell: float, number: int | None) -> list[Shape]:
    ink = WHITE if mark == "start" else BLACK
    label = [] if number is None else [marks.number(*spot, 1.15 * cell, number, ink, bold=True)]
    return [*marks.KEY[mark](*spot, cell), *label]


def _waypoints_beside_steps(scene: Scene, problem: Problem, grid: Grid) -> set[str]:
    """Their numbers leave the middle of the square free."""
    for place, square in enumerate(_waypoints(problem), 1):
        spot = grid.at(square)
        scene.background += [*marks.waypoint(*spot, grid.cell), *grid.aside(*spot, place)]
    return {"waypoint"} if _waypoints(problem) else set()


def _mark_a_line(scene: Scene, problem: Problem, grid: Grid) -> set[str]:
    """Only its ends and its givens, and its stops where the line alone would not show them."""
    cell, spots, used = grid.cell, scene.spots, set()
    places = {grid.at(at): place for place, at in enumerate(_waypoints(problem), 1)}
    is_a_loop = isinstance(problem, Tour) and problem.closed and not problem.pins
    ends = {} if is_a_loop else {spots[-1]: "end", spots[0]: "start"}
    has_dots, clues = isinstance(problem, Path) or problem.board.dimension == 3, _clues(problem)
    for step, spot in enumerate(spots, 1):
        if step in clues:
            shapes = [*marks.stop(*spot, cell), marks.number(*spot, cell, step, bold=True)]
        elif spot in places or spot in ends:
            used.add(name := ends.get(spot, "waypoint"))
            size = cell if spot in places else max(_SMALL_END * cell, 10)
            shapes = _mark_with_number(name, spot, size, places.get(spot))
        else:
            shapes = marks.dot(*spot, cell) if has_dots else []
        scene.stops.append(shapes)
    return used


def _number(scene: Scene, problem: Problem) -> None:
    steps: dict[Point, list[int]] = {}
    for step, spot in enumerate(scene.spots, 1):
        steps.setdefault(spot, []).append(step)
    clues, cell = _clues(problem), scene.cell * (0.8 if _waypoints(problem) else 1)
    scene.stops = [[] for _ in scene.spots]
    for spot, visits in steps.items():
        text = "/".join(map(str, visits[:_MOST_VISITS_SHOWN]))
        text += "/..." if visits[_MOST_VISITS_SHOWN:] else ""
        number = marks.large_number(*spot, cell, text, bold=visits[0] in clues)
        scene.stops[visits[0] - 1].append(number)


def _mark_each_stop(scene: Scene, problem: Problem, is_numbered: bool) -> set[str]:
    cell, clues, seen = scene.cell, _clues(problem), set()
    large = cell if is_numbered else max(cell, 14)
    for step, spot in enumerate(scene.spots, 1):
        shapes: list[Shape] = []
        if step == 1:
            shapes = marks.start(*spot, large)
        elif step == len(scene.spots) and spot != scene.spots[0]:
            shapes = marks.end(*spot, large)
        elif is_numbered and spot not in seen:
            shapes = marks.stop(*spot, cell)
        if is_numbered and shapes:
            shapes.append(
                marks.number(*spot, cell, step, WHITE if step == 1 else BLACK, step in clues)
            )
        seen.add(spot)
        scene.stops.append(shapes)
    return {"start"} if scene.spots[0] == scene.spots[-1] else {"start", "end"}
