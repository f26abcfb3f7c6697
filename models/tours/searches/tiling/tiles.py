"""Tours of large boards: tour one plain tile, lay copies of it, and mend what the rules break.

That guess is the method `tiling`. The method `tiles` adds a formula of the whole board to it.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.attempts import Attempt, attempt_at, closing_in
from tourwright.models.core.engine import Engine
from tourwright.models.core.facts import Facts
from tourwright.models.core.geometries import graph_of
from tourwright.models.core.graph import NOWHERE, Graph, components
from tourwright.models.core.method import Answers, Method, Task
from tourwright.models.core.model import encoded
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import only
from tourwright.models.problem.rules.clues import Clues
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.figure import Symmetric
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.models.problem.rules.waypoints import Waypoints
from tourwright.models.tours.constraints.conditions import OnOrder, OnSteps, timing_truths
from tourwright.models.tours.formulas import cycles, steps
from tourwright.models.tours.geometry.numbering import ends_of_walls, only_two_way
from tourwright.models.tours.searches.chance import Chance
from tourwright.models.tours.searches.retiming.clue_runs import ClueRuns
from tourwright.models.tours.searches.retiming.effort import (
    objection_to_retiming,
    timed_parts,
    with_pauses,
)
from tourwright.models.tours.searches.tiling.folding import Folding
from tourwright.models.tours.searches.tiling.links import Links
from tourwright.models.tours.searches.tiling.repair import Repair

_SQUARES_OF_A_TILE = 600
_GUESSES = 8
_GUESSES_WITH_LUCK = 100  # for clues, waypoints, constraints or a symmetry
_FIRST_ROUNDS = 400  # of retiming
_LONGEST_TRY = 4
_EFFORT_OF_A_TRY, _SQUARES_IN_AN_EFFORT = 1_000, 30
_RULES = (*ENDS, RequiredMoves, ForbiddenMoves, Clues, Waypoints, Symmetric, OnOrder, OnSteps)


def run(tour: Tour, task: Task) -> Answers:
    chance = np.random.default_rng(task.engine.seed)
    needs_luck = timed_parts(tour) or tour.symmetry
    facts = Facts(tile_side=tile_side(tour))
    for guess in range(_GUESSES_WITH_LUCK if needs_luck else _GUESSES):
        for squares in one_try(tour, task.engine, chance, guess):
            yield None if squares is None else Answer("feasible", squares, facts=facts)


def one_try(tour: Tour, engine: Engine, chance: Chance, tries_before: int) -> Iterator[Ints | None]:
    """None for each pause; and last a tour, if it finds one."""
    engine.report(f"laying tiles, try {tries_before + 1}")
    # Many short tries beat one long one, though a few are given longer.
    rounds = _FIRST_ROUNDS * math.gcd(tries_before + 1, _LONGEST_TRY)
    engine.spend(_EFFORT_OF_A_TRY + tour.board.size // _SQUARES_IN_AN_EFFORT)
    return with_pauses(guessed(tour, chance, rounds), tour, engine)


def _whole_board(tour: Tour, task: Task) -> Attempt:
    model = steps.MODEL if cycles.MODEL.declines(tour) else cycles.MODEL
    return attempt_at(encoded(tour, model.with_options(task.options)), task.engine)


def guessed(tour: Tour, chance: Chance, rounds: int) -> Iterator[Ints | None]:
    """None for each round of retiming; then any tour, with as few missing as one try can manage."""
    if tour.longest < 3:
        return
    box = graph_of(tour.board, tour.piece)
    if not tour.symmetry:
        for order in _tiled(tour, box, chance, rounds):
            yield None if order is None else box.squares[order]
    elif (folding := Folding(tour, box, chance)).part:
        for order in _tiled(folding.part, folding.graph, chance, rounds):
            yield None if order is None else folding.whole_tour(order)


def _tiled(tour: Tour, graph: Graph, chance: Chance, rounds: int) -> Iterator[Ints | None]:
    # A move that is forbidden one way is not used at all, unless it is required.
    walls, graph = ends_of_walls(graph, tour), only_two_way(graph, tour)
    runs = ClueRuns.of(tour, graph, chance)
    if runs is None:
        return
    links = Links(graph, chance)
    _lay_tiles(tour, links)
    for origins, targets in (walls, walls[::-1]):
        links.unlink(origins[links.after[origins] == targets])
    if not tour.is_complete:
        _keep_to_one_component(tour, links)
    order = Repair(runs.with_a_start(), links).tour_order()
    if order is not None and len(order) in tour.lengths:
        yield from runs.timed(order, rounds)


def tile_side(tour: Tour) -> int:
    """Even, so that a tile has as many squares of each colour, and roomy for the shortest leap."""
    span = min(map(sum, tour.piece.leaps), default=2)
    roomy = max(round(_SQUARES_OF_A_TILE ** (1 / tour.board.dimension)), 3 * span)
    return int(roomy + roomy % 2)


def _lay_tiles(tour: Tour, links: Links) -> None:
    """As if the board had no holes. The last tile along each axis takes what is left over."""
    board, piece, graph = tour.board, tour.piece, links.graph
    numbers = np.full(board.sides, NOWHERE, dtype=np.int32)
    numbers[tuple(graph.squares.T)] = np.arange(graph.size)
    axes = [_spans(length, tile_side(tour)) for length in board.sides]
    for placing in product(*(spans.items() for spans in axes)):
        sides, offsets = zip(*placing, strict=True)
        patch = board.patch(sides)
        tile = Links(graph_of(patch, piece), links.chance)
        Repair(Tour(patch, piece, closed=True), tile).tidy()
        corners = np.ravel_multi_index(np.ix_(*offsets), board.sides).ravel()
        cells = np.ravel_multi_index(tuple(tile.graph.squares.T), board.sides)
        copies = numbers.ravel()[corners[:, None] + cells]
        linked = np.flatnonzero(tile.after != NOWHERE)
        origins, targets = copies[:, linked], copies[:, tile.after[linked]]
        is_whole = (origins != NOWHERE) & (targets != NOWHERE)
        links.link(origins[is_whole], targets[is_whole])
    if piece.slides and board.holes:
        origins = np.flatnonzero(links.after != NOWHERE)
        is_blocked = (graph.neighbours[origins] != links.after[origins, None]).all(axis=1)
        links.unlink(origins[is_blocked])


def _spans(length: int, side: int) -> dict[int, list[int]]:
    """For each length of tile along an axis, where such tiles begin."""
    *starts, last = range(0, max(length // side, 1) * side, side)
    spans = {side: starts} if starts else {}
    spans.setdefault(length - last, []).append(last)
    return spans


def _keep_to_one_component(tour: Tour, links: Links) -> None:
    graph = links.graph
    labels = components(*graph.edges, graph.size)
    named = [square for square in (tour.start, tour.end) if square]
    named += [*tour.waypoints, *(square for _, square in tour.clues)]
    named += [move.origin for move in tour.required_moves]
    own = labels[graph.number(named[0])] if named else np.bincount(labels).argmax()
    links.leave_out(np.flatnonzero(labels != own))


def objection(tour: Tour) -> str | None:
    if not tour.board.has_coordinates:
        return tour.board.why_no_box
    if tour.symmetry and (tour.waypoints or timing_truths(tour)):
        return "it does not fold waypoints or constraints into a symmetry"
    return objection_to_retiming(tour)


TILING = Method(
    "tiling",
    "lays copies of a toured tile, then mends and joins them, for large boards",
    objection,
    answers=Tour,
    takes=only(*_RULES),
    takes_graphs=True,
    solve=run,
)
TILES = replace(
    TILING,
    name="tiles",
    summary="tiling, in turns with a formula of the whole board",
    solve=closing_in(_whole_board),
    can_refute=True,
    options=cycles.MODEL.options,
    backend="sat",
)
