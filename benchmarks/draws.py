"""Random boards, squares, moves and tours, for the benchmarks that draw their instances."""

import random
from dataclasses import dataclass

import numpy as np

import tourwright
from tourwright.models.core.geometries import graph_of

LEAPS = {"knight": (1, 2), "wazir": (0, 1), "king": (1, 1), "zebra": (2, 3), "giraffe": (1, 4)}
BITES_A_SQUARE, MOST_BITES = 40, 50_000


@dataclass(frozen=True)
class Draws:
    chance: random.Random
    sides: list[int]
    piece: str

    def square(self):
        return [self.chance.randrange(side) for side in self.sides]

    def move(self):
        """It may leave the board."""
        chance, origin = self.chance, self.square()
        vector = [x * chance.choice((1, -1)) for x in chance.sample(LEAPS[self.piece], 2)]
        target = [a + b for a, b in zip(origin, vector, strict=True)]
        return {"from": origin, "to": target} if chance.random() < 0.3 else [origin, target]

    def clue(self):
        return self.chance.randint(1, self.sides[0] * self.sides[1]), self.square()

    def few(self, make, most):
        return [make() for _ in range(self.chance.randint(1, most))]


def sides_within(chance, least, most):
    return [chance.randint(least, most) for _ in "ab"]


def edges_of(chance):
    return [[a, b] for a, b in _pairs_of(chance) if a != b]


def _pairs_of(chance):
    family = chance.choice(["petersen", "snark", "cubic", "sparse", "dense", "grid"])
    if family == "petersen":
        n, k = chance.randint(11, 120), chance.randint(2, 4)
        rim = [(i, (i + 1) % n) for i in range(n)]
        return rim + [(i, n + i) for i in range(n)] + [(n + i, n + (i + k) % n) for i in range(n)]
    if family == "snark":
        n = chance.randint(5, 31)
        stars = [(i, leaf * n + i) for i in range(n) for leaf in (1, 2, 3)]
        rings = [(n + i, n + (i + 1) % n) for i in range(n)]
        return stars + rings + [(2 * n + i, 2 * n + (i + 1) % (2 * n)) for i in range(2 * n)]
    if family == "grid":
        m, n = chance.randint(4, 8), chance.randint(8, 40)
        across = [(r * n + c, r * n + c + 1) for r in range(m) for c in range(n - 1)]
        down = [(v, v + n) for v in range(m * n - n)]
        return [edge for edge in across + down if chance.random() < 0.95]
    n = 2 * chance.randint(15, 200)
    if family == "cubic":
        stubs = chance.sample(range(3 * n), 3 * n)
        return [(a // 3, b // 3) for a, b in zip(stubs[::2], stubs[1::2], strict=True)]
    each = 3 if family == "sparse" else 12
    return [(v, w) for v in range(n) for w in chance.sample(range(n), each)]


def arcs_of(chance):
    """Each vertex has two to four arcs in, and as many out, but for loops and repeats."""
    n, each = chance.randint(30, 400), chance.randint(2, 4)
    return [[v, w] for _ in range(each) for v, w in enumerate(chance.sample(range(n), n)) if v != w]


def path(chance):
    piece = chance.choice(["knight", "king", "rook", "bishop", "queen", "s-bishop", "s-queen"])
    axes = chance.choice([2, 3, 4, 6, 12])
    side = chance.randint(5, {2: 300, 3: 40, 4: 16}.get(axes, 9))
    start, end = ([chance.randrange(side) for _ in range(axes)] for _ in "ab")
    return {"problem": "path", "board": [side] * axes, "piece": piece, "start": start, "end": end}


def odd_king(sides):
    missing = int(sides[0] % 2 == sides[1] % 2 == 0)
    return {"problem": "tour", "board": sides, "piece": "king", "parity": "odd", "missing": missing}


def real_tour(plain, chance, limit=10):
    return tourwright.solve(plain, seed=chance.randrange(1000), time_limit=limit)


def shuffled(found, chance):
    """By backbite moves at both ends. A closed tour goes on until its ends meet again."""
    tour = found.problem
    graph = graph_of(tour.board, tour.piece)
    order, near = graph.numbers_of(found.square_array), graph.adjacency
    bites = min(BITES_A_SQUARE * len(order), MOST_BITES)
    while bites > 0 or (tour.closed and order[0] not in near[order[-1]]):
        if chance.random() < 0.05:
            order = order[::-1].copy()
        target, bites = chance.choice(near[order[-1]]), bites - 1
        if order[place := (order == target).argmax()] == target:
            order[place + 1 :] = order[:place:-1].copy()
        else:
            order = np.append(order[1:], target)
    return tour.board.written_all(graph.squares[order])


def few_or_many(size, chance):
    """From 2 to nine tenths of the size, evenly on a scale of logarithms."""
    return round(2 * (0.45 * size) ** chance.random())


def steps_of(squares, count, chance):
    """Some of a tour's squares, in order, by their steps."""
    return {step + 1: squares[step] for step in sorted(chance.sample(range(len(squares)), count))}
