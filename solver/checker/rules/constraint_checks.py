"""Each of the user's constraints is true. For one that is not: where in its loops it fails."""

import ast
from collections.abc import Iterator
from typing import Any

from tourwright.models.problem.board import Board
from tourwright.models.problem.expression import Expression
from tourwright.models.problem.notation import abridged
from tourwright.models.problem.rules.constraints import Constraints
from tourwright.solver.checker.evaluation import Evaluation, Variables, Words
from tourwright.solver.checker.faults import Fault
from tourwright.solver.checker.walk import Walk, check_of

_ITEMS_SHOWN = 10


@check_of(Constraints)
def each_is_true(rule: Constraints, walk: Walk) -> Iterator[Fault]:
    if not walk.is_a_tour:  # another check says why; the words would have no meaning
        return
    words = Words(walk)
    for expression in rule.value:
        evaluation = Evaluation(expression, walk, words)
        if not evaluation.value(expression.tree, {}):
            where = _where(expression, evaluation, walk.board)
            yield Fault(None, rule.key, f"the constraint {expression} is false{where}")
            return


def _where(expression: Expression, evaluation: Evaluation, board: Board) -> str:
    node, variables = _innermost(evaluation, expression.tree, {}, is_true=False)
    loops = ", ".join(f"{name} = {_shown(value, board)}" for name, value in variables.items())
    where = f" at {loops}" if loops else ""
    if isinstance(node, ast.Compare) and not isinstance(node.left, ast.Constant):
        left = _shown(evaluation.value(node.left, variables), board)
        where += f", where {expression.quoted(node.left)} is {left}"
    return where


def _innermost(
    evaluation: Evaluation, node: ast.expr, variables: Variables, is_true: bool
) -> tuple[ast.expr, Variables]:
    """The part that makes the node true or false, as it is, with the variables there."""
    parts: Iterator[tuple[ast.expr, Variables]]
    decided_by_one = "any" if is_true else "all"
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return _innermost(evaluation, operand, variables, not is_true)
        case ast.IfExp(test, if_so, if_not):
            taken = if_so if evaluation.value(test, variables) else if_not
            return _innermost(evaluation, taken, variables, is_true)
        case ast.BoolOp(op, operands):
            is_by_one = isinstance(op, ast.Or) == is_true
            parts = ((part, variables) for part in (operands if is_by_one else operands[-1:]))
        case ast.Call(ast.Name(name), [ast.GeneratorExp() | ast.ListComp() as loops]) if (
            name == decided_by_one
        ):
            parts = ((loops.elt, own) for own in evaluation.rounds(loops, variables))
        case _:
            return node, variables
    deciding = next(part for part in parts if bool(evaluation.value(*part)) == is_true)
    return _innermost(evaluation, *deciding, is_true)


def _shown(value: Any, board: Board, depth: int = 2) -> str:
    if not isinstance(value, tuple | list):
        return str(value)
    if square := board.read(value):
        return board.name_of(square)
    most = _ITEMS_SHOWN if depth > 0 else 0
    items = abridged((_shown(item, board, depth - 1) for item in value), most)
    return f"[{items}]" if isinstance(value, list) else f"({items})"
