"""Anyone's route: a JSON result, a numbered grid or a list of squares."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from tourwright.models.problem import limits
from tourwright.models.problem.board import Board, Ints
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.notation import counted, named_square
from tourwright.solver.formats import tree
from tourwright.solver.formats.record import FORMAT
from tourwright.solver.formats.text import FilePath, label_of, quoted, read_text
from tourwright.solver.formats.tree import Mistake, Node

_BLANK = re.compile(r"|\.+|_+|-+|#+|[xX]+|[·–—]|null|None")
_NUMBER = re.compile(r"[+-]?[0-9]{1,15}(\.0{1,2})?")
_NAMES = re.compile(r"(?:[a-z]{1,4}[0-9]+[\s,;>→–—-]*+)++", re.IGNORECASE)
_FORMS = "give a JSON result, a numbered grid or a list of squares"

Rows = list[tuple[int, list[str]]]  # each with its line


@dataclass(frozen=True)
class Submission:
    """A route as it was submitted. `flaw` says why there is none to check."""

    squares: Ints | None
    flaw: str | None = None
    status: str | None = None
    hint: str | None = None


def read_answer(path: FilePath, board: Board) -> Submission:
    text = read_text(path, limits.ANSWER_BYTES).strip("\n")
    try:
        return _from_text(text, board)
    except InputError as error:
        raise tree.located(error, label_of(path), 0) from None


def _from_text(text: str, board: Board) -> Submission:
    if text.lstrip().startswith(("{", "[")):
        try:
            data = json.loads(text, object_pairs_hook=_without_repeats)
        except RecursionError:
            raise limits.NESTING.error() from None
        except InputError:
            raise
        except ValueError as error:  # perhaps YAML, or one bracketed square a line
            if re.match(r'\s*\{\s*"', text):
                raise Mistake(0, f"not valid JSON: {error}") from None
        else:
            return from_data(data, board)
    if printed := re.search(r"^Moves: ((?:.+\n?)+)", text, re.MULTILINE):
        text = printed[1]  # the output of `solve`
    elif re.search(r"(?im)^\W*squares\W*:|\A\s*(#.*\n\s*)*- \[|\A\s*\[[^\[\]]*[a-z]", text):
        return from_data(_plain(tree.parse(tree.yaml_lines(text))), board)
    return _from_lines(text, board)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if [key for key, _ in pairs].count("squares") > 1:
        raise Mistake(0, "the key 'squares' is repeated; keep one")
    return dict(pairs)


def _plain(node: Node | None) -> Any:
    if node is None or node.kind == "text":
        return node.text if node and node.text not in ("null", "~") else None
    if node.kind == "list":
        return [_plain(item) for item in node.items]
    return _without_repeats([(key.text.lower(), _plain(value)) for key, value in node.pairs])


def from_data(data: Any, board: Board) -> Submission:
    if not isinstance(data, Mapping):
        return _from_list(data, board, may_be_grid=True)
    if str(data.get("format", FORMAT)) not in (str(FORMAT), f"{FORMAT}.0"):
        raise Mistake(0, f"format {quoted(str(data['format']))} is not known; upgrade Tourwright")
    if "squares" not in data:
        raise Mistake(0, f"there is no key 'squares'; {_FORMS}")
    status = str(data.get("status", "")) or None
    if data["squares"] is None:
        return Submission(
            None, "the answer has no route, and only a proof can confirm that none exists"
        )
    submission = _from_list(data["squares"], board, may_be_grid=False)
    return Submission(submission.squares, submission.flaw, status)


def _from_list(data: Any, board: Board, may_be_grid: bool) -> Submission:
    data = data.tolist() if isinstance(data, np.ndarray) else data
    if not isinstance(data, Sequence) or isinstance(data, str):
        raise Mistake(0, f"expected a list; {_FORMS}")
    if all(isinstance(item, str) for item in data):
        return _from_names(list(data), board)
    if not all(isinstance(item, list | tuple | np.ndarray) for item in data):
        raise Mistake(0, "each square is a list of coordinates, or each a chess name")
    is_plain = set(map(type, chain.from_iterable(data))) == {int}
    could_be_grid = may_be_grid and (len(data), len(data[0])) == board.sides
    if is_plain and set(map(len, data)) == {board.dimension} and not could_be_grid:
        limits.NUMBER.enforce(max(map(abs, chain.from_iterable(data))))
        return Submission(np.array(data, dtype=np.int64))
    return _from_rows([(0, [str(cell) for cell in row]) for row in data], board, may_be_grid)


def _from_lines(text: str, board: Board) -> Submission:
    lines = [
        (number, line)
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip(" \t,;")
        and not re.fullmatch(r"\s*((# |//).*[A-WYZa-wyz].*|sep=.|\+[-+]+)\s*", line)
    ]
    body = "\n".join(line for _, line in lines).replace('"', "").strip()
    if not body:
        raise Mistake(0, f"the file is empty; {_FORMS}")
    if _NAMES.fullmatch(body.removeprefix("- ")):
        return _from_names(re.findall(r"[A-Za-z]+[0-9]+", body), board)
    if re.match(r"[(\[]", body):
        groups = re.findall(r"[(\[]([^()\[\]]*)[)\]]", body)
        if re.sub(r"[(\[][^()\[\]]*[)\]]|[\s,;>→()\[\]-]", "", body):
            raise Mistake(0, f"there is text between the bracketed squares; {_FORMS}")
        return _from_rows([(0, _cells(group)) for group in groups], board, may_be_grid=True)
    return _from_rows([(number, _cells(line)) for number, line in lines], board, may_be_grid=True)


def _cells(line: str) -> list[str]:
    for separator in ",;\t":  # a spreadsheet leaves a square that is missed blank
        if separator in line.strip():
            return [cell.strip(' \t"') for cell in line.split(separator)]
    return line.replace("|", " ").replace('"', " ").split()


def _from_names(names: list[str], board: Board) -> Submission:
    if names and board.dimension != 2:
        raise Mistake(0, "chess names need two dimensions; write lists of coordinates")
    squares = [named_square(board, name.strip()) for name in names]
    if None in squares:
        raise Mistake(0, f"{quoted(names[squares.index(None)])} is not a square's name, such as c1")
    return Submission(np.array(squares, dtype=np.int64).reshape(-1, board.dimension))


def _from_rows(rows: Rows, board: Board, may_be_grid: bool) -> Submission:
    for line, cells in rows:
        for cell in cells:
            if not _NUMBER.fullmatch(cell) and not _BLANK.fullmatch(cell):
                raise Mistake(line, f"{quoted(cell)} is not a whole number; {_FORMS}")
    steps = [[int(float(c)) if _NUMBER.fullmatch(c) else None for c in cells] for _, cells in rows]
    grid = [_fitted(row, board.sides[-1]) for row in steps]
    is_grid = may_be_grid and {(len(grid), len(row)) for row in grid} == {board.sides}
    listed = [_fitted(row, board.dimension) for row in steps]
    is_list = all(len(row) == board.dimension and None not in row for row in listed)
    if is_grid and (not is_list or _from_grid(grid).flaw is None):
        return _from_grid(grid)
    if is_list:
        return Submission(np.array(listed, dtype=np.int64).reshape(-1, board.dimension))
    widths = Counter(map(len, steps))
    line = next((n for n, cells in rows if len(cells) != widths.most_common(1)[0][0]), 0)
    found = f"{counted(len(rows), 'row')} of {' or '.join(map(str, sorted(widths)[:3]))} cells"
    wanted = f"a grid of the {board} board nor squares of {counted(board.dimension, 'coordinate')}"
    raise Mistake(line, f"{found} are neither {wanted}")


def _fitted(row: list[int | None], width: int) -> list[int | None]:
    """Without the blank cells that trailing separators make."""
    return row[:width] if all(cell is None for cell in row[width:]) and row[-1:] == [None] else row


def _from_grid(grid: list[list[int | None]]) -> Submission:
    cells = sorted((step, r, c) for r, row in enumerate(grid) for c, step in enumerate(row) if step)
    for expected, (step, _, _) in enumerate(cells, 1):
        if step != expected:
            cause = f"{step} twice" if 0 < step < expected else f"no square numbered {expected}"
            return Submission(None, f"the grid has {cause}")
    one_zero = sum(row.count(0) for row in grid) == 1
    hint = "a grid counts from 1, and its 0 is a square left out" if one_zero else None
    return Submission(
        np.array([cell[1:] for cell in cells], dtype=np.int64).reshape(-1, 2), hint=hint
    )
