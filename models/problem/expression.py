"""A user's expression: parsed by Python, held to an allow-list, and never run."""

import ast
import difflib
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, TypeGuard

from tourwright.models.problem import limits
from tourwright.models.problem.board import Board, Label, Square
from tourwright.models.problem.errors import ExpressionError, ExpressionLimit
from tourwright.models.problem.notation import abridged

Comprehension: TypeAlias = ast.ListComp | ast.GeneratorExp

LISTS = ("squares", "rows", "columns", "diagonals")
TABLES = ("step", "at")
DECIDED = (*TABLES, "visited", "before", "move", "joined", "length")  # by the tour
FUNCTIONS = {  # with the numbers of arguments that each takes
    **dict.fromkeys(("neighbours", "neighbors", "visited"), range(1, 2)),
    **dict.fromkeys(("before", "move", "joined"), range(2, 3)),
    **dict.fromkeys(("all", "any", "abs", "len"), range(1, 2)),
    **dict.fromkeys(("sum", "enumerate"), range(1, 3)),
    **dict.fromkeys(("min", "max", "zip"), range(1, limits.EXPRESSION_LENGTH.most)),
    "range": range(1, 4),
}
WORDS = (*LISTS, *TABLES, *FUNCTIONS, "length", "True", "False")

_ALLOWED = (
    *(ast.Constant, ast.Name, ast.Tuple, ast.List, ast.Subscript, ast.Slice, ast.Call),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.ListComp, ast.GeneratorExp),
)
_OPERATORS = (
    *(ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.Pow, ast.UAdd, ast.USub, ast.Not),
    *(ast.And, ast.Or, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
)
_INSTEAD = {
    ast.Attribute: "there are no attributes; a square's row is s[0], and its column s[1]",
    ast.Set: "write a list, in square brackets",
    ast.SetComp: "write a list, in square brackets",
    ast.Div: "write // to divide",
    ast.BitAnd: "write 'and'",
    ast.BitOr: "write 'or'",
    ast.BitXor: "write ** for a power, or != for 'one but not both'",
    ast.Invert: "write 'not'",
    ast.Is: "write ==",
    ast.IsNot: "write !=",
}
_MEANT = {  # by what Python cannot parse
    "=>": ">=",
    "=<": "<=",
    "<>": "!=",
    "=/=": "!=",
    "=": "==",
    "≥": ">=",
    "≤": "<=",
    "≠": "!=",
    "&&": "and",
    "||": "or",
    "!": "not",
    ";": "and",
    "and": "and",
    "or": "or",
    "xor": "!=",
    "mod": "%",
    "div": "//",
    "\N{MINUS SIGN}": "-",
    "\N{MULTIPLICATION SIGN}": "*",
    "²": "**2",
    "implies": "not A or B",
    "for": "all(... for ...)",
}
_WORD_OR_SIGN = re.compile(r"[A-Za-z]+|[=<>!&|/]+|.")


@dataclass(frozen=True)
class Expression:
    """
    >>> sorted(Expression("all(step[s] > 1 for s in rows[0] + [a1])").names)
    ['a1', 'all', 'rows', 'step']
    """

    text: str
    tree: ast.expr = field(init=False, compare=False, repr=False)
    # The first use of each name that is not a loop's variable.
    names: dict[str, ast.expr] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        vars(self).update(text=self.text.strip(), names={})
        vars(self).update(tree=self._parsed())
        self._allow(self.tree, frozenset(), depth=1)

    def __str__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[type["Expression"], tuple[str]]:
        return Expression, (self.text,)

    @property
    def depends_on_the_start(self) -> bool:
        return any(word in self.names for word in ("step", "before", "at"))

    def quoted(self, node: ast.expr) -> str:
        source = " ".join((ast.get_source_segment(self.text, node) or "").split())
        return repr(source if len(source) <= 40 else f"{source[:37]}...")

    def error(self, node: ast.expr, cause: str) -> ExpressionError:
        return ExpressionError(self.text, self._offset(node), cause)

    def past(self, limit: limits.Limit, node: ast.expr) -> ExpressionLimit:
        cause = f"{self.quoted(node)} goes {limit.error()}"
        return ExpressionLimit(self.text, self._offset(node), cause)

    def _offset(self, node: ast.expr) -> int:
        """Python counts lines, and bytes within a line."""
        lines = self.text.encode().splitlines(keepends=True)
        before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
        return len(before.decode())

    def _parsed(self) -> ast.expr:
        if len(self.text) > limits.EXPRESSION_LENGTH.most:
            raise ExpressionLimit(self.text, 0, str(limits.EXPRESSION_LENGTH.error()))
        too_deep = ExpressionLimit(self.text, 0, str(limits.EXPRESSION_DEPTH.error()))
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.text, mode="eval").body
        except (RecursionError, MemoryError):
            raise too_deep from None
        except ValueError:
            raise ExpressionError(self.text, 0, "it holds a control character") from None
        except SyntaxError as error:
            if "too many nested" in error.msg:
                raise too_deep from None
            lines = self.text.splitlines(keepends=True)[: (error.lineno or 1) - 1]
            offset = sum(map(len, lines)) + error.offset - 1 if error.offset else len(self.text)
            raise ExpressionError(self.text, offset, self._why_not(error, offset)) from None

    def _why_not(self, error: SyntaxError, offset: int) -> str:
        if not self.text:
            return "the expression is empty"
        found = (m[0] for m in _WORD_OR_SIGN.finditer(self.text) if m.start() <= offset < m.end())
        typed = next(found, "")
        if (meant := _MEANT.get(typed.lower(), typed)) != typed:
            return f"this is not an expression; did you mean {meant!r}?"
        advice = "; give each constraint its own '-' in a list" if "\n" in self.text else ""
        return f"this is not an expression ({error.msg.partition(';')[0]}){advice}"

    def _allow(
        self, node: ast.expr, bound: frozenset[str], depth: int, is_run_over: bool = False
    ) -> None:
        if depth > limits.EXPRESSION_DEPTH.most:
            raise self.past(limits.EXPRESSION_DEPTH, self.tree)
        if cause := _objection(node, bound, is_run_over):
            raise self.error(node, f"{self.quoted(node)} {cause}")
        match node:
            case ast.Name(id=name) if name not in bound:
                self.names.setdefault(name, node)
            case ast.Constant(value=str(vertex)):
                self.names.setdefault(repr(vertex), node)
            case ast.Call(func=ast.Name(id=name)):
                self.names.setdefault(name, node)
                for argument in node.args:
                    runs_over = name in ("all", "any", "sum", "zip", "enumerate")
                    runs_over |= name in ("min", "max") and len(node.args) == 1
                    self._allow(argument, bound, depth + 1, runs_over)
            case ast.Subscript(value=ast.Name(id=name)) if name in TABLES and name not in bound:
                self.names.setdefault(name, node)
                self._allow(node.slice, bound, depth + 1)
            case ast.ListComp() | ast.GeneratorExp():
                self._allow_loops(node, bound, depth)
            case ast.Compare(ops=[*_, ast.In() | ast.NotIn()], comparators=[*others, last]):
                for operand in (node.left, *others, last):
                    self._allow(operand, bound, depth + 1, is_run_over=operand is last)
            case _:
                for child in ast.iter_child_nodes(node):
                    if isinstance(child, ast.expr):
                        self._allow(child, bound, depth + 1)

    def _allow_loops(self, node: Comprehension, bound: frozenset[str], depth: int) -> None:
        """As in Python, a loop's variable hides an outer name in all but the first list."""
        own = [name for loop in node.generators for name in self._variables(loop.target, depth)]
        unset = set(own)
        for index, loop in enumerate(node.generators):
            if loop.is_async:
                raise self.error(node, "'async' is not in the language")
            self._allow(loop.iter, bound, depth := depth + 1, is_run_over=True)
            self._require_set([loop.iter] if index else [], unset)
            bound = bound.union(self._variables(loop.target, depth))
            unset -= set(self._variables(loop.target, depth))
            for test in loop.ifs:
                self._allow(test, bound, depth + 1)
            self._require_set(loop.ifs, unset)
        self._allow(node.elt, bound, depth + 1)

    def _require_set(self, parts: Iterable[ast.expr], unset: set[str]) -> None:
        for part in parts:
            nodes = [node for node in ast.walk(part) if isinstance(node, ast.Name)]
            inner = {node.id for node in nodes if isinstance(node.ctx, ast.Store)}
            for node in nodes:
                if node.id in unset and node.id not in inner:
                    raise self.error(node, f"{node.id!r} is used before its 'for'")

    def _variables(self, target: ast.expr, depth: int) -> Iterator[str]:
        if isinstance(target, ast.Name):
            yield target.id
        elif isinstance(target, ast.Tuple | ast.List) and depth <= limits.EXPRESSION_DEPTH.most:
            for part in target.elts:
                yield from self._variables(part, depth + 1)
        else:
            raise self.error(target, f"{self.quoted(target)} cannot be a loop's variable")

    def squares_named(self, board: Board, also: Sequence[str] = ()) -> dict[str, Square | Label]:
        """Every name that is not a word of the language. `also` may be the whole text instead."""
        words: Sequence[str] = WORDS
        otherwise = "no 'for' gives it"
        if also and isinstance(self.tree, ast.Name):
            words, otherwise = also, f"write {', '.join(also)} or an expression"
        named = {}
        for name, node in self.names.items():
            if name in LISTS and (cause := _why_no_list(board, name)):
                raise self.error(node, cause)
            if name not in WORDS:
                named[name] = self._square(board, node, words, otherwise)
        return named

    def _square(
        self, board: Board, node: ast.expr, words: Sequence[str], otherwise: str
    ) -> Square | Label:
        name = node.id if isinstance(node, ast.Name) else str(ast.literal_eval(node))
        if not board.has_coordinates:
            if name in board.places:
                return name
            labels = [label for label in list(board.places)[:1_000] if isinstance(label, str)]
            known = f"the graph has {abridged(map(repr, board.places), 6)}"
            raise self.error(node, _unknown(name, [*words, *labels], known))
        if not isinstance(node, ast.Name):
            raise self.error(node, "only a graph's vertices may be in quotes; a square is a1")
        if (square := board.named(name)) is None:
            variables = [n.id for n in ast.walk(self.tree) if _is_a_variable(n) and n.id != name]
            raise self.error(node, _unknown(name, [*words, *variables], otherwise))
        if board.dimension != 2:
            raise self.error(node, "chess names need two dimensions; write a tuple of coordinates")
        if square not in board:
            where = "a hole" if square in board.inner_holes else f"off {board.in_words}"
            raise self.error(node, f"{name!r} is {where}")
        return square


def _is_a_variable(node: ast.AST) -> TypeGuard[ast.Name]:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def _unknown(name: str, words: Iterable[str], otherwise: str) -> str:
    by_lower_case = {word.lower(): word for word in words}
    close = difflib.get_close_matches(name.lower()[:100], by_lower_case, n=1, cutoff=0.65)
    advice = f"did you mean {by_lower_case[close[0]]!r}?" if close else otherwise
    return f"{name[:40]!r} is not known; {advice}"


def _why_no_list(board: Board, name: str) -> str | None:
    if name == "squares":
        return None
    if board.dimension != 2:
        return f"'{name}' needs a two-dimensional board; use 'squares'"
    is_square = board.has_diagonals and board.sides[0] == board.sides[1]
    return "'diagonals' needs a square board" if name == "diagonals" and not is_square else None


def _objection(node: ast.expr, bound: frozenset[str], is_run_over: bool) -> str | None:
    """Of the node itself, whatever its parts are."""
    for part in (node, *ast.iter_child_nodes(node)):
        is_an_operator = isinstance(part, ast.operator | ast.unaryop | ast.cmpop)
        if (part is node or is_an_operator) and not isinstance(part, _ALLOWED + _OPERATORS):
            instead = _INSTEAD.get(type(part))
            return "is not in the language" + (f"; {instead}" if instead else "")
    # What can be run over only once is never kept, so nothing depends on when it is run.
    only_run_over = "can only be run over; make a list of it, as [x for x in ...]"
    match node:
        case ast.Constant(value=value) if not isinstance(value, int | str):
            why = ", whose numbers are whole" if isinstance(value, float | complex) else ""
            return f"is not in the language{why}"
        case ast.Name(id=name) if name in FUNCTIONS and name not in bound:
            return f"is a function; write {name}(...)"
        case ast.Name(id=name) if name in TABLES and name not in bound:
            return f"needs an index; write {name}[...]"
        case ast.Subscript(value=ast.Name(id=name)) if name in FUNCTIONS and name not in bound:
            return f"has square brackets; write {name}(...)"
        case ast.GeneratorExp() if not is_run_over:
            return only_run_over
        case ast.Call(func=ast.Name(id=name)) if name in FUNCTIONS and name not in bound:
            if node.keywords:
                return "names an argument, which is not in the language"
            if len(node.args) not in FUNCTIONS[name]:
                is_short = len(node.args) < FUNCTIONS[name].start
                return f"has too {'few' if is_short else 'many'} arguments"
            return only_run_over if name in ("zip", "enumerate") and not is_run_over else None
        case ast.Call(func=ast.Name(id=name)) if name in (*TABLES, *LISTS):
            return f"has round brackets; write {name}[...]"
        case ast.Call(func=ast.Name(id="length")):
            return "calls a number; write length, or len(...) for that of a list"
        case ast.Call(func=ast.Name(id=name)) if name not in bound and name not in WORDS:
            known = f"the functions are {', '.join(FUNCTIONS)}"
            return f"calls no function: {_unknown(name, [*FUNCTIONS, *TABLES], known)}"
        case ast.Call():
            is_a_method = isinstance(node.func, ast.Attribute)
            return "calls no function" + (": there are no attributes" if is_a_method else "")
    return None
