"""What a puzzle may give away of its solution. Each given is a part of one of the tour's rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import pairwise
from random import Random
from typing import NamedTuple, TypeAlias

from tourwright.models.core.geometries import graph_of
from tourwright.models.problem.board import Square, as_square
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.limits import require_count
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.moves import Move, RequiredMoves
from tourwright.solver.formats.files.text import quoted, squashed
from tourwright.solver.puzzles.lines import can_be_drawn
from tourwright.solver.puzzles.patterns import orbits_of
from tourwright.solver.puzzles.uniqueness import is_a_loop


class Kind(StrEnum):
    CLUES = auto()
    WAYPOINTS = auto()
    WALLS = auto()
    MOVES = auto()
    ENDS = auto()  # `start` and `end`, which a user does not ask for by this word


_KINDS = {kind.value: kind for kind in Kind if kind is not Kind.ENDS}
_OTHER_WORDS = {"numbers": Kind.CLUES, "requiredmoves": Kind.MOVES, "forbiddenmoves": Kind.WALLS}


class Given(NamedTuple):
    kind: Kind
    squares: tuple[Square, ...]  # one, or the two of a move
    step: int = 0  # from 0, where it has one square


Group: TypeAlias = tuple[Given, ...]  # those that stay or go together


@dataclass(frozen=True)
class Design:
    """What a setter asks for, besides the level."""

    kinds: tuple[Kind, ...] = (Kind.CLUES,)
    ends: bool = False  # whether the first and the last square are always given
    pattern: str | None = None
    links: int = 0

    @classmethod
    def of(
        cls, givens: str | Sequence[str], ends: bool, pattern: str | None, links: int
    ) -> "Design":
        require_count("the number of links", links, least=0)
        words = givens.split(",") if isinstance(givens, str) else list(map(str, givens))
        known = _KINDS | _OTHER_WORDS
        for word in words or [""]:
            if squashed(word) not in known:
                raise InputError(f"the givens are among {', '.join(_KINDS)}; found {quoted(word)}")
        kinds = {known[squashed(word)] for word in words}
        if pattern is not None and not kinds & {Kind.CLUES, Kind.WAYPOINTS}:
            raise InputError("a pattern is of clues or waypoints, and neither is among the givens")
        return cls(tuple(kind for kind in Kind if kind in kinds), bool(ends), pattern, links)

    def require_possible(self, tour: Tour) -> None:
        if self.pattern is not None:
            orbits_of(tour.board, self.pattern)
            if tour.missing.start or tour.fewest:
                raise InputError("a pattern needs a tour that misses no square; remove 'missing'")

    def fixed_and_free(
        self, tour: Tour, route: Sequence[Square], chance: Random
    ) -> tuple[list[Given], list[Group]]:
        """The givens that must stay, and the groups that may go. Together they leave one tour."""
        fixed = givens_of(Kind.MOVES, tour, route) if self.links else []
        fixed = chance.sample(fixed, min(self.links, len(fixed)))
        # Only a number says where a tour starts, and which way it runs.
        is_a_drawing = Kind.WAYPOINTS not in self.kinds and is_a_loop(tour) and can_be_drawn(tour)
        has_ends = self.ends or not (Kind.CLUES in self.kinds or is_a_drawing)
        ends = {route[0], route[-1]} if has_ends else set()
        if has_ends and Kind.CLUES not in self.kinds:
            fixed.append(Given(Kind.ENDS, (route[0], route[-1])))
        stated = {Kind.CLUES: {at for _, at in tour.pins}, Kind.WAYPOINTS: set(tour.waypoints)}
        orbits = orbits_of(tour.board, self.pattern) if self.pattern else {}
        free: list[Group] = []
        for kind in self.kinds:
            groups: dict[frozenset[Square], list[Given]] = {}
            for given in givens_of(kind, tour, route):
                place = orbits.get(given.squares[0]) if kind in stated else None
                groups.setdefault(place or frozenset(given.squares), []).append(given)
            is_first_of_numbers = kind is self.kinds[0] and kind in stated
            for place, group in groups.items():
                is_stated = place & stated.get(kind, set())
                if (is_first_of_numbers and place & ends) or (orbits and is_stated):
                    fixed += group
                elif not is_stated and group[0] not in fixed:
                    free.append(tuple(group))
        return fixed, free


def givens_of(kind: Kind, tour: Tour, route: Sequence[Square]) -> list[Given]:
    """All of this kind that the route bears out, whether or not the instance states them."""
    moves = list(pairwise([*route, route[0]] if tour.closed else route))
    if kind is Kind.MOVES:
        free = sorted(set(moves) - RequiredMoves(tour.required_moves).arcs)
        return [Given(kind, move) for move in free]
    if kind is Kind.WALLS:
        graph, made = graph_of(tour.board, tour.piece), set(map(frozenset, moves))
        squares = list(map(as_square, graph.squares))
        edges = ((squares[a], squares[b]) for a, b in zip(*graph.edges, strict=True))
        unused = (edge for edge in edges if frozenset(edge) not in made)
        return [Given(kind, (a, b)) for a, b in unused if not {(a, b), (b, a)} <= tour.walls]
    return [Given(kind, (square,), step) for step, square in enumerate(route)]


def with_givens(tour: Tour, route: Sequence[Square], givens: Iterable[Given]) -> Tour:
    of: dict[Kind, list[Given]] = {kind: [] for kind in Kind}
    for given in givens:
        of[given.kind].append(given)
    waypoints = {*tour.waypoints, *(given.squares[0] for given in of[Kind.WAYPOINTS])}
    rules = {
        "clues": (*tour.clues, *((given.step + 1, *given.squares) for given in of[Kind.CLUES])),
        "waypoints": [square for square in route if square in waypoints],
        "required_moves": (*tour.required_moves, *_moves(of[Kind.MOVES])),
        "forbidden_moves": (*tour.forbidden_moves, *_moves(of[Kind.WALLS])),
        **({"start": route[0], "end": route[-1]} if of[Kind.ENDS] else {}),
    }
    return replace(tour, **rules)  # type: ignore[arg-type]


def _moves(givens: list[Given]) -> list[Move]:
    return [Move(given.squares[0], given.squares[1]) for given in givens]
