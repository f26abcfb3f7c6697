"""A user's program, written for 1.0.0: models of their own. It must keep running unchanged.

It writes two formulas into the current folder, and prints what it found as JSON.
"""

import json

import numpy as np
from ortools.sat.python import cp_model

import tourwright


def plain_only(problem):
    plain = isinstance(problem, tourwright.Tour) and problem.is_complete and not problem.rules
    return None if plain else "it is for complete tours with no further rule"


def rule_by_rule(tour):
    if not isinstance(tour, tourwright.Tour):
        return "it is for tours"
    if tour.parity is not None or tour.rapidly_filling is not None:
        return "it knows no parity"
    if tour.clues or tour.symmetry or tour.uncrossed:
        return "it knows no clues or shapes"
    return None


def textbook(tour, options):
    graph, formula = tourwright.MoveGraph(tour.board, tour.piece), tourwright.Formula()
    at = formula.variables("at", (graph.size, graph.size))  # [step, square]
    formula.exactly_one(at)
    formula.exactly_one(at.T)
    for square, neighbours in enumerate(graph.adjacency):
        formula.add_rows(np.column_stack([-at[:-1, square], at[1:, neighbours]]))
    return tourwright.SatEncoding(
        formula, lambda true: graph.squares[true[at].argmax(axis=1)], solver=options["sat"]
    )


def lazy(tour, options):
    """Any order of the squares; cuts bar the steps that are no moves."""
    graph, formula = tourwright.MoveGraph(tour.board, tour.piece), tourwright.Formula()
    at = formula.variables("at", (graph.size, graph.size))
    formula.exactly_one(at)
    formula.exactly_one(at.T)

    def cuts(true):
        order = true[at].argmax(axis=1)
        return [
            [-int(at[step, square]), *at[step + 1, graph.adjacency[square]].tolist()]
            for step, square in enumerate(order[:-1])
            if order[step + 1] not in graph.adjacency[square]
        ]

    return tourwright.SatEncoding(
        formula, lambda true: graph.squares[true[at].argmax(axis=1)], cuts=cuts
    )


def ring(tour, options):
    """A circuit through the visited squares and one node more, which joins the two ends."""
    graph, model = tourwright.MoveGraph(tour.board, tour.piece), cp_model.CpModel()
    outside, squares = graph.size, range(graph.size)
    moves = list(zip(*(side.tolist() for side in graph.arcs), strict=True))
    firsts = squares if tour.start is None else [graph.number(tour.start)]
    lasts = squares if tour.end is None else [graph.number(tour.end)]
    arcs = [*moves, *((outside, a) for a in firsts), *((a, outside) for a in lasts)]
    used = {arc: model.new_bool_var("") for arc in [*arcs, *((a, a) for a in squares)]}
    model.add_circuit([(*arc, literal) for arc, literal in used.items()])
    left_out = sum(used[a, a] for a in squares)
    model.add_linear_constraint(left_out, tour.missing.start, tour.missing.stop - 1)
    if tour.closed:
        model.add(left_out <= graph.size - 3)
        for a in firsts:
            ends = [used[b, outside] for b in graph.adjacency[a] if b in lasts]
            model.add_bool_or([~used[outside, a], *ends])

    def decode(values):
        after = dict(arc for arc, literal in used.items() if values[literal.index])
        route = [after[outside]]
        while after[route[-1]] != outside:
            route.append(after[route[-1]])
        return graph.squares[route].tolist()

    return tourwright.CpSatEncoding(model, decode)


def paths_only(problem):
    free = isinstance(problem, tourwright.Path) and problem.lengths is None
    return None if free else "it is for paths with any lengths"


def walk(path, options):
    graph, formula = tourwright.MoveGraph(path.board, path.piece), tourwright.Formula()
    at = formula.variables("at", (path.moves + 1, graph.size))
    formula.exactly_one(at)
    formula.add(at[0, graph.number(path.start)])
    formula.add(at[-1, graph.number(path.end)])
    for square, neighbours in enumerate(graph.adjacency):
        formula.add_rows(np.column_stack([-at[:-1, square], at[1:, neighbours]]))
    return tourwright.SatEncoding(formula, lambda true: graph.squares[true[at].argmax(axis=1)])


def methods(tour, options):
    """No model of tours: its clauses leave one assignment, if each method keeps its meaning."""
    formula = tourwright.Formula()
    x = formula.variables("x", 8)
    with formula.family("all"):
        formula.add(x[0])
        formula.equal(x[:1], x[1:2])
        formula.equal(x[:1], x[2:3], unless=[x[1]])
        formula.at_most_one(x[1:3])
        formula.parity(x[:4], True)
        formula.parity(x[:4], odd=False, unless=[x[0]])
        formula.count_within(x[:5], range(4, 5))
        formula.exactly_one(x[4:6])
        formula.add_rows([[-x[0], x[6]], [-x[0], -x[7]]])
        some = formula.any_of("some", [[x[2], x[5]], [x[2], x[6]]])

    def decode(true):
        assert true[x].tolist() == [True, True, False, True, True, False, True, False]
        assert true[-some].tolist() == [True, False]
        return [[0, 0], [0, 1], [0, 2]]

    return tourwright.SatEncoding(formula, decode)


def tour(board, **rules):
    return {"problem": "tour", "board": board, "piece": "knight", **rules}


def path(**rules):
    return tour("4x4", problem="path", start=[0, 0], end=[0, 3], **rules)


def solved(instance, model):
    try:
        result = tourwright.solve(instance, model=model)
    except tourwright.InputError as error:
        return str(error)
    return f"{result.model} {result.backend} {result.status} {len(result.squares or ())}"


def main():
    for own in (
        tourwright.Model("own-methods", "every method of a formula", plain_only, methods),
        tourwright.Model(
            "own-sat", "steps", plain_only, textbook, options={"sat": ["glucose", "cadical"]}
        ),
        tourwright.Model("own-cuts", "steps, lazily", plain_only, lazy),
        tourwright.Model("own-cp", "a circuit", rule_by_rule, ring, backend="cp-sat"),
        tourwright.Model(name="own-path", summary="a walk", objection=paths_only, encode=walk),
    ):
        tourwright.register(own)
    found = {
        "sat": solved(tour("3x4"), "own-sat"),
        "option": solved(tour("3x4"), "own-sat:cadical"),
        "cuts": solved(tour("3x4"), "own-cuts"),
        "ends": solved(tour("3x4", start=[0, 0], end=[1, 2], missing=10), "own-cp"),
        "fewest": solved(tour("3x3", missing="fewest"), "own-cp"),
        "fewest closed": solved(tour("3x4", missing="fewest", closed=True), "own-cp"),
        "fewest moves": solved(path(), "own-path"),
        "exact moves": solved(path(moves=7), "own-path"),
        "too few moves": solved(path(max_moves=4), "own-path"),
        "every method": solved(tour("1x3", piece="king"), "own-methods"),
    }
    odd_king = {"piece": "king", "parity": "odd"}
    refusals = [
        solved(tour("4x4", closed=True), "own-sat"),
        solved(tour("4x4", missing=1), "own-cuts"),
        solved(tour("4x4", **odd_king), "own-cp"),
        solved(tour("4x4", **odd_king, rapidly_filling=False), "own-cp"),
        solved(tour("4x4", clues={1: [0, 0]}), "own-cp"),
        solved(tour("4x4", symmetry="half-turn"), "own-cp"),
        solved(tour("4x4", uncrossed=True), "own-cp"),
        solved(path(), "own-cp"),
        solved(path(lengths=[[2, 2]]), "own-path"),
    ]
    boards = [tour("3x4", name="some"), tour("3x3", name="none")]
    comparison = tourwright.compare(boards, ["own-sat", "own-cuts", "own-cp", "cycles"])
    tourwright.export(tour("3x4"), "own.cnf", model="own-sat")
    tourwright.export(tour("3x4"), "own.txt", model="own-cp")
    report = {
        "found": found,
        "refusals": refusals,
        "runs": [[run.instance, run.result.model, run.result.status] for run in comparison.runs],
        "disagreements": comparison.disagreements,
        "applying": [model.name for model in tourwright.list_models(path()) if model.applies],
    }
    print(json.dumps(report))


if __name__ == "__main__":  # pytest imports this file too, in search of doctests
    main()
