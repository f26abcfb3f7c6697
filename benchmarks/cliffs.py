"""Hunt for cliffs: python benchmarks/cliffs.py [FIRST_SEED LAST_SEED [SECONDS]]

Each seed draws a board and a piece, and adds one to three rules. A tour's board has sides of 13 to
100, or is a graph of up to 400 vertices; a path's has 2 to 12 axes.

With an odd seed a solution is planted: a route is found for the rules that shape it, and shuffled
unless it is odd, symmetric or directed. The other rules are read off it, and the checker confirms
it. Then there are up to nine clues or waypoints for ten squares; otherwise up to 4 clues or 20
waypoints, since more are plainly impossible. If even the first route is not found in time, that
instance is the one drawn, and counts as not planted.

An instance is settled if it is answered in time by one worker; `missing: fewest` needs its proof.
The best value of an objective can seldom be proved on such boards. So one with an objective is
settled by a refutation or by any checked tour, however poor. Those have a table of their own.

Even tours, snakes and uncrossed tours are not drawn: on such boards the only question is the
longest, which is never proved.
"""

import json
import random
import sys
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

import draws
import numpy as np
from timing import print_head, print_row

import tourwright
from tourwright.models.core.geometries import graph_of

BOARDS = 5 * ["squares"] + ["odd king", "hexagons", "wrapped or twisted", "graph", "path"]
PIECES = ["knight", "knight", "king", "wazir", "zebra", "giraffe"]
WRAPS = [True, [False, True], [False, "twisted"], [True, "twisted"], ["twisted", "twisted"]]
SHAPING = ["holes", "closed", "missing", "symmetry"]
READ_OFF = ["start", "end", "clues", "waypoints", "required", "forbidden", "constraint"]
OF_A_TOUR = [*SHAPING, *READ_OFF, "objective"]
OF_A_PATH = ["holes", "forbidden", "wrap", "number of moves"]


@dataclass(frozen=True)
class Drawn:
    instance: dict
    kinds: list[str]
    route: list | None  # that was planted


class Rules:
    """Each method gives a rule's keys. They hold of the route, or are random if there is none."""

    def __init__(self, chance, plain, route=None):
        self.chance, self.tour, self.route = chance, tourwright.load(plain), route
        self.graph = graph_of(self.tour.board, self.tour.piece)
        self.squares = self.tour.board.written_all(self.graph.squares)
        self.order = route or chance.sample(self.squares, self.tour.longest)
        track = self.order + self.order[: self.tour.closed]
        self.made = [[a, b] for a, b in pairwise(track)]
        self.subkinds = []

    def few(self, among, most=4):
        return self.chance.sample(among, self.chance.randint(1, most))

    def any_move(self):
        origins, targets = self.graph.arcs
        arc = self.chance.randrange(len(origins))
        return [self.squares[origins[arc]], self.squares[targets[arc]]]

    def is_made(self, move):
        return move in self.made or move[::-1] in self.made

    def moves(self, are_made):
        if self.route and are_made:
            return self.few(self.made)
        moves = self.few([self.any_move() for _ in range(4)])
        return [move for move in moves if not (self.route and self.is_made(move))] or self.moves(0)

    def some_directed(self, moves):
        return [{"from": a, "to": b} if self.chance.random() < 0.3 else [a, b] for a, b in moves]

    def given(self, most):
        size, chance = len(self.order), self.chance
        count = draws.few_or_many(size, chance) if self.route else chance.randint(1, most)
        return draws.steps_of(self.order, count, chance)

    def holes(self):
        return {"holes": self.few(self.squares)}

    def closed(self):
        return {"closed": True}

    def missing(self):
        return {"missing": self.chance.choice([1, 2, 3, 10, "2..5", "fewest"])}

    def symmetry(self):
        turns = ["half-turn", "half-turn", "quarter-turn", "third-turn", "sixth-turn"]
        return {"symmetry": self.chance.choice(turns)}

    def start(self):
        return {"start": self.order[0]}

    def end(self):
        return {"end": self.order[-1]}

    def clues(self):
        return {"clues": self.given(4)}

    def waypoints(self):
        return {"waypoints": list(self.given(20).values())}

    def required(self):
        return {"required_moves": self.some_directed(self.moves(are_made=True))}

    def forbidden(self):
        return {"forbidden_moves": self.some_directed(self.moves(are_made=False))}

    def constraint(self):
        about = self.chance.choice(["moves", "order", "steps"])
        self.subkinds.append(f"constraint on {about}")
        steps = self.chance.sample(range(1, len(self.order) + 1), 4)
        (i, j, k, _), (a, b, c, d) = steps, (named(self.order[step - 1]) for step in steps)
        if about == "moves":
            made, others = self.moves(are_made=True), self.moves(are_made=False)
            return {"constraints": [f"{joined(made + others)} == {len(made)}"]}
        if about == "order":
            a, b, c, d = (named(self.order[step - 1]) for step in sorted(steps))
            choices = [
                f"before({a}, {c}) and before({b}, {c}) and before({b}, {d})",
                f"before({a}, {b}) == before({c}, {d})",
            ]
        else:
            choices = [
                f"step[{a}] + step[{b}] == {i + j}",
                f"abs(step[{a}] - step[{b}]) == {abs(i - j)}",
                f"{i - 10} <= step[{a}] <= {i + 10} and step[{c}] % 7 == {k % 7}",
                f"at[{i}] in [{b}, {a}, {c}, {d}]",
            ]
        return {"constraints": [self.chance.choice(choices)]}

    def objective(self):
        measure = self.chance.choice(["turns", "turns", "crossings", "moves", "steps"])
        self.subkinds.append(f"objective of {measure}")
        expressions = {
            "moves": joined([self.any_move() for _ in range(8)]),
            "steps": " + ".join(f"step[{named(at)}]" for at in self.few(self.squares)),
        }
        return {self.chance.choice(["minimise", "maximise"]): expressions.get(measure, measure)}


def named(square):
    return tuple(square) if isinstance(square, list) else square


def joined(moves):
    return " + ".join(f"joined({named(a)}, {named(b)})" for a, b in moves)


def plain_tour(chance, board):
    """With the name of its piece, or of its kind of graph."""
    sides = draws.sides_within(chance, 13, chance.choice([20, 40, 100]))
    if board == "odd king":
        return draws.odd_king(sides), []
    if board == "graph":
        key, pairs_of = chance.choice([("edges", draws.edges_of)] * 2 + [("arcs", draws.arcs_of)])
        return {"problem": "tour", "board": {key: pairs_of(chance)}}, [f"graph of {key}"]
    piece = chance.choice(PIECES[:4] if board == "hexagons" else PIECES)
    plain = {"problem": "tour", "board": sides, "piece": piece}
    if board == "hexagons":
        shapes = [sides, {"hexagon": (sides[0] + 1) // 2}, {"triangle": sides[0]}]
        plain |= {"grid": "hex", "board": chance.choice(shapes)}
    if board == "wrapped or twisted":
        plain["wrap"] = chance.choice(WRAPS)
    return plain, [piece]


def with_rules(plain, rules, kinds):
    return plain | {key: value for kind in kinds for key, value in getattr(rules, kind)().items()}


def tour(chance, board, is_planted, limit):
    (plain, names), kinds = plain_tour(chance, board), some_of(OF_A_TOUR, chance)
    shaping, route = [kind for kind in kinds if kind in SHAPING], None
    plain = with_rules(plain, Rules(chance, plain), shaping)
    if is_planted:
        found = draws.real_tour(plain, chance, limit)
        if found.status == "infeasible":
            return None
        if not (route := found.squares):
            return Drawn(plain, [board, *names, *shaping], None)
        if not ({"parity", "symmetry"} & set(plain) or found.problem.board.is_directed):
            route = draws.shuffled(found, chance)
    rules = Rules(chance, plain, route)
    instance = with_rules(plain, rules, [kind for kind in kinds if kind not in SHAPING])
    return Drawn(instance, [board, *names, *kinds, *rules.subkinds], route)


def path(chance, board, is_planted, limit):
    """Holes and forbidden moves lie on a shortest path. The planted one goes by another square."""
    plain, kinds = draws.path(chance), some_of(OF_A_PATH, chance)
    plain |= {"wrap": True} if "wrap" in kinds else {}
    via = draws.Draws(chance, plain["board"], plain["piece"]).square()
    legs = []
    for leg in [plain, plain | {"end": via}, plain | {"start": via}][: 3 if is_planted else 1]:
        legs.append(found := draws.real_tour(leg, chance, limit))
        if not found.squares:
            return None if is_planted and found.is_settled else Drawn(leg, [board], None)
    direct, *detour = legs
    if not direct.moves:
        return None
    route = detour[0].squares + detour[1].squares[1:] if detour else None
    moves = detour[0].moves + detour[1].moves if detour else direct.moves
    lengths = np.abs(moves).max(axis=1).tolist()
    if not is_planted:
        lengths = chance.choices(lengths, k=chance.randint(1, len(lengths) + 2))
    number = [{"moves": len(lengths)}, {"max_moves": len(lengths)}, {"lengths": [lengths]}]
    rules = {
        "holes": {"holes": chance.sample(direct.squares[1:-1] or [via], 1)},
        "forbidden": {"forbidden_moves": [list(chance.choice(list(pairwise(direct.squares))))]},
        "number of moves": chance.choice(number),
    }
    for kind in kinds:
        plain |= rules.get(kind, {})
    return Drawn(plain, [board, *(f"path, {kind}" for kind in kinds)], route)


def some_of(kinds, chance):
    return chance.sample(kinds, chance.randint(1, 3))


def drawn(seed, limit):
    chance = random.Random(seed)
    board = BOARDS[seed // 2 % len(BOARDS)]
    while True:
        with suppress(tourwright.InputError):  # a graph has no turns, say
            if case := (path if board == "path" else tour)(chance, board, seed % 2, limit):
                tourwright.load(case.instance)
                is_sound = not case.route or tourwright.check(case.instance, case.route)
                assert is_sound or board == "path", seed  # whose holes may be in its way
                if is_sound:
                    return case


def outcome(case, limit):
    """One of "proved" and "settled"; or else the status, or the limit that was passed."""
    try:
        result = tourwright.solve(case.instance, time_limit=limit, workers=1)
    except tourwright.LimitError as error:
        return str(error)
    assert not (case.route and result.status == "infeasible"), json.dumps(case.instance)
    if result.is_settled:
        return "proved"
    return "settled" if "objective" in case.kinds and result.squares else result.status


def share(outcomes, *good):
    return f"{sum(each in good for each in outcomes)} of {len(outcomes)}" if outcomes else ""


def print_table(title, outcomes, with_proofs=False):
    print_head(title, "Planted", "Not planted", "Settled", *["Proved"] * with_proofs)
    order = [*BOARDS, *PIECES, *OF_A_TOUR]
    place = {kind: order.index(kind) if kind in order else len(order) for kind in outcomes}
    for kind in sorted(outcomes, key=lambda kind: (kind == "all", place[kind], kind)):
        planted, others = ([o for p, o in outcomes[kind] if p == half] for half in (True, False))
        settled = np.mean([each in ("proved", "settled") for each in planted + others])
        halves = (share(half, "proved", "settled") for half in (planted, others))
        proved = [share(planted + others, "proved")] if with_proofs else []
        print_row(kind, *halves, f"{settled:.0%}", *proved)


def main(first=0, last=199, limit=30):
    plain, with_an_aim = defaultdict(list), defaultdict(list)
    for seed in range(int(first), int(last) + 1):
        case, began = drawn(seed, float(limit)), time.perf_counter()
        verdict, seconds = outcome(case, float(limit)), time.perf_counter() - began
        if verdict not in ("proved", "settled"):
            kinds = [*case.kinds, "planted" if case.route else "not planted"]
            print(seed, verdict, f"{seconds:.0f} s", kinds, file=sys.stderr)
            print(json.dumps(case.instance), file=sys.stderr)
        for kind in [*case.kinds, "all"]:
            table = with_an_aim if "objective" in case.kinds else plain
            table[kind].append((bool(case.route), verdict))
    print_table("With", plain)
    print_table("With an objective, and", with_an_aim, with_proofs=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
