"""This checkout beside an earlier release: python benchmarks/beside.py ITS_PYTHON [WORD...]

A row for each of the tables' commands that finishes, or for those with a word in their name.
The ratios are this checkout's time over the earlier one's.
"""

import sys

import yaml
from run import FOUND, REFUTED, leaper, odd, s_bishop
from timing import geometric_mean, ours, print_head, print_row, shown, side_by_side

import tourwright


def rows():
    """Each has a name, an instance, a command and its options."""
    for verb, cases in (("refute", dict.fromkeys([*REFUTED, (5, 12, 0)])), ("find", FOUND)):
        for case in cases:
            name = "{} odd king {}x{}, {}".format(verb, *case)
            yield name, odd(*case), "solve", "--from-scratch"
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
    yield "count odd king 7x9", odd(7, 9, 0), "count"
    yield "count open knight 6x6", leaper(6), "count"
    yield "count closed knight 6x8", leaper(6, closed=True) | {"board": [6, 8]}, "count"
    yield "count closed knight 5x8", leaper(5, closed=True) | {"board": [5, 8]}, "count"
    for side, axes in ((8, 100), (8, 1000), (8, 100_000), (32, 100_000)):
        yield f"S-bishop {side}^{axes}", s_bishop(axes, side), "solve"
    for axes in (100, 1000):
        yield f"S-bishop 8^{axes}, `axes`", s_bishop(axes), "solve", "--model", "axes"


def main(python, *words):
    print_head("Command", "this", "MB", "earlier", "MB", "Ratio", "Build and solve")
    ratios = []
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
            ratios.append((new.seconds / old.seconds, new.inner_seconds / old.inner_seconds))
            print_row(name, *cells, *(f"{ratio:.2f}" for ratio in ratios[-1]))
    means = (f"{geometric_mean(column):.2f}" for column in zip(*ratios, strict=True))
    print_row("geometric mean", "", "", "", "", *means)


if __name__ == "__main__":
    main(*sys.argv[1:])
