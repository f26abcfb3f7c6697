"""This checkout beside an earlier release: python benchmarks/beside.py ITS_PYTHON [WORD...]

A row for each of the tables' commands that finishes, or for those with a word in their name.
"""

import sys

import yaml
from run import FOUND, REFUTED, leaper, odd, s_bishop
from timing import ours, print_head, print_row, shown, side_by_side

import tourwright


def rows():
    """Each has a name, an instance, a command and its options."""
    for case in REFUTED + FOUND:
        yield "odd king {}x{}, {}".format(*case), odd(*case), "solve", "--from-scratch"
    for model in ("steps", "circuit"):
        yield f"odd king 5x6, 1, `{model}`", odd(5, 6, 1), "solve", "--model", model
        yield f"odd king 6x7, 0, `{model}`", odd(6, 7, 0), "solve", "--model", model
    for side in (300, 1000, 2000):
        yield f"large odd king {side}", odd(side, side, 1), "solve"
        yield f"large closed knight {side}", leaper(side, closed=True), "solve"
        yield f"large open knight {side}", leaper(side, start=[side // 3, side // 2]), "solve"
    for piece, side in (("knight", 100), ("giraffe", 300), ("zebra", 300)):
        yield f"closed {piece} {side}", leaper(side, piece, closed=True), "solve"
    for piece, side in (("knight", 100), ("knight", 300), ("giraffe", 300)):
        tour = leaper(side, piece, closed=True)
        yield f"closed {piece} {side}, `cycles`", tour, "solve", "--model", "cycles"
    yield "king 3x3", leaper(3, "king"), "solve"
    for name in ("hidato", "numbrix"):
        puzzle = yaml.safe_load(tourwright.examples()[name].read_text())
        yield f"count {name}", puzzle, "count", "--limit", "2"
    yield "count open knight 6x6", leaper(6), "count"
    yield "count closed knight 5x8", leaper(5, closed=True) | {"board": [5, 8]}, "count"
    for side, axes in ((8, 100), (8, 1000), (8, 100_000), (32, 100_000)):
        yield f"S-bishop {side}^{axes}", s_bishop(axes, side), "solve"
    for axes in (100, 1000):
        yield f"S-bishop 8^{axes}, `axes`", s_bishop(axes), "solve", "--model", "axes"


def main(python, *words):
    print_head("Command", "this", "MB", "earlier", "MB", "Ratio")
    for name, instance, command, *options in rows():
        if not words or any(word in name for word in words):
            both = [
                ours(instance, *options, command=command, python=p)
                for p in (sys.executable, python)
            ]
            new, old = side_by_side(both, limit=60)
            cells = [
                cell for timing in (new, old) for cell in (shown(timing), round(timing.megabytes))
            ]
            print_row(name, *cells, f"{new.seconds / old.seconds:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
