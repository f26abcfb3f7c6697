"""The default beside the best single method: python benchmarks/planner.py [FIRST_SEED LAST_SEED]

Each seed draws an instance. The default passes if it takes at most four times as long as the best
method alone, or at most a second longer. It stalls if it is not done in 30 s where some method is
done in 2 s. A method is run alone only for as long as it could still change that verdict.
"""

import json
import random
import sys
import time
from collections import Counter, defaultdict
from contextlib import suppress

from draws import Draws, edges_of, path, sides_within
from timing import print_head, print_row

import tourwright

FACTOR, MARGIN, QUICK, STALLED = 4, 1, 2, 30
PIECES = ["knight", "wazir", "king", "zebra"]


def with_rules(chance, sides, piece, kinds, most):
    draw = Draws(chance, sides, piece)
    rules = {
        "holes": draw.few(draw.square, 5),
        "closed": True,
        "start": draw.square(),
        "end": draw.square(),
        "missing": chance.choice([1, 2, 5, "fewest"]),
        "clues": dict(draw.few(draw.clue, 3)),
        "required_moves": draw.few(draw.move, 3),
        "forbidden_moves": draw.few(draw.move, 3),
        "symmetry": "half-turn",
        "waypoints": draw.few(draw.square, 5),
        "wrap": [False, True],
    }
    chosen = chance.sample(kinds or list(rules), chance.randint(0, most))
    return {"problem": "tour", "board": sides, "piece": piece} | {key: rules[key] for key in chosen}


SIMPLE = ["holes", "closed", "start", "end", "forbidden_moves"]


def small_tour(chance):
    return with_rules(chance, sides_within(chance, 4, 12), chance.choice(PIECES), None, 3)


def large_tour(chance):
    return with_rules(chance, sides_within(chance, 12, 40), chance.choice(PIECES), None, 2)


def parity_tour(chance):
    piece, parity = chance.choice([("king", "odd")] * 2 + [("king", "even"), ("knight", "odd")])
    sides = sides_within(chance, 4, 9 if parity == "odd" and piece == "king" else 7)
    missing = chance.choice([0, 1, 2, "fewest", "fewest", sides[0] * sides[1] // 4])
    return with_rules(chance, sides, piece, SIMPLE, 2) | {"parity": parity, "missing": missing}


def longest_tour(chance):
    piece = chance.choice(PIECES)
    rule = chance.choice([{"uncrossed": True}, {"visited_neighbours": [1]}, {}])
    sides = sides_within(chance, 4, 7 if rule else 14)
    kinds = [kind for kind in SIMPLE if kind != "closed" or "visited_neighbours" not in rule]
    return with_rules(chance, sides, piece, kinds, 2) | rule | {"missing": "fewest"}


def best_tour(chance):
    piece = chance.choice(["knight", "knight", "king", "wazir"])
    measure = chance.choice(["turns", "turns", "crossings"] if piece == "knight" else ["turns"])
    sides = sides_within(chance, 4, 7 if measure == "turns" else 6)
    aim = {chance.choice(["minimise", "maximise"]): measure}
    return with_rules(chance, sides, piece, SIMPLE, 1) | aim


def graph(chance):
    edges = edges_of(chance)
    rules = {"closed": chance.random() < 0.75, "missing": chance.choice([0, 0, "fewest"])}
    return {"problem": "tour", "board": {"edges": edges}, **rules}


def count(chance):
    kind = chance.choice(["strip", "strip", "graph", "parity", "clues"])
    if kind == "graph":
        return graph(chance) | {"closed": True, "missing": 0}
    if kind == "parity":
        tour = with_rules(chance, sides_within(chance, 3, 6), "king", SIMPLE, 2)
        return tour | {"parity": "odd", "missing": chance.randint(0, 2)}
    piece = chance.choice(["knight", "king", "wazir"])
    if kind == "strip":
        sides = [chance.randint(3, 5), chance.randint(4, 14)]
        return with_rules(chance, sides, piece, [*SIMPLE, "required_moves"], 3)
    plain = {"problem": "tour", "board": sides_within(chance, 6, 9), "piece": piece}
    squares = list(enumerate(tourwright.solve(plain, seed=chance.randrange(99)).squares, 1))
    return plain | {"clues": dict(chance.sample(squares, len(squares) // 3))}


KINDS = [
    small_tour,
    large_tour,
    parity_tour,
    longest_tour,
    best_tour,
    graph,
    graph,
    count,
    count,
    path,
]


def drawn(seed):
    chance, kind = random.Random(seed), KINDS[seed % len(KINDS)]
    while True:
        with suppress(tourwright.InputError):  # a move off the board, say
            tourwright.load(instance := kind(chance))
            return kind.__name__, instance


def timed(kind, instance, model, limit):
    """The seconds that it took to settle the instance, if it did; and its result."""
    began, verb = time.perf_counter(), tourwright.count if kind == "count" else tourwright.solve
    try:
        result = verb(instance, model=model, time_limit=limit)
    except tourwright.InputError:  # past a limit, or a model that cannot count
        return None, None
    is_settled = result.facts["exact"] if kind == "count" else result.is_settled
    return time.perf_counter() - began if is_settled else None, result


def best_alone(kind, instance, limit):
    best = None
    for method in tourwright.list_models(instance, count=kind == "count"):
        if method.applies and (seconds := timed(kind, instance, method.name, limit)[0]):
            best, limit = (seconds, method.name), seconds
    return best


def verdict(kind, instance):
    """With the default's result, its seconds, and the best method's where that matters."""
    seconds, result = timed(kind, instance, None, FACTOR * QUICK)
    if seconds and seconds <= MARGIN:
        return "passed", result, seconds, None
    best = best_alone(kind, instance, min(seconds / FACTOR, seconds - MARGIN) if seconds else QUICK)
    if not best:
        return "passed" if seconds else "open", result, seconds, None
    if not seconds:
        seconds, result = timed(kind, instance, None, STALLED)
    return "slow" if seconds else "stalled", result, seconds, best


def main(first=0, last=299):
    verdicts, settled_by = defaultdict(Counter), Counter()
    for seed in range(first, last + 1):
        kind, instance = drawn(seed)
        outcome, result, seconds, best = verdict(kind, instance)
        for row in (kind, "all"):
            verdicts[row][outcome] += 1
        if seconds:
            settled_by[result.model] += 1
            settled_by[f"{result.facts.get('found_by')} found"] += 1
        if outcome != "passed":
            print(seed, outcome, seconds, best, json.dumps(instance)[:200], file=sys.stderr)
    columns = ("passed", "slow", "stalled", "open")
    print_head("Kind", *columns)
    for kind, counts in sorted(verdicts.items(), key=lambda pair: pair[0] == "all"):
        print_row(kind.replace("_", " "), *(counts[column] for column in columns))
    print_head("Method", "Settled", "Found the route")
    for method in tourwright.list_models():
        print_row(method.name, settled_by[method.name], settled_by[f"{method.name} found"])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
