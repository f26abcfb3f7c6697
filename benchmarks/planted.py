"""Clues and waypoints from a real tour: python benchmarks/planted.py [FIRST_SEED LAST_SEED [KIND]]

Each seed draws a kind, a piece, a board of 13x13 to 30x30, a tour of it, and how many of its
squares are given. The whole command has 30 s and one worker.
"""

import json
import random
import sys
from collections import defaultdict

import numpy as np
from draws import few_or_many, real_tour, shuffled, steps_of
from timing import ours, print_head, print_row

KINDS = ["clues", "waypoints", "clues, symmetric", "clues, missing"]
PIECES = ["knight", "king", "wazir", "knight", "king", "wazir", "zebra", "giraffe"]
SECONDS = 30


def drawn(seed):
    """An instance that has a tour, and the names of its kinds."""
    chance, kind = random.Random(seed), KINDS[seed % len(KINDS)]
    piece, squares = chance.choice(PIECES), None
    while not squares:
        sides = [chance.choice([chance.randint(13, 30), 30]) for _ in "ab"]
        plain = {"problem": "tour", "board": sides, "piece": piece, "closed": chance.random() < 0.5}
        if kind == "clues, symmetric":
            is_quartered = plain["closed"] and sides[0] == sides[1] and chance.random() < 0.5
            plain["symmetry"] = "quarter-turn" if is_quartered else "half-turn"
        if kind == "clues, missing":
            plain["missing"] = chance.choice([1, 2, 3, 10, 40])
        squares = (found := real_tour(plain, chance)).squares
    is_shuffled = "symmetry" not in plain and chance.random() < 0.7
    squares = shuffled(found, chance) if is_shuffled else squares
    clues = steps_of(squares, few_or_many(len(squares), chance), chance)
    given = {"waypoints": list(clues.values())} if kind == "waypoints" else {"clues": clues}
    share = len(clues) / len(squares)
    density = "under 3%" if share < 0.03 else "3% to 20%" if share < 0.2 else "over 20%"
    return plain | given, [
        kind,
        piece,
        f"{density} given",
        "shuffled" if is_shuffled else "as found",
    ]


def main(first=0, last=39, only=None):
    outcomes = defaultdict(list)
    for seed in range(int(first), int(last) + 1):
        if only not in (None, KINDS[seed % len(KINDS)]):
            continue
        instance, kinds = drawn(seed)
        timing = ours(instance, "--workers", "1")(0, SECONDS)
        assert timing.status != "infeasible", json.dumps(instance)
        if timing.seconds > 10:
            print(seed, timing.status, f"{timing.seconds:.0f} s", *kinds, file=sys.stderr)
        for kind in [*kinds, "all"]:
            outcomes[kind].append(timing)
    print_head("Kind", "Instances", "Settled", "Median seconds")
    for kind in sorted(outcomes, key=lambda kind: (kind == "all", kind not in KINDS, kind)):
        settled = np.mean([timing.status == "feasible" for timing in outcomes[kind]])
        seconds = np.median([timing.seconds for timing in outcomes[kind]])
        print_row(kind, len(outcomes[kind]), f"{settled:.0%}", f"{seconds:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
