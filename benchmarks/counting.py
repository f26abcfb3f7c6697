"""The speed of counts: python benchmarks/counting.py TABLE [ARGUMENT]

`beside PYTHON` times counts beside an earlier release. `workers` sets two workers beside one, and
`symmetry` the classes beside the plain count. `walks` needs `uv run --with graphillion`.
`chessboard` takes some minutes.
"""

import sys

from timing import ours, peer, print_head, print_row, shown, side_by_side

GRAPHILLION = """
import json, graphillion, graphillion.tutorial
graphillion.GraphSet.set_universe(graphillion.tutorial.grid(11, 11), traversal="{order}")
print(json.dumps(dict(count=str(graphillion.GraphSet.paths(1, 144).len()))))
"""
LIMIT = 900


def tour(piece, board, **rules):
    return {"problem": "tour", "piece": piece, "board": board, **rules}


COUNTS = {
    "closed knight 7x8": tour("knight", "7x8", closed=True),
    "closed knight 6x8": tour("knight", "6x8", closed=True),
    "open knight 6x6": tour("knight", "6x6"),
    "closed knight 5x40": tour("knight", "5x40", closed=True),
    "closed king 9x9": tour("king", "9x9", closed=True),
    "closed wazir 14x14": tour("wazir", "14x14", closed=True),
}


def count(instance, *options, **program):
    return ours(instance, *options, command="count", **program)


def pairs(heads, rows, seeds=range(3)):
    print_head("Count", heads[0], "MB", heads[1], "MB", "Ratio")
    for name, contestants in rows.items():
        first, second = side_by_side(contestants, LIMIT, seeds)
        cells = [cell for one in (first, second) for cell in (shown(one), round(one.megabytes))]
        print_row(name, *cells, f"{second.seconds / first.seconds:.2f}")


def beside(python):
    rows = {name: [count(each), count(each, python=python)] for name, each in COUNTS.items()}
    pairs(("Now", "Before"), rows)


def workers():
    boards = {board: tour("knight", board, closed=True) for board in ("7x8", "7x10")}
    rows = {name: [count(each, "--workers", "2"), count(each)] for name, each in boards.items()}
    pairs(("Two", "One"), rows)


def symmetry():
    rows = {name: [count(each), count(each, "--up-to-symmetry")] for name, each in COUNTS.items()}
    pairs(("Plain", "Classes"), rows)


def walks():
    corners = tour("wazir", "12x12", start="a1", end="l12", missing="any")
    program = f"{sys.executable} -c '{GRAPHILLION}'"
    # With its default order of the edges it ran out of 24 GB.
    rows = {order: [count(corners), peer(program, order=order)] for order in ("bfs", "as-is")}
    pairs(("Tourwright", "Graphillion"), rows)


def chessboard():
    each = tour("knight", "8x8", closed=True)
    pairs(("Two", "One"), {"closed knight 8x8": [count(each, "--workers", "2"), count(each)]}, [0])


if __name__ == "__main__":
    tables = {f.__name__: f for f in (beside, workers, symmetry, walks, chessboard)}
    tables[sys.argv[1]](*sys.argv[2:])
