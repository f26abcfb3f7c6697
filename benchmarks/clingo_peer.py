"""Odd king tours in answer-set programming: clingo_peer.py ROWS COLUMNS MISSING SEED

It has the order model's best idea, "nothing lies within a move", for squares up to three apart,
and leaves cycles to clingo's acyclicity propagator.
"""

import json
import sys
import time

import clingo

import tourwright

PROGRAM = """
cell((0..rows-1, 0..columns-1)).
within((R,C), (S,D), K) :- cell((R,C)), cell((S,D)),
    K = (1;3), |R-S| <= K, |C-D| <= K, (R,C) != (S,D).

{ visited(V) : cell(V) } = rows * columns - missing.
{ begins((R,C)) : visited((R,C)), 2*R < rows, 2*C < columns } = 1.
{ ends(V) : visited(V) } = 1.
{ goes(U,V) : within(U,V,1), visited(V) } = 1 :- visited(U), not ends(U).
:- visited(V), not begins(V), #count { U : goes(U,V) } != 1.

{ earlier(U,V); earlier(V,U) } = 1 :- within(U,V,3), U < V, visited(U), visited(V).
#edge (U,V) : earlier(U,V).
:- goes(U,V), earlier(V,U).
:- goes(U,V), earlier(U,W), earlier(W,V).
:- begins(V), earlier(_,V).
:- ends(V), earlier(V,_).

:- visited(V), not begins(V), N = 2 * (0..4), #count { U : earlier(U,V), within(U,V,1) } = N.
#show goes/2.
#show begins/1.
"""


def tour_in(symbols):
    atoms = [[tuple(x.number for x in cell.arguments) for cell in s.arguments] for s in symbols]
    tour, onward = next(a for a in atoms if len(a) == 1), dict(a for a in atoms if len(a) == 2)
    while tour[-1] in onward:
        tour.append(onward[tour[-1]])
    return tour


def main(rows, columns, missing, seed):
    began, tours = time.perf_counter(), []
    constants = [f"-crows={rows}", f"-ccolumns={columns}", f"-cmissing={missing}"]
    control = clingo.Control([*constants, f"--seed={seed}", "--rand-freq=0.001"])
    control.add("base", [], PROGRAM)
    control.ground([("base", [])])
    control.solve(on_model=lambda model: tours.append(tour_in(model.symbols(shown=True))))
    seconds = time.perf_counter() - began
    instance = {"problem": "tour", "board": [rows, columns], "piece": "king", "parity": "odd"}
    assert all(tourwright.check(instance | {"missing": missing}, {"squares": t}) for t in tours)
    print(json.dumps({"status": "feasible" if tours else "infeasible", "seconds": seconds}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
