"""From an expression to a term: run its loops, and work out all that is known before solving."""

import ast
from collections.abc import Callable, Iterator
from typing import Any

from tourwright.models.problem import limits
from tourwright.models.problem.expression import LISTS, Expression
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.constraints.algebra import Algebra
from tourwright.models.tours.constraints.arithmetic import as_sum
from tourwright.models.tours.constraints.budget import Budget, PastLimit, within_limits
from tourwright.models.tours.constraints.loops import Loops, Variables
from tourwright.models.tours.constraints.operations import (
    Meaningless,
    Operations,
    Place,
    Test,
    all_of,
    any_of,
    as_truth,
    folded,
    is_decided,
    kind_of,
    negation,
)
from tourwright.models.tours.constraints.squares import Squares
from tourwright.models.tours.constraints.terms import Sum, Truth
from tourwright.models.tours.constraints.vocabulary import Vocabulary


class Unroller:
    """For the expressions of one tour problem, which share one limit."""

    def __init__(self, tour: Tour) -> None:
        self.algebra, self._tour = Algebra(tour), tour
        self._squares = Squares(tour.board, self.algebra.graph)
        self._budget = Budget()
        self._ops = ops = Operations(self.algebra, self._squares, self._budget)
        self._words = Vocabulary(tour, self.algebra, self._squares, ops, self._budget)
        self._binary: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
            ast.Add: ops.add,
            ast.Sub: ops.subtract,
            ast.Mult: ops.multiply,
            ast.FloorDiv: ops.divide,
            ast.Mod: ops.remainder,
            ast.Pow: ops.power,
            ast.Eq: ops.equal,
            ast.NotEq: lambda a, b: negation(ops.equal(a, b)),
            ast.Lt: ops.less,
            ast.Gt: lambda a, b: ops.less(b, a),
            ast.LtE: lambda a, b: negation(ops.less(b, a)),
            ast.GtE: lambda a, b: negation(ops.less(a, b)),
            ast.In: ops.is_in,
            ast.NotIn: lambda a, b: negation(ops.is_in(a, b)),
        }

    def truth(self, expression: Expression) -> Truth:
        advice = "; did you mean all(...)?"
        return as_truth(self._ops.test(self._whole(expression, "true or false", advice)))

    def number(self, expression: Expression) -> Sum:
        return as_sum(self._whole(expression, "a number", "; did you mean sum(...)?"))

    def _whole(self, expression: Expression, wanted: str, advice: str) -> Any:
        self._expression, tree = expression, expression.tree
        self._named = expression.squares_named(self._tour.board)
        self._loops = Loops(expression, self._value, self._ops, self._budget)
        value = self._value(tree, {})
        if isinstance(value, Place) and all(isinstance(s, int) for s in self._squares.all):
            return self._ops.opened(value)
        if isinstance(value, tuple | list | range | str | Place):
            advice = advice if isinstance(value, list) else ""
            if isinstance(value, tuple) and any(isinstance(part, Truth) for part in value):
                advice = "; write 'and' in place of a comma"
            raise expression.error(tree, f"this is {kind_of(value)}, and not {wanted}{advice}")
        return value

    def _value(self, node: ast.expr, variables: Variables) -> Any:
        try:
            self._budget.spend(1)
            return within_limits(self._unchecked(node, variables))
        except Meaningless as error:
            raise self._expression.error(node, f"{self._expression.quoted(node)} {error}") from None
        except PastLimit as error:
            if variables and error.args[0] is limits.UNROLLING:
                raise  # the loop is at fault, and not the part at which the count ran out
            raise self._expression.past(error.args[0], node) from None

    def _unchecked(self, node: ast.expr, variables: Variables) -> Any:
        ops = self._ops
        match node:
            case ast.Name(name) if name in variables:
                return variables[name]
            case ast.Name(name) if name == "length" or name in LISTS:
                return self._words.named(name)
            case ast.Name(name):
                return self._named[name]
            case ast.Constant(value):
                return value
            case ast.Call(ast.Name(name), arguments):
                return self._call(name, arguments, variables)
            case ast.Subscript(ast.Name("step" | "at" as name), index) if name not in variables:
                return self._words.entry(name, self._value(index, variables))
            case ast.Subscript(items, index):
                return self._item(self._value(items, variables), self._value(index, variables))
            case ast.Slice(lower, upper, stride):
                ends = [end and self._value(end, variables) for end in (lower, upper, stride)]
                return slice(*(x if x is None else ops.known_number(x, "an end") for x in ends))
            case ast.Tuple(items):
                return tuple(self._value(item, variables) for item in items)
            case ast.List(items):
                return [self._value(item, variables) for item in items]
            case ast.BinOp(left, op, right):
                a, b = self._value(left, variables), self._value(right, variables)
                return self._binary[type(op)](a, b)
            case ast.UnaryOp(ast.Not(), operand):
                return negation(self._test(operand, variables))
            case ast.UnaryOp(op, operand):
                sign = -1 if isinstance(op, ast.USub) else 1
                return ops.total([(self._value(operand, variables), sign)])
            case ast.BoolOp(op, operands):
                return self._first_to_decide(isinstance(op, ast.Or), operands, variables)
            case ast.Compare():
                return all_of(self._comparisons(node, variables))
            case ast.IfExp(test, if_so, if_not):
                if isinstance(holds := self._test(test, variables), bool):
                    return self._value(if_so if holds else if_not, variables)
                return ops.choice(holds, *(self._value(x, variables) for x in (if_so, if_not)))
        assert isinstance(node, ast.ListComp | ast.GeneratorExp)
        return self._loops.listed(node, variables)

    def _test(self, node: ast.expr, variables: Variables) -> Test:
        return self._ops.test(self._value(node, variables))

    def _item(self, value: Any, index: Any) -> Any:
        items = self._ops.items(value)
        if isinstance(index, slice):
            if index.step == 0:
                raise Meaningless("has a step of 0")
            self._budget.spend(len(part := items[index]))
            return part
        if not -len(items) <= (at := self._ops.known_number(index, "an index")) < len(items):
            raise Meaningless(f"asks for item {at} of {len(items)}, which count from 0")
        return items[at]

    def _first_to_decide(
        self, verdict: bool, operands: list[ast.expr], variables: Variables
    ) -> Any:
        """`or` gives the first operand that is true, `and` the first that is false; or the last."""
        ops, values = self._ops, []
        for operand in operands:
            test = ops.test(value := self._value(operand, variables))
            if test is not (not verdict) or operand is operands[-1]:
                values.append(value)
            if is_decided(test, verdict):
                break
        if all(isinstance(value, bool | Truth) for value in values):
            return (any_of if verdict else all_of)(values)
        if any(isinstance(value, tuple | list | range | str) for value in values[1:]):
            advice = "test a list by len(...) > 0, and a square by visited(...)"
            raise Meaningless(f"lets the tour choose between a number and something else; {advice}")
        return folded(ops.either if verdict else ops.both, values)

    def _comparisons(self, node: ast.Compare, variables: Variables) -> Iterator[Test]:
        left = self._value(node.left, variables)
        for op, operand in zip(node.ops, node.comparators, strict=True):
            right = self._value(operand, variables)
            yield self._binary[type(op)](left, right)
            left = right

    def _call(self, name: str, arguments: list[ast.expr], variables: Variables) -> Any:
        ops = self._ops
        if name == "any":
            rounds = self._loops.conditional(name, arguments[0], variables)
            return any_of(all_of([holds, ops.test(item)]) for holds, item in rounds)
        if name == "all":
            rounds = self._loops.conditional(name, arguments[0], variables)
            failures = (all_of([holds, negation(ops.test(item))]) for holds, item in rounds)
            return negation(any_of(failures))
        if name == "sum":
            counted = [
                item if holds is True else ops.multiply(holds, ops.number(item))
                for holds, item in self._loops.conditional(name, arguments[0], variables)
            ]
            start = self._value(arguments[1], variables) if arguments[1:] else 0
            if isinstance(start := ops.opened(start), tuple | list):
                return folded(ops.add, [start, *counted])
            return ops.total((item, 1) for item in [start, *counted])
        return self._words.call(name, [self._value(each, variables) for each in arguments])
