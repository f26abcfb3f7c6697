"""Odd king tours with clues from a real tour: python benchmarks/odd_clues.py [FIRST_SEED LAST_SEED]

Each seed draws a board of up to 30x30 and a tour of it: one from stored blocks, a closed one, or
one that `regions` finds from a corner. Then it keeps some of its steps as clues, or its ends.
The default tries the stored tour, which three in four of these came from. So each instance that it
answers is also solved `--from-scratch`, as a test of the search.
"""

import json
import random
import sys
from collections import defaultdict

from draws import odd_king, sides_within
from timing import ours, print_head, print_row

import tourwright

SECONDS = 30
KINDS = ["2 to 5 clues", "6 to 20 clues", "3% to 10% clues", "10% to 50% clues", "ends inside"]


def real_tour(chance):
    plain = odd_king(sides_within(chance, 11, 30))
    source = chance.choice(["blocks", "blocks", "closed", "regions"])
    if source == "regions":
        found = tourwright.solve(plain | {"start": [0, 0]}, model=source, time_limit=5)
        return plain, found.squares or tourwright.solve(plain).squares
    plain |= {"closed": source == "closed" and not plain["missing"]}
    return plain, tourwright.solve(plain).squares


def drawn(seed):
    chance, kind = random.Random(seed), seed % len(KINDS)
    plain, squares = real_tour(chance)
    if KINDS[kind] == "ends inside":  # a tour that is cut short is a tour
        cut = chance.randint(1, 12)
        ends = {"start": squares[0], "end": squares[-1 - cut], "missing": plain["missing"] + cut}
        return KINDS[kind], plain | ends | {"closed": False}
    size = len(squares)
    least, most = [(2, 5), (6, 20), (0.03 * size, 0.1 * size), (0.1 * size, 0.5 * size)][kind]
    clues = chance.sample(list(enumerate(squares, 1)), chance.randint(int(least), int(most)))
    return KINDS[kind], plain | {"clues": dict(clues)}


def main(first=0, last=49):
    runs = defaultdict(list)
    for seed in range(first, last + 1):
        kind, instance = drawn(seed)
        run = ours(instance)(0, SECONDS)
        searched = ours(instance, "--from-scratch")(0, SECONDS) if run.status else run
        assert {run.status, searched.status} <= {"feasible", None, "unknown"}, seed
        if searched.status != "feasible":
            print(seed, json.dumps(instance), file=sys.stderr)
        runs[kind].append((run, searched))
    print_head("With", "Instances", "Found", "Found from scratch")
    for kind, own in runs.items():
        found = (sum(run.status == "feasible" for run in way) for way in zip(*own, strict=True))
        print_row(kind, len(own), *found)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
