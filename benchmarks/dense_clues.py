"""Puzzles with half or all of their squares as clues: python benchmarks/dense_clues.py [SIDE...]

Each seed shuffles a tour of its own, and draws the clues from it. The whole command has one worker.
"""

import random
import sys

from draws import real_tour, shuffled, steps_of
from timing import ours, print_head, print_row, shown, side_by_side

SECONDS = 60


def puzzles(piece, side, share):
    def of_seed(seed):
        chance = random.Random(seed)
        plain = {"problem": "tour", "board": [side, side], "piece": piece}
        squares = shuffled(real_tour(plain, chance), chance)
        return plain | {"clues": steps_of(squares, round(share * len(squares)), chance)}

    return of_seed


def main(sides):
    print_head("Piece, clues", *(cell for side in sides for cell in (f"{side}x{side}", "MB")))
    for piece in ("king", "knight"):
        for name, share in (("half", 0.5), ("all", 1)):
            contestants = [ours(puzzles(piece, side, share), "--workers", "1") for side in sides]
            timings = side_by_side(contestants, SECONDS)
            assert all(timing.status != "infeasible" for timing in timings)
            cells = (cell for each in timings for cell in (shown(each), f"{each.megabytes:.0f}"))
            print_row(f"{piece}, {name}", *cells)


if __name__ == "__main__":
    main([int(side) for side in sys.argv[1:]] or [95, 190, 380])
