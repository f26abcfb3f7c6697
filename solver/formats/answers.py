"""Anyone's route: a JSON result, a numbered grid or a list of squares."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Problem
from tourwright.solver.formats import tree
from tourwright.solver.formats.headers import from_table, without_labels
from tourwright.solver.formats.move_lists import from_names, from_notation, joined
from tourwright.solver.formats.number_tables import Rows, counted_from_one, from_rows, is_whole
from tourwright.solver.formats.record import FORMAT
from tourwright.solver.formats.ruled import is_ruled, ruled_cells
from tourwright.solver.formats.submission import FORMS, Submission
from tourwright.solver.formats.text import FilePath, label_of, quoted, read_text
from tourwright.solver.formats.tree import Mistake, Node

_REMARK = re.compile(r"\s*((# |//).*[A-WYZa-wyz].*|sep=.)\s*")
_LEADING_COMMENTS = re.compile(r"\A(?://.*\n)+")
_WORD = re.compile(r"(?<!\w)(?!(?:[xX]+|null|None)\b)[^\W\d_]+(?!\w)")
_ROUTE_BEGINS = re.compile(r"\W*(?:[0-9]+\b|[A-Za-z]{1,2}[0-9]+\W+\w+[0-9]\b)")
_STEP_NUMBER = re.compile(r"(?m)(?:^[0-9]++\)|\b[0-9]++[.:]) *+(?=[(\[])")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


def read_answer(path: FilePath, problem: Problem) -> list[Submission]:
    """Every way of reading the file, the likeliest first."""
    text = read_text(path, limits.ANSWER_BYTES).strip("\n")
    try:
        return _from_text(text, problem)
    except InputError as error:
        raise tree.located(error, label_of(path), 0) from None


def _from_text(text: str, problem: Problem) -> list[Submission]:
    text = _LEADING_COMMENTS.sub(lambda comments: "\n" * comments[0].count("\n"), text)
    if text.lstrip().startswith(("{", "[")):
        try:
            data = json.loads(text, object_pairs_hook=_without_repeats, strict=False)
        except RecursionError:
            raise limits.NESTING.error() from None
        except InputError:
            raise
        except ValueError as error:  # perhaps YAML, or one bracketed square a line
            if re.match(r'\s*\{\s*"', text):
                raise Mistake(0, f"not valid JSON: {error}") from None
        else:
            return from_data(data, problem)
    if printed := re.search(r"^Moves: ((?:.+\n?)+)", text, re.MULTILINE):
        text = printed[1]  # the output of `solve`
    elif re.search(r"(?im)^\W*squares\W*:|\A\s*(#.*\n\s*)*- \[|\A\s*\[[^\[\]]*[a-z]", text):
        return from_data(_plain(tree.parse(tree.yaml_lines(text))), problem)
    readings = _from_lines(text, problem)
    return readings + counted_from_one(readings, problem.board)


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


def from_data(data: Any, problem: Problem) -> list[Submission]:
    if not isinstance(data, Mapping):
        return _from_list(data, problem, may_be_grid=True)
    if str(data.get("format", FORMAT)) not in (str(FORMAT), f"{FORMAT}.0"):
        raise Mistake(0, f"format {quoted(str(data['format']))} is not known; upgrade Tourwright")
    if "squares" not in data:
        raise Mistake(0, f"there is no key 'squares'; {FORMS}")
    if data["squares"] is None:
        flaw = "the answer has no route, and only a proof can confirm that none exists"
        return [Submission(None, flaw)]
    status = str(data.get("status", "")) or None
    readings = _from_list(data["squares"], problem, may_be_grid=False)
    return [replace(reading, status=status) for reading in readings]


def _from_list(data: Any, problem: Problem, may_be_grid: bool) -> list[Submission]:
    data, board = data.tolist() if isinstance(data, np.ndarray) else data, problem.board
    if not isinstance(data, Sequence) or isinstance(data, str):
        raise Mistake(0, f"expected a list; {FORMS}")
    if all(isinstance(item, str) for item in data):
        return from_names(list(data), problem)
    if not all(isinstance(item, list | tuple | np.ndarray) for item in data):
        raise Mistake(0, "each square is a list of coordinates, or each a chess name")
    is_plain = set(map(type, chain.from_iterable(data))) == {int}
    could_be_grid = may_be_grid and (len(data), len(data[0])) == board.sides
    if is_plain and set(map(len, data)) == {board.dimension} and not could_be_grid:
        limits.NUMBER.enforce(max(map(abs, chain.from_iterable(data))))
        return [Submission(np.array(data, dtype=np.int64))]
    return from_rows([(0, [str(cell) for cell in row]) for row in data], board, may_be_grid)


def _from_lines(text: str, problem: Problem) -> list[Submission]:
    lines = [
        (number, line)
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip(" \t,;") and not _REMARK.fullmatch(line)
    ]
    if not lines:
        raise Mistake(0, f"the file is empty; {FORMS}")
    first = next((index for index, (_, line) in enumerate(lines) if not _is_words(line)), 0)
    heading, lines = lines[:first], lines[first:]
    body = "\n".join(line for _, line in lines).replace('"', "").strip()
    if body.startswith(("(", "[")) or _STEP_NUMBER.match(body):
        return _from_brackets(_STEP_NUMBER.sub("", body), problem)
    header = _cells(heading[-1][1]) if heading else []
    if len(header) < 2 and (readings := from_notation(body, problem)):
        return readings
    rows = without_labels(_table(heading[-1:] + lines), problem.board)
    if rows and _is_words(",".join(rows[0][1])) and len(rows) > 1:
        (_, header), *rows = rows
        if len(_filled(header)) == len(_filled(rows[0][1])):  # or else it is a title
            return from_table(header, rows, problem)
    return from_notation(body, problem) or from_rows(rows, problem.board, may_be_grid=True)


def _is_words(line: str) -> bool:
    """A title or a header. A row of a route that has a stray word in it is neither."""
    if _ROUTE_BEGINS.match(line) or not _WORD.search(line):
        return False
    cells = _filled(_cells(line.replace("|", " ")))
    return 2 * sum(map(is_whole, cells)) < len(cells)


def _filled(cells: list[str]) -> list[str]:
    """Up to the last cell that holds something."""
    return cells[: max((at + 1 for at, cell in enumerate(cells) if cell.strip()), default=0)]


def _from_brackets(body: str, problem: Problem) -> list[Submission]:
    if re.sub(r"[\s,;>→()\[\]-]", "", _BRACKETED.sub("", body)):
        raise Mistake(0, f"there is text between the bracketed squares; {FORMS}")
    rows = [(0, _cells(group)) for group in _BRACKETED.findall(body)]
    readings = from_rows(rows, problem.board, may_be_grid=True)
    if len(rows) != 2 * len(body.split("\n")):
        return readings
    return [  # a move on each line
        one if one.squares is None else replace(one, squares=joined(one.squares))
        for one in readings
    ]


def _table(lines: list[tuple[int, str]]) -> Rows:
    if is_ruled(lines):
        return ruled_cells(lines)
    return [(n, _cells(line)) for n, line in lines if not re.fullmatch(r"\s*\+[-+]+\s*", line)]


def _cells(line: str) -> list[str]:
    for separator in ",;\t":  # a spreadsheet leaves a square that is missed blank
        if separator in line.strip():
            return [cell.strip(' \t"') for cell in line.split(separator)]
    return line.replace('"', " ").split()
