"""Odd king tours with further rules: python benchmarks/odd_regions.py [FIRST_SEED LAST_SEED]

Each seed draws sides from 13 to 100, and one or two of: closed, a few holes, a start in a corner
and an end in a corner. Instances that a counting argument excludes are drawn again.
"""

import json
import random
import sys
from statistics import median

from timing import ours, print_head, print_row

import tourwright

SECONDS = 60


def drawn(seed):
    chance = random.Random(seed)
    while True:
        sides = [chance.randint(13, chance.choice([30, 100])) for _ in "ab"]
        start, end = chance.sample(
            [[r, c] for r in (0, sides[0] - 1) for c in (0, sides[1] - 1)], 2
        )
        holes = [[chance.randrange(side) for side in sides] for _ in range(chance.randint(1, 5))]
        rules = {"closed": True, "holes": holes, "start": start, "end": end}
        instance = {"problem": "tour", "board": sides, "piece": "king", "parity": "odd"}
        instance |= dict(chance.sample(list(rules.items()), chance.choice([1, 1, 2])))
        instance["missing"] = chance.choice([0, 0, 1])
        if start in holes or end in holes:
            continue
        if (
            next(each for each in tourwright.list_models(instance) if each.picked).name
            != "counting"
        ):
            return instance


def main(first=0, last=29):
    timings = []
    for seed in range(first, last + 1):
        timings.append(ours(drawn(seed), "--from-scratch")(0, SECONDS))
        print(timings[-1], json.dumps(drawn(seed)), file=sys.stderr)
    print_head("Instances", f"Found in {SECONDS} s", "Median seconds", "Most MB")
    found = sum(timing.status == "feasible" for timing in timings)
    seconds, megabytes = median(t.seconds for t in timings), max(t.megabytes for t in timings)
    print_row(len(timings), found, f"{seconds:.3g}", round(megabytes))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
