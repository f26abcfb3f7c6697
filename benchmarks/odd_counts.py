"""How many odd king tours there are: python benchmarks/odd_counts.py [ROWSxCOLUMNS,MISSING ...]

A row for each board that is named, or else for each of the manual's boards that has a tour.
Tourwright lists the tours with a SAT solver, and `odd_transfer.py` counts them again.
"""

import sys
import time

import numpy as np
import odd_transfer
from timing import print_head, print_row

import tourwright

MOST_SQUARES = {0: 72, 1: 49}  # by the squares missing


def boards():
    for missing, most in MOST_SQUARES.items():
        for rows in range(2, most):
            for columns in range(rows, most // rows + 1):
                yield rows, columns, missing


def listed(rows, columns, missing):
    """The directed tours, and their classes under turns and reflections."""
    instance = {"problem": "tour", "board": [rows, columns], "piece": "king", "parity": "odd"}
    tours, classes = set(), set()
    for tour in tourwright.tours(instance | {"missing": missing}):
        steps = np.zeros((rows, columns), dtype=int)
        steps[tuple(np.transpose(tour.squares))] = range(1, len(tour.squares) + 1)
        tours.add(steps.tobytes())
        classes.add(min(image.tobytes() for image in images(steps)))
    return len(tours), len(classes)


def images(grid):
    for turned in (grid, grid.T) if grid.shape == grid.T.shape else (grid,):
        yield from (turned, turned[::-1], turned[:, ::-1], turned[::-1, ::-1])


def by_transfer(rows, columns, missing):
    """A symmetry that keeps a directed tour fixes all its squares, so only the identity does."""
    directed = odd_transfer.count(rows, columns, missing)
    return directed, directed // (8 if rows == columns else 4)


def main(*names):
    named = [tuple(map(int, name.replace("x", ",").split(","))) for name in names]
    print_head("Board", "Missing", "Directed", "Up to symmetry", "Methods", "Seconds")
    for rows, columns, missing in named or boards():
        has_two = 2 <= min(rows, columns) <= odd_transfer.MOST_ROWS and missing <= 1
        counts, seconds = [], []
        for method in (listed, by_transfer) if has_two else (listed,):
            began = time.perf_counter()
            counts.append(method(rows, columns, missing))
            seconds.append(f"{time.perf_counter() - began:.1f}")
        if counts[0] != counts[-1]:
            sys.exit(f"the methods disagree on {rows}x{columns}, {missing} missing: {counts}")
        if named or any(counts[0]):
            cells = [f"{count:,}" for count in counts[0]]
            print_row(f"{rows}x{columns}", missing, *cells, len(counts), " and ".join(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
