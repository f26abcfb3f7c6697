"""A board that is a graph: its vertices by name, its edges in grey, and the route in black."""

import cmath
import math
from functools import cached_property
from itertools import pairwise

import numpy as np

from tourwright.models.core.geometries import graph_of
from tourwright.models.core.graph import Graph
from tourwright.models.paths.distances import distances_from_start
from tourwright.models.problem.graph_board import GraphBoard
from tourwright.models.problem.problems import Distances, Path, Problem, Tour
from tourwright.solver.formats.results.record import Record
from tourwright.solver.views.pictures import marks
from tourwright.solver.views.pictures.boards import missed_squares, ruled_moves
from tourwright.solver.views.pictures.look import Look
from tourwright.solver.views.pictures.marks import Mark
from tourwright.solver.views.pictures.placing import places_of
from tourwright.solver.views.pictures.scene import (
    BLACK,
    WHITE,
    Box,
    Caption,
    Disc,
    Line,
    Point,
    Polygon,
    Scene,
    Shape,
)
from tourwright.solver.views.words import shortened

MOST_MARKS = 2_000
_MOST_VERTICES, _MOST_EDGES, _MOST_MOVES = 30_000, 60_000, 30_000
_CELL, _SMALLEST_NAMED, _SMALLEST_CELL = 36, 15, 3
_SPACING, _WIDEST, _MARGIN = 64, 900, 28  # the first is between near vertices
_LETTERS_INSIDE, _MOST_LETTERS = 3, 20
_NOTE_SIDES = (-0.62j, 0.42 - 0.56j, -0.42 - 0.56j, 0.62j, 0.42 + 0.56j, -0.42 + 0.56j)  # in cells
_CLEAR_ANGLE = 1.1  # radians
_POINTS_A_LINE, _MOST_ARROWS = 100, 6_000


class Network:
    """Where the vertices lie on the page. Each is known by its place among the labels."""

    def __init__(self, problem: Problem, left: float, top: float) -> None:
        from scipy.spatial import KDTree

        assert isinstance(problem, Tour | Path | Distances)
        assert isinstance(problem.board, GraphBoard)
        self.board = problem.board
        self.graph = graph_of(problem.board, problem.piece)
        self._names = [shortened(str(label), _MOST_LETTERS) for label in problem.board.labels]
        places = places_of(self.graph, problem.board.positions)
        points = np.column_stack([places.real, places.imag])
        points -= points.min(axis=0)
        gaps, _ = KDTree(points).query(points, k=[2])
        gap = np.percentile(gaps.clip(1e-3, 1), 10)
        longest = max(map(len, self._names))
        scale = min(max(_SPACING, 6 * longest) / gap, _WIDEST / max(points.max(), 1))
        self.cell = float(np.clip(gap * scale, _SMALLEST_CELL, _CELL))
        self.has_names = self.cell >= _SMALLEST_NAMED
        overhang = 0.08 * self.cell * longest if self.has_names else 0
        margins = np.array([max(overhang, _MARGIN), _MARGIN])
        points = (points * scale + margins + np.array([left, top])).round(2)
        self.spots: list[Point] = list(map(tuple, points.tolist()))
        self.right, self.bottom = (points.max(axis=0) + margins).tolist()
        self._has_names_below = self.has_names and longest > _LETTERS_INSIDE

    def edges(self) -> list[Shape]:
        if len(self.graph.edges[0]) > _MOST_EDGES:
            note = "the edges are too many to draw"
            return [Caption(self.right, self.bottom, note, 10, 0.3, "end")]
        walks = [[self.spots[vertex] for vertex in walk] for walk in _covering_walks(self.graph)]
        return [
            Line(walk[first : first + _POINTS_A_LINE + 1], max(self.cell / 40, 0.25), 0.72)
            for walk in walks
            for first in range(0, len(walk) - 1, _POINTS_A_LINE)
        ]

    def dots(self) -> list[Shape]:
        if self.graph.size > MOST_MARKS:
            return []
        return [shape for v in range(self.graph.size) for shape in self.marked(v, marks.stop)]

    def marked(self, vertex: int, mark: Mark) -> list[Shape]:
        """The mark, with the vertex's name: inside it if there is room, and otherwise below."""
        (x, y), name, cell = self.spots[vertex], self._names[vertex], self.cell
        if not self.has_names:
            return mark(x, y, max(cell, 14) if mark in (marks.start, marks.end) else cell)
        if len(name) > _LETTERS_INSIDE:
            return [*mark(x, y, cell), *_on_white(Caption(x, y + 0.56 * cell, name, 0.28 * cell))]
        ink = WHITE if mark is marks.start else BLACK
        return [*mark(x, y, cell), marks.number(x, y, cell, name, ink)]

    def note(self, vertex: int, text: str) -> list[Shape]:
        """On the side that is clearest of the vertex's edges."""
        if not self.has_names:
            return []
        here = complex(*self.spots[vertex])
        edges = [complex(*self.spots[other]) - here for other in self.graph.adjacency[vertex]]

        def clearance(side: complex) -> float:
            return min([_CLEAR_ANGLE, *(abs(cmath.phase(edge / side)) for edge in edges)])

        sides = _NOTE_SIDES[:3] if self._has_names_below else _NOTE_SIDES
        at = here + self.cell * max(sides, key=clearance)
        half = 0.09 * self.cell * len(text)
        x = max(min(at.real, self.right - half), half)
        return _on_white(Caption(x, at.imag, text, 0.28 * self.cell, bold=True))

    def ends(self, origin: int, target: int) -> list[Point]:
        return [self.spots[origin], self.spots[target]]

    def leg(self, origin: int, target: int) -> list[Line]:
        ends = self.ends(origin, target)
        line = Line(ends, max(self.cell / 16, 0.5))
        return [line, *marks.arrowhead(ends, self.cell)] if self.has_names else [line]


class DirectedNetwork(Network):
    """Each arc is an arrow. Two opposite arcs lie side by side, each on its own right."""

    @cached_property
    def _arcs(self) -> set[tuple[int, int]]:
        """Those that are drawn as arrows: all or none."""
        arcs = self.board.arcs
        return set(map(tuple, arcs.tolist())) if len(arcs) <= _MOST_ARROWS else set()

    def ends(self, origin: int, target: int) -> list[Point]:
        ends, has_opposite = super().ends(origin, target), {(origin, target), (target, origin)}
        return marks.to_the_right(ends, 0.11 * self.cell) if has_opposite <= self._arcs else ends

    def edges(self) -> list[Shape]:
        if len(self.board.arcs) > _MOST_ARROWS:
            note = "the arcs are too many for arrowheads"
            return [*super().edges(), Caption(self.right, self.bottom + 12, note, 10, 0.3, "end")]
        width = max(self.cell / 40, 0.25)
        return [Line(self.ends(*arc), width, 0.62) for arc in sorted(self._arcs)]

    def dots(self) -> list[Shape]:
        """With the arrowheads, so that the band of a required move hides none."""
        return [*(self._head(self.ends(*arc), 0.4) for arc in sorted(self._arcs)), *super().dots()]

    def _head(self, ends: list[Point], ink: float) -> Polygon:
        """Clear of the vertex's mark, and of a name below that."""
        size = max(0.24 * self.cell, 2.5)
        room = min(0.8 * self.cell, (math.dist(*ends) - size) / 2) if self._has_names_below else 0
        return marks.solid_arrowhead(ends, size, ink, max(room, 0.38 * self.cell))

    def leg(self, origin: int, target: int) -> list[Line]:
        line = super().leg(origin, target)[0]
        if not self._arcs:
            return [line]
        tip, *barbs = self._head(line.points, BLACK).points
        return [line, Line([tip, *barbs, tip], line.width)]


def _on_white(label: Caption) -> list[Shape]:
    """So that no edge strikes it through."""
    width, height = 0.55 * label.size * len(label.text), 1.1 * label.size
    return [Box(label.x - width / 2, label.y - height / 2, width, height, WHITE), label]


def _covering_walks(graph: Graph) -> list[list[int]]:
    """For each component, a walk along every edge and back: few long lines are drawn faster."""
    walks, unused = [], list(map(set, graph.adjacency))
    for first in range(graph.size):
        walk, way_back = [first], [first]
        while way_back:
            if unused[here := way_back[-1]]:
                unused[there := unused[here].pop()].remove(here)
                way_back.append(there)
            else:
                way_back.pop()
            walk += way_back[-1:]
        walks.append(walk)
    return walks


def _draw_edges(scene: Scene, problem: Problem, left: float, top: float) -> Network:
    network = (DirectedNetwork if problem.board.is_directed else Network)(problem, left, top)
    scene.width, scene.height, scene.cell = network.right, network.bottom + 6, network.cell
    scene.background += network.edges()
    return network


def draw_network(scene: Scene, result: Record, look: Look, left: float, top: float) -> set[str]:
    """Returns the names of the marks used."""
    problem = result.problem
    assert isinstance(problem, Tour | Path)
    if problem.board.size > _MOST_VERTICES:
        note = f"a graph of over {_MOST_VERTICES:,} vertices is not drawn"
        scene.background.append(Caption(left, top, note, 10, 0.3, "start"))
        scene.width, scene.height = left, top
        return set()
    network = _draw_edges(scene, problem, left, top)
    used = _draw_rules(scene, network, problem)
    scene.background += network.dots()
    if result.square_array is None:
        for name, square in (("start", problem.start), ("end", problem.end)):
            if square:
                scene.background += network.marked(square[0], marks.KEY[name])
                used.add(name)
        return used
    for (vertex,) in missed_squares(result)[:MOST_MARKS].tolist():
        x, y = network.spots[vertex]
        aside = 0.45 * network.cell if network.has_names else 0
        scene.background += marks.missed(x + aside, y - aside, max(0.6 * network.cell, 8))
        used.add("missed")
    used |= _draw_route(scene, network, result)
    if look.style in ("numbers", "both"):
        _number_the_steps(scene, network, result)
    if look.style == "numbers" and network.has_names:
        scene.legs = [[] for _ in scene.legs]
    return used


def _number_the_steps(scene: Scene, network: Network, result: Record) -> None:
    """Each vertex's first, unless it has a note already."""
    assert result.square_array is not None
    problem, noted = result.problem, set[tuple[int, ...]]()
    if isinstance(problem, Tour):
        noted = {*problem.waypoints, *(at for _, at in problem.clues)}
    for step, (vertex,) in enumerate(result.square_array[:MOST_MARKS].tolist(), 1):
        if (vertex,) not in noted:
            noted.add((vertex,))
            shapes = scene.stops[step - 1] if scene.spots else scene.background
            shapes += network.note(vertex, f"step {step}")


def _draw_rules(scene: Scene, network: Network, problem: Tour | Path) -> set[str]:
    used = set()
    for name, moves in ruled_moves(problem).items():
        mark = marks.required_move if name == "required" else marks.forbidden_move
        used.add(name)
        for (origin,), (target,), is_directed in moves[:MOST_MARKS]:
            ends = [network.spots[origin], network.spots[target]]
            ends = network.ends(origin, target) if is_directed else ends
            scene.background += mark(ends, network.cell)
            if is_directed:
                scene.background += marks.arrowhead(ends, network.cell)
    if not isinstance(problem, Tour):
        return used
    for step, (vertex,) in problem.clues:
        scene.background += marks.clue(*network.spots[vertex], 0.9 * network.cell)
        scene.background += network.note(vertex, f"step {step}")
        used.add("clue")
    for place, (vertex,) in enumerate(problem.waypoints, 1):
        scene.background += marks.waypoint(*network.spots[vertex], network.cell)
        scene.background += network.note(vertex, f"waypoint {place}")
        used.add("waypoint")
    return used


def _draw_route(scene: Scene, network: Network, result: Record) -> set[str]:
    assert result.square_array is not None
    route, track = result.square_array[:, 0].tolist(), result.track[:, 0].tolist()
    ends = {route[-1]: "end", route[0]: "start"}
    stops = [
        network.marked(vertex, marks.KEY[ends[vertex]] if vertex in ends else marks.stop)
        if network.has_names or vertex in ends
        else []
        for vertex in (route if len(route) <= _MOST_MOVES else ends)
    ]
    if len(route) <= _MOST_MOVES:
        scene.legs = [network.leg(*move) for move in pairwise(track)]
        scene.spots, scene.stops = [network.spots[vertex] for vertex in route], stops
    else:  # only a path is so long, and it repeats its moves
        scene.legs = [network.leg(*move) for move in dict.fromkeys(pairwise(track))]
        scene.stops = stops
    return set(ends.values())


def draw_distance_network(scene: Scene, problem: Distances, left: float, top: float) -> set[str]:
    """The further a vertex, the darker; its distance is above it."""
    network, distances = _draw_edges(scene, problem, left, top), distances_from_start(problem)
    farthest = max(distances.values())
    scene.background += network.dots()
    for (vertex,), moves in sorted(distances.items(), key=lambda pair: -pair[1]):
        shade = marks.distance_ink(moves, farthest)
        scene.background += network.marked(vertex, _shaded(shade) if moves else marks.start)
        if moves:
            scene.background += network.note(vertex, str(moves))
    return {"start"}


def _shaded(shade: float) -> Mark:
    return lambda x, y, cell: [Disc(x, y, 0.33 * cell, shade, cell / 50)]
