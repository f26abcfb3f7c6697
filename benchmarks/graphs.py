"""The table and the cactus plot of docs/how-it-works/methods.md, from a folder of graphs.

The manual's graphs are from M. Haythorpe's FHCP Challenge Set, which is not ours to ship. The
Flinders Hamiltonian Cycle Project publishes it as TSPLIB files, and
https://github.com/TakehideSoh/SAT-based-CEGAR has it as DIMACS. Both are read, gzipped or not.

Each run is a whole command with one worker, and the contestants take turns on each graph.
"""

import argparse
import json
import random
import shlex
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from matplotlib.figure import Figure
from timing import print_head, print_row, timed

import tourwright
from tourwright.models.core.geometries import graph_of

SUFFIXES = (".hcp", ".col", ".hcp.gz", ".col.gz")
SLOWEST = 5  # graphs that are named
WITHIN = (2, 5)  # seconds; the table counts the graphs solved by then, and by the limit


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--models", default="default", help="as in default,cycles,adder")
    parser.add_argument(
        "--peer",
        action="append",
        default=[],
        metavar="NAME=COMMAND",
        help="a program that takes a graph's file, and prints JSON with `status` and `seconds`",
    )
    parser.add_argument("--only", help="the graphs whose names hold one of these, as in 710,810")
    parser.add_argument(
        "--relabel", type=int, metavar="SEED", help="shuffle each graph's vertices and edges"
    )
    parser.add_argument("--limit", type=float, default=10, help="seconds for a run")
    parser.add_argument("--runs", type=Path, help="keep runs here; those it holds are shown too")
    parser.add_argument("--picture", type=Path, help="draw the cactus plot")
    given = parser.parse_args()
    given.graphs = sorted(path for path in given.folder.glob("*") if path.name.endswith(SUFFIXES))
    if not given.graphs:
        parser.error(f"{given.folder} has no file that ends in {', '.join(SUFFIXES)}")
    if given.only:
        words = given.only.split(",")
        given.graphs = [path for path in given.graphs if any(w in path.name for w in words)]
        if not given.graphs:
            parser.error(f"no graph's name holds {' or '.join(words)}")
    if not all("=" in peer for peer in given.peer):
        parser.error("--peer takes NAME=COMMAND")
    return given


def relabelled(path, seed, folder):
    """A copy in DIMACS. Its name holds the seed, so that its runs are kept apart."""
    tour, chance = tourwright.load(path), random.Random(f"{path.name} {seed}")
    graph = graph_of(tour.board, tour.piece)
    labels = chance.sample(range(1, graph.size + 1), graph.size)
    pairs = zip(*(ends.tolist() for ends in graph.edges), strict=True)
    edges = [chance.sample((labels[u], labels[v]), 2) for u, v in pairs]
    chance.shuffle(edges)
    lines = [f"p edge {graph.size} {len(edges)}", *(f"e {u} {v}" for u, v in edges)]
    copy = Path(folder, f"{path.name}.relabelled-{seed}.col")
    copy.write_text("\n".join(lines) + "\n")
    return copy


def commands(models, peers):
    """By name. Each lacks only its last word, the graph's file."""
    solve = [sys.executable, "-m", "tourwright", "solve", "--json"]
    ours = {name: solve if name == "default" else [*solve, "--model", name] for name in models}
    return ours | {name: shlex.split(words) for name, words in (p.split("=", 1) for p in peers)}


def measured(graphs, contestants, limit, kept):
    """Each contestant's run of each graph. One that is kept with this limit is not made again."""
    lines = kept.read_text().splitlines() if kept and kept.exists() else []
    runs = {(run["name"], run["graph"]): run for run in map(json.loads, lines)}
    for graph in graphs:
        for name, words in contestants.items():
            if runs.get((name, graph.name), {}).get("limit") != limit:
                timing = timed([*words, str(graph)], limit)
                run = {"name": name, "graph": graph.name, "limit": limit}
                run |= {"status": timing.status or "unknown", "seconds": round(timing.seconds, 3)}
                runs[name, graph.name] = run
                if kept:
                    with kept.open("a") as file:
                        print(json.dumps(run), file=file)
        verdicts = {run["status"] for run in runs.values() if run["graph"] == graph.name}
        if {"feasible", "infeasible"} <= verdicts:
            sys.exit(f"the contestants disagree on {graph}")
    by_name, wanted = {}, {graph.name for graph in graphs}
    for (name, graph), run in runs.items():
        if graph in wanted:
            by_name.setdefault(name, []).append(run)
    return by_name


def solved(runs):
    return sorted(run["seconds"] for run in runs if run["status"] != "unknown")


def print_table(by_name):
    limits = {name: min(run["limit"] for run in runs) for name, runs in by_name.items()}
    marks = sorted({*limits.values(), *(mark for mark in WITHIN if mark < max(limits.values()))})
    print_head("Solver", "Graphs", *(f"Solved in {mark:g} s" for mark in marks))
    for name, runs in by_name.items():
        counts = (
            sum(seconds <= mark for seconds in solved(runs)) if mark <= limits[name] else "not run"
            for mark in marks
        )
        print_row(name, len(runs), *counts)


def draw(by_name, path):
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for (name, runs), marker in zip(by_name.items(), cycle("os^Dv*Px")):
        seconds = solved(runs)
        label = f"{name} ({len(seconds)} in {min(run['limit'] for run in runs):g} s)"
        axes.plot(range(1, len(seconds) + 1), seconds, marker=marker, markersize=4, label=label)
    axes.set(xlabel="graphs solved", ylabel="seconds for a graph, whole command", ylim=0)
    axes.locator_params(axis="x", integer=True)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    figure.savefig(path)


def main():
    given = arguments()
    contestants = commands(given.models.split(","), given.peer)
    with tempfile.TemporaryDirectory() as folder:
        graphs = given.graphs
        if given.relabel is not None:
            graphs = [relabelled(path, given.relabel, folder) for path in graphs]
        by_name = measured(graphs, contestants, given.limit, given.runs)
    print_table(by_name)
    for name, runs in by_name.items():
        slowest = sorted(runs, key=lambda run: -run["seconds"])[:SLOWEST]
        times = (f"{run['graph']} {run['seconds']:.1f} s ({run['status']})" for run in slowest)
        print(f"\nSlowest for {name}: {', '.join(times)}")
    if given.picture:
        draw(by_name, given.picture)


if __name__ == "__main__":
    main()
