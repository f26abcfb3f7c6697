"""Tours of large boards: solve a few small tiles, and join their copies by edge swaps.

Tiles are a guess. Where they fail the whole board is solved, and only that can say "infeasible".
"""

from collections import defaultdict
from dataclasses import replace
from itertools import product

import numpy as np

from tourwright.models.core.box import MoveGraph
from tourwright.models.core.facts import Facts
from tourwright.models.core.graph import NOWHERE, load_scipy
from tourwright.models.core.model import ON, SAT_SOLVERS, Answer, Engine, Model, Options
from tourwright.models.problem.board import Board, Ints, Square
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import only
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.tours.encodings import cycles
from tourwright.models.tours.variables.joining import cover_of, join, walk

_EFFORT_FOR_A_TILE = 20_000


def tile_sides(tour: Tour) -> list[int]:
    """Even, so that a tile has as many squares of each colour, and roomy for the shortest leap."""
    span = min(map(sum, tour.piece.leaps), default=2)
    least = max(2 * span + 2, 4)
    return [side for side in (least, least + 2, 2 * least) if 2 * side <= max(tour.board.sides)]


def search(tour: Tour, options: Options, engine: Engine, effort: int | None) -> Answer:
    options = {**options, "symmetry-breaking": "off"}
    can_be_cut_short = tour.can_be_cut_short and 1 < tour.missing.start < tour.board.size
    longer = tour.missing_within(range(2)) if can_be_cut_short else tour
    for side in tile_sides(tour):
        engine.report(f"tiles of side {side}")
        if (squares := _tiled(longer, side, options, engine)) is not None:
            return Answer("feasible", squares[: tour.longest], facts=Facts(tile_side=side))
    engine.report("the whole board")
    return engine.solve(cycles.encode(tour, options), effort)


def _spans(length: int, side: int, anchor: int) -> list[tuple[int, int]]:
    """The start and length of each tile on an axis. The anchor's tile takes what is left over."""
    lengths = [side] * max(length // side, 1)
    lengths[min(anchor // side, len(lengths) - 1)] += length - sum(lengths)
    return list(zip(np.cumsum([0, *lengths]).tolist(), lengths, strict=False))


def _tiled(tour: Tour, side: int, options: Options, engine: Engine) -> Ints | None:
    """Every tile gets a closed tour, but for the one with the tour's ends and missing squares."""
    graph = MoveGraph(tour.board, tour.piece)
    anchor = tour.start or tour.end or tuple(graph.coordinates([0])[0].tolist())
    spans = [_spans(length, side, x) for length, x in zip(tour.board.sides, anchor, strict=True)]
    corners_by_tile: dict[Tour, list[Square]] = defaultdict(list)
    for placing in product(*spans):
        corner, sides = zip(*placing, strict=True)
        if (tile := _tile(tour, graph, corner, sides, anchor)) is None:
            return None
        if tile.board.size:
            corners_by_tile[tile].append(corner)
    origins, targets, first = [], [], None
    for tile, corners in corners_by_tile.items():
        squares = engine.solve(cycles.encode(tile, options), _EFFORT_FOR_A_TILE).squares
        if squares is None:
            return None
        copies = graph.numbers[tuple(np.moveaxis(np.array(corners)[:, None] + squares, -1, 0))]
        if not tile.closed or first is None:
            first = int(copies[0, 0])
        tracks = np.column_stack([copies[:, -1], copies]) if tile.closed else copies
        origins.append(tracks[:, 1:].ravel())
        targets.append(tracks[:, :-1].ravel())
    cover = cover_of(np.concatenate(origins), np.concatenate(targets), graph.size)
    join(graph, cover)
    order = walk(
        cover, graph.number(anchor) if tour.closed and tour.rules != ["closed"] else first or 0
    )
    if graph.size - len(order) not in tour.missing:
        return None
    return graph.squares[order[::-1] if tour.closed and tour.end and not tour.start else order]


def _tile(
    tour: Tour, graph: MoveGraph, corner: Square, sides: Square, anchor: Square
) -> Tour | None:
    holes: frozenset[Square] = frozenset()
    if tour.board.holes:
        window = graph.numbers[tuple(slice(x, x + s) for x, s in zip(corner, sides, strict=True))]
        holes = frozenset(map(tuple, np.argwhere(window == NOWHERE).tolist()))

    def local(square: Square | None) -> Square | None:
        at = square and tuple(x - offset for x, offset in zip(square, corner, strict=True))
        return at if at and all(0 <= x < s for x, s in zip(at, sides, strict=True)) else None

    board = Board(sides, holes)
    if local(anchor) is None:
        return Tour(board, tour.piece, closed=True)
    if tour.end and local(tour.end) is None:
        return None
    return replace(tour, board=board, start=local(tour.start), end=local(tour.end))


def objection(tour: Tour) -> str | None:
    if tour.closed and tour.start and tour.end:
        return "joining tiles might take the closing move"
    return None if tile_sides(tour) else "the board is too small for two tiles"


MODEL = Model(
    "tiles",
    "solves a few tiles and joins their copies, for large boards",
    objection,
    search=search,
    options={"sat": SAT_SOLVERS, "joins": ON},
    retired={"symmetry-breaking": ON},
    answers=Tour,
    takes=only(*ENDS),
    preload=load_scipy,
)
