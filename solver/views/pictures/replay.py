"""A route step by step, as one HTML file that needs nothing else."""

import json
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from tourwright.models.core.geometries import graph_of
from tourwright.models.problem import problems
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import LimitError
from tourwright.models.problem.notation import abridged
from tourwright.models.tours.bounds import tolls
from tourwright.solver.formats.results.record import Record
from tourwright.solver.views.arrivals import arrivals
from tourwright.solver.views.pictures.composing import scene_of
from tourwright.solver.views.pictures.grid import Grid
from tourwright.solver.views.pictures.look import USUAL, Look
from tourwright.solver.views.pictures.scene import Scene
from tourwright.solver.views.pictures.writers import svg, svg_shapes
from tourwright.solver.views.words import title

FOLDER = Path(__file__).parent
_MOST_LIGHTS = 1_000_000  # pairs of neighbours
_MOST_COORDINATES, _MOST_LAYERS = 200_000, 16
_RIM, _NAME = 3, 14  # the room round a layer, and for its name
_UNITS: dict[type, str] = {problems.Path: "move", problems.Bounce: "step"}  # as headlines count


def replay_data(result: Record, caption: str | None = None, look: Look = USUAL) -> dict[str, Any]:
    """What replay.js needs. A route too long to draw in full has a picture and no steps."""
    scene = scene_of(result, caption=caption, look=look)
    if not scene.spots:
        return {"svg": svg(scene), "spots": []}
    layers = [svg_shapes(scene.background), '<g class="lights"></g>']
    for name, groups in (("legs", scene.legs), ("stops", scene.stops)):
        layers.append(f'<g class="{name}">{"".join(f"<g>{svg_shapes(g)}</g>" for g in groups)}</g>')
    figures, lights = arrivals(result), _lights(result)
    if lights:
        figures.setdefault("dN", list(map(len, lights["neighbours"])))
    return {
        "svg": svg(scene, "\n".join(layers)),
        "spots": scene.spots,
        "cell": scene.cell,
        "corners": result.problem.board.tiling.corners,
        "squares": result.problem.board.words.squares,
        "names": result.square_names,
        "figures": figures,
        "last": len(scene.legs),
        "unit": _UNITS.get(type(result.problem)),
        "moves": _moves_in_words(result),
        "layers": _layers(result, scene),
        **lights,
    }


def _layers(result: Record, scene: Scene) -> list[list[float]]:
    """Each one's place in the picture, with its name above it, as x, y, width and height."""
    board, squares = result.problem.board, result.square_array
    if board.dimension != 3 or squares is None or not 1 < board.sides[0] <= _MOST_LAYERS:
        return []
    if (grid := Grid(board, 0, 0)).cell != scene.cell:  # it is too large to be drawn in layers
        return []
    left, top = np.subtract(scene.spots[0], grid.at(squares[0].tolist())).tolist()
    layers, rows, columns = board.sides
    size = columns * grid.cell + 2 * _RIM, rows * grid.cell + 2 * _RIM + _NAME
    corners = (grid.at((layer, -0.5, -0.5)) for layer in range(layers))
    return [[left + x - _RIM, top + y - _RIM - _NAME, *size] for x, y in corners]


def _moves_in_words(result: Record) -> list[list[str]]:
    """For each step, some lines. Beyond three dimensions, no picture shows which axes change."""
    if result.problem.board.dimension <= 3 or result.move_array is None:
        return []
    most = max(_MOST_COORDINATES // len(result.track), 12)
    moves = np.vstack([np.zeros_like(result.track[:1]), result.move_array])
    return [
        [*_changes(move, most), f"At [{abridged(map(str, square.tolist()), most)}]"]
        for move, square in zip(moves, result.track, strict=True)
    ]


def _changes(move: Ints, most: int) -> Iterator[str]:
    for change in np.unique(move[move != 0])[::-1].tolist():
        axes = np.flatnonzero(move == change).tolist()
        which = f"{'axes' if axes[1:] else 'axis'} {abridged(map(str, axes), most)}"
        yield f"{'Up' if change > 0 else 'Down'} {abs(change)} on {which}"


def _lights(result: Record) -> dict[str, list[list[int]]]:
    """For each step, the earlier steps that are its neighbours, and those across a foursome."""
    tour, squares = result.problem, result.square_array
    if not isinstance(tour, problems.Tour) or squares is None or tour.board.dimension > 3:
        return {}
    if tour.board.is_directed:  # a neighbour could be at either end of an arc
        return {}
    try:
        graph = graph_of(tour.board, tour.piece)
        if len(graph.arcs[0]) > 2 * _MOST_LIGHTS:
            return {}
    except LimitError:
        return {}
    numbers = graph.numbers_of(squares)
    steps = np.full(graph.size + 1, len(squares))
    steps[numbers] = np.arange(len(squares))
    neighbours = [
        [s for s in steps[graph.adjacency[number]].tolist() if s < step]
        for step, number in enumerate(numbers.tolist())
    ]
    foursomes: list[list[int]] = [[] for _ in neighbours]
    if tour.parity and len(blocks := tolls.foursomes(tour)):
        for step, corners in enumerate(steps[blocks[numbers]].tolist()):
            foursomes[step] = [others[-1] for others in corners if max(others) < step]
    return {"neighbours": neighbours, "foursomes": foursomes}


def replay_page(result: Record, look: Look = USUAL) -> str:
    """The look's paper is the one that a browser prints it on."""
    data = json.dumps(replay_data(result, look=look))
    data = data.replace("<", "\\u003c")  # or it could end its element
    paper = f"@page {{ size: {look.paper}; }}" if look.paper else ""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title(result.problem))}</title>
<style>{(FOLDER / "replay.css").read_text("utf-8")}{paper}</style>
<main id="replay"></main>
<script type="application/json" id="data">{data}</script>
<script type="module">{(FOLDER / "replay.js").read_text("utf-8")}
const data = JSON.parse(document.getElementById("data").textContent);
mountReplay(document.getElementById("replay"), data, document);
</script>
</html>
"""
