"""Learn the costs of `peeling` by play: python benchmarks/peeling_costs.py [GAMES [WIDTH]]

Each game is one pass of the beam, with clues from a real tour. At the end of each stage, one state
leads to the tour, or else much further than the others. A step of logistic regression makes it
cheaper than the rest. The stored costs are the starting point, and are overwritten.
"""

import json
import sys
from collections import defaultdict

import numpy as np

import tourwright
from tourwright.models.king.odd.peeling import costs as stored
from tourwright.models.king.odd.peeling.grid import KIND, Grid
from tourwright.models.king.odd.peeling.outlines import random_outline
from tourwright.models.king.odd.peeling.patterns import CLASS_OF
from tourwright.models.king.odd.peeling.peeling import noise_for
from tourwright.models.king.odd.peeling.stages import Peeler

RATES = stored.Costs(of_a_pattern=0.2, of_a_square=0.02, of_the_king=0.4)
RIVALS = 24
FURTHER, ENDGAME = 70, 120  # steps; in the endgame only a whole tour counts


def played(tour, costs, width, chance):
    """The search, and each of its stages."""
    outline = next(filter(None, (random_outline(tour, None, chance) for _ in range(999))))
    peeler = Peeler(Grid(tour, *outline), costs)
    stages, noise = [peeler.first_stage()], noise_for(peeler.grid, chance)
    while stages[-1].step > 1 and (stage := peeler.after(stages[-1], width, noise)):
        stages.append(stage)
    return peeler, stages


def real_tour(costs, chance):
    """An instance, and a tour of it: from stored blocks, or from the search itself."""
    while True:
        sides = chance.permutation([chance.integers(10, 18), 2 * chance.integers(5, 9) + 1])
        plain = {"problem": "tour", "board": sides.tolist(), "piece": "king", "parity": "odd"}
        if chance.random() < 0.6:
            plain["closed"] = bool(chance.random() < 0.3)
            return plain, tourwright.solve(plain).squares
        peeler, stages = played(tourwright.load(plain), costs, 1_000, chance)
        if stages[-1].step == 1:
            return plain, peeler.tour().tolist()


def features(peeler, stage, states):
    """How often each cost is paid, with a row for each state."""
    grid, step, rows = peeler.grid, stage.step, np.arange(len(states))
    paid = stored.Costs(*(np.zeros((len(states), *table.shape)) for table in peeler.costs))
    left = np.unpackbits(stage.left[states], axis=1, bitorder="little").view(bool)
    classes, kings = CLASS_OF[grid.patterns(left)], stage.kings[states]
    differs = (left != left[0]).any(axis=0)
    row, square = np.nonzero(left & (differs | (classes != classes[0]).any(axis=0)))
    np.add.at(paid.of_a_pattern, (row, grid.table[KIND, square], classes[row, square]), 1)
    paid.of_a_pattern[rows, stored.KING, classes[rows, kings]] = 1
    row, square = np.nonzero(left & differs)
    for place, clue in enumerate(peeler.next_clues(step)):
        wait, gaps = stored.class_among(stored.WAITS, step - clue), peeler.gap_classes(clue)
        np.add.at(paid.of_a_square, (row, wait, gaps[square]), 1)
        paid.of_the_king[rows, wait, gaps[kings]] += place == 0
    return np.hstack([table.reshape(len(states), -1) for table in paid])


def gradient(peeler, stages, weights, width, chance):
    last, total = stages[-1], np.zeros(len(weights))
    lineage = list(peeler.ancestors(last.step, int(last.costs.argmin())))
    for stage in stages[1:]:
        led_far = last.step == 1 or stage.step > max(last.step + FURTHER, ENDGAME)
        if led_far and len(stage.kings) > width // 3:
            best = lineage[stage.step - last.step][0]
            paid = features(peeler, stage, [best, *chance.integers(len(stage.kings), size=RIVALS)])
            paid -= paid[0]
            costs = paid @ weights
            odds = np.exp(costs.min() - costs)
            total -= odds @ paid / odds.sum()
    return total


def main(games=1_000, width=1_000):
    chance, costs = np.random.default_rng(), stored.stored_costs()
    weights = np.concatenate([table.ravel() for table in costs])
    sizes = [table.size for table in costs]
    parts = np.split(weights, np.cumsum(sizes)[:-1])  # views, so the costs follow the weights
    costs = stored.Costs(*(part.reshape(old.shape) for part, old in zip(parts, costs, strict=True)))
    rates, squares = np.repeat(RATES, sizes), np.full(len(weights), 20.0)
    tours, wins = [real_tour(costs, chance) for _ in range(50)], defaultdict(list)
    for game in range(1, games + 1):
        plain, route = tours[chance.integers(len(tours))]
        apart = int(chance.choice([10, 25, 50, 100]))
        clues = {step: at for step, at in enumerate(route, 1) if chance.random() < 1 / apart}
        ends = {"start": route[0]} if chance.random() < 0.2 else {}
        tour = tourwright.load(plain | ends | ({"clues": clues} if clues else {}))
        peeler, stages = played(tour, costs, width, chance)
        wins[apart].append(stages[-1].step == 1)
        if len(stages) > 1:
            slope = gradient(peeler, stages, weights, width, chance)
            squares += slope**2
            weights -= rates * slope / np.sqrt(squares)  # AdaGrad
        if game % 200 == 0:
            print(
                game, {apart: round(sum(won) / len(won), 2) for apart, won in sorted(wins.items())}
            )
            tables = {name: table.round(2).tolist() for name, table in costs._asdict().items()}
            stored.FILE.write_text(json.dumps(tables).replace("], ", "],\n") + "\n")
            wins.clear()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
