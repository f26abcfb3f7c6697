"""Constraints on a few moves of a large board: decide those moves, then find a tour round them.

A small formula says what the constraints ask, and that the squares nearby have two moves each.
Every tour satisfies it, so its refutation is a proof. A solution is only a guess.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.attempts import Attempt, closing_in
from tourwright.models.core.encoding import SatEncoding
from tourwright.models.core.formula import FALSE, Formula
from tourwright.models.core.method import Method, Task
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import AnyRule, Detail
from tourwright.models.problem.rules.moves import ForbiddenMoves, Move, RequiredMoves
from tourwright.models.tours.constraints.conditions import Unrolled, unrolled_parts
from tourwright.models.tours.constraints.terms import First, Joined, Last, Length, Moves, Visited
from tourwright.models.tours.formulas.rule_clauses import state
from tourwright.models.tours.formulas.variables.cover import two_unless_out
from tourwright.models.tours.formulas.variables.move_variables import MoveVariables
from tourwright.models.tours.geometry.numbering import ends_of
from tourwright.models.tours.searches.chance import Chance
from tourwright.models.tours.searches.routing import router
from tourwright.models.tours.searches.tiling import tiles

_MOST_NAMED = 200
_MOST_DECISIONS, _TRIES_OF_A_DECISION = 20, 2


def named_in(tour: Tour) -> list[Joined | Moves | First | Last]:
    parts = unrolled_parts(tour, Detail.EDGES, Detail.ARCS)
    return sorted({part for part in parts if isinstance(part, Joined | Moves | First | Last)})


class Neighbourhood(MoveVariables):
    """Variables for the `inner` squares, which rules name or touch, and for their moves."""

    def __init__(self, formula: Formula, tour: Tour) -> None:
        super().__init__(formula, tour)
        graph, self.atoms = self.graph, named_in(tour)
        listed = ends_of(graph, [*tour.required_moves, *tour.forbidden_moves])
        own = np.array([v for atom in self.atoms for v in atom.squares], dtype=int)
        named = np.concatenate([own, *listed])
        self.inner = np.union1d(named, graph.reached_from(named))
        is_inner = np.isin(np.arange(graph.size), self.inner)
        self.used_edges, self.used_arcs = (
            self._where("move", is_inner[a] | is_inner[b]) for a, b in (graph.edges, graph.arcs)
        )
        self.out = self._where("out", is_inner & (not tour.is_complete))
        if not tour.closed:
            self.first, self.last = (
                self._for_squares(name, given) if given else self._where(name, is_inner)
                for name, given in (("first", tour.start), ("last", tour.end))
            )

    def _where(self, name: str, is_wanted: Bools) -> Ints:
        literals = np.full(len(is_wanted), FALSE, dtype=np.int32)
        literals[is_wanted] = self._formula.variables(name, int(is_wanted.sum()))
        return literals

    def literal(self, atom: Joined | Moves | First | Last) -> int:
        if isinstance(atom, First | Last):
            return int((self.first if isinstance(atom, First) else self.last)[atom.square])
        made = self.either_way if isinstance(atom, Joined) else self.one_way
        return int(made(*np.array(atom.squares)[:, None])[0])


def inner_squares_are_passed_through(formula: Formula, near: Neighbourhood) -> None:
    here, others = near.inner[:, None], near.graph.neighbours[near.inner]
    edges = near.either_way(here, others)
    leaving, entering = near.one_way(here, others), near.one_way(others, here)
    first, last = near.first[near.inner], near.last[near.inner]
    two_unless_out(formula, np.column_stack([edges, first, last]), near.out[near.inner])
    formula.exactly_one(np.stack([leaving, entering, -edges], axis=-1))
    formula.at_most_one(np.column_stack([leaving, last]))
    formula.at_most_one(np.column_stack([entering, first]))
    formula.at_most_one(np.stack([first, last]))


def as_decided(near: Neighbourhood, holds: list[bool]) -> Tour:
    """With built-in rules in place of the constraints on moves."""
    tour = near.tour.with_only(lambda rule: not _is_decided(rule))
    moves = {True: list(tour.required_moves), False: list(tour.forbidden_moves)}
    ends = {}
    for atom, is_true in zip(near.atoms, holds, strict=True):
        squares = list(map(tuple, near.graph.coordinates(list(atom.squares)).tolist()))
        if isinstance(atom, Joined | Moves):
            moves[is_true].append(Move(squares[0], squares[1], isinstance(atom, Moves)))
        elif is_true:
            ends["start" if isinstance(atom, First) else "end"] = squares[0]
    rules: dict[str, Any] = {"required_moves": moves[True], "forbidden_moves": moves[False], **ends}
    return replace(tour, **rules)


def has_the_ends(near: Neighbourhood, holds: list[bool], squares: Ints) -> bool:
    """No built-in rule says where a tour does not begin."""
    first, last = near.graph.numbers_of(squares[[0, -1]]).tolist()
    denied = {atom for atom, is_true in zip(near.atoms, holds, strict=True) if not is_true}
    return denied.isdisjoint([First(first), Last(last)])


def answers(tour: Tour, task: Task) -> Iterator[Answer]:
    formula, chance = Formula(), np.random.default_rng(task.engine.seed)
    near = Neighbourhood(formula, tour)
    inner_squares_are_passed_through(formula, near)
    state(formula, filter(_is_local, tour.stated), near)
    literals = np.array(list(map(near.literal, near.atoms)))
    session = task.engine.session(SatEncoding(formula, lambda true: [true[literals].tolist()]))
    guesses = _guesser(tour, task, chance)
    for decision in range(_MOST_DECISIONS):
        while (found := session.solve(effort=task.effort)).status == "unknown":
            yield found
        if found.squares is None:
            if decision == 0:  # later, it refutes only what is left after the guesses
                yield found
            return
        holds = list(map(bool, found.squares[0]))
        for attempt in range(_TRIES_OF_A_DECISION):
            for squares in guesses(as_decided(near, holds), attempt):
                is_found = squares is not None and has_the_ends(near, holds, squares)
                yield Answer("feasible", squares) if is_found else Answer("unknown")
        session.add([np.where(holds, -literals, literals).tolist()])


def _guesser(
    tour: Tour, task: Task, chance: Chance
) -> Callable[[Tour, int], Iterable[Ints | None]]:
    if task.options["guess"] == "routing" and not (router.objection(tour) or tour.symmetry):
        return router.Router(task, chance).one_round
    return lambda decided, attempt: tiles.one_try(decided, task.engine, chance, attempt)


def _is_decided(rule: AnyRule) -> bool:
    return isinstance(rule, Unrolled) and rule.looks_at <= Detail.ARCS


def _is_local(rule: AnyRule) -> bool:
    return _is_decided(rule) or isinstance(rule, RequiredMoves | ForbiddenMoves)


def begin(tour: Tour, task: Task) -> Attempt:
    tries, gave_up = answers(tour, task), Answer("unknown", reason="no guess led to a tour")

    def attempt(effort: int | None) -> Answer:
        useful = (answer for answer in tries if effort is not None or answer.status != "unknown")
        return next(useful, gave_up)

    return attempt


def takes(rule: AnyRule) -> bool:
    return tiles.TILING.takes(rule) or _is_decided(rule)


def objection(tour: Tour) -> str | None:
    parts = unrolled_parts(tour, Detail.EDGES, Detail.ARCS)
    counts_squares = any(isinstance(part, Visited | Length) for part in parts)
    if counts_squares or not 0 < len(named_in(tour)) <= _MOST_NAMED:
        return f"it is for constraints on ends and on up to {_MOST_NAMED} moves"
    return tiles.objection(tour)


METHOD = Method(
    "fixing",
    "decides the few moves that constraints name, and guesses at a tour round them",
    objection,
    answers=Tour,
    takes=takes,
    takes_graphs=True,
    solve=closing_in(begin),
    can_refute=True,
    options={"guess": ("tiling", "routing")},
    backend="sat",
)
