"""The fewest moves of pieces that change a few of many axes, between random and awkward squares.

Each run is a whole command with one worker. It is missed unless the answer is proved.
"""

import argparse
import random
from statistics import median

from timing import ours, print_head, print_row, shown

CASES = "bishop:8^100,queen:8^100,bishop:8^1000,queen:8^1000,bishop:5-20^100,3-bishop:8^100"


def at_random(sides, chance):
    return [(chance.randrange(side), chance.randrange(side)) for side in sides]


def corners(sides, chance):
    return [(chance.choice((0, side - 1)), chance.choice((0, side - 1))) for side in sides]


def equal_gaps(sides, chance):
    gap = chance.randrange(1, min(sides))
    start = chance.randrange(min(sides) - gap)
    return [(start, start + gap)] * (len(sides) - 1) + at_random(sides[-1:], chance)


def one_far_axis(sides, chance):
    """The others are in the middle, where they have least room to help."""
    gap = chance.randrange(2)
    return [(side // 2 - gap, side // 2) for side in sides[:-1]] + [(0, sides[-1] - 1)]


def few_axes(sides, chance):
    moving = chance.randint(2, 9)
    return at_random(sides[:moving], chance) + [(side // 2,) * 2 for side in sides[moving:]]


def odd_gaps(sides, chance):
    """Each gap is that of one axis, as far as the sides allow, so that none has a partner."""
    gaps = [gap if gap < side else 0 for gap, side in enumerate(sides, 1)]
    starts = [(side - gap) // 2 for gap, side in zip(gaps, sides, strict=True)]
    return [(start, start + gap) for start, gap in zip(starts, gaps, strict=True)]


PAIRS = (at_random, corners, equal_gaps, one_far_axis, few_axes, odd_gaps)


def instance(case, pair, seed, colour=0):
    """The squares are of one colour, or with `colour=1` of two, which no bishop joins."""
    chance = random.Random(f"{case} {pair.__name__} {seed}")
    piece, board = case.split(":")
    span, dimension = board.split("^")
    shortest, longest = int(span.split("-")[0]), int(span.split("-")[-1])
    sides = [chance.randint(shortest, longest) for _ in range(int(dimension))]
    ends = [
        (min(a, side - 1), min(b, side - 1))
        for (a, b), side in zip(pair(sides, chance), sides, strict=True)
    ]
    start, end = map(list, zip(*ends, strict=True))
    if (sum(start) + sum(end)) % 2 != colour:
        end[0] += -1 if end[0] else 1
    return {"problem": "path", "board": sides, "piece": piece, "start": start, "end": end}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", default=CASES, help="as in queen:8^100,knight:5-20^300")
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--seeds", type=int, default=2, help="how many, for each kind of pair")
    parser.add_argument("--limit", type=float, default=10, help="seconds for a run")
    given = parser.parse_args()
    seeds = range(given.seed, given.seed + given.seeds)
    draws = [(pair, seed, 0) for pair in PAIRS for seed in seeds] + [(at_random, given.seed, 1)]
    print_head("Piece and board", "Pairs", "Proved", "Median s", "Most s", "Slowest")
    for case in given.cases.split(","):
        runs = {draw: ours(instance(case, *draw))(0, given.limit) for draw in draws}
        proved = sum(run.status in ("optimal", "infeasible") for run in runs.values())
        slowest = max(runs, key=lambda draw: runs[draw].seconds)
        typical = f"{median(run.seconds for run in runs.values()):.3g}"
        name = f"{slowest[0].__name__}, seed {slowest[1]}"
        print_row(case, len(runs), proved, typical, shown(runs[slowest]), name)


if __name__ == "__main__":
    main()
