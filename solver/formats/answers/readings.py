"""Anyone's route: a JSON result, a numbered grid or a list of squares."""

import contextlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from tourwright.models.problem import limits
from tourwright.models.problem.board import Board
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.graph_board import GraphBoard
from tourwright.models.problem.problems import Problem
from tourwright.solver.formats import yaml_tree
from tourwright.solver.formats.answers.headers import from_table, without_labels
from tourwright.solver.formats.answers.move_lists import (
    SQUARE_NAME,
    as_moves,
    by_step,
    from_names,
    from_notation,
)
from tourwright.solver.formats.answers.number_tables import from_coordinates, from_rows, is_whole
from tourwright.solver.formats.answers.submission import AS_LIST, FORMS, Submission
from tourwright.solver.formats.answers.vertex_lists import from_vertex_text, from_vertices
from tourwright.solver.formats.files.text import FilePath, label_of, quoted, read_text
from tourwright.solver.formats.results.record import FORMAT
from tourwright.solver.formats.ruled import BAR, BARS, Lines, Rows, is_ruled, ruled_cells
from tourwright.solver.formats.yaml_tree import Mistake, Node

_REMARK = re.compile(r"\s*((# |//).*[A-WYZa-wyz].*|sep=.)\s*")
_HASH_BEFORE_HEADER = re.compile(r"(?i)\A# *(?=(?:col\w*\W+row\w*|[xy]\W+[xy])\n)")  # NumPy's
_LEADING_COMMENTS = re.compile(r"\A(?://.*\n)+")
_WORD = re.compile(r"(?<!\w)(?!(?:[xX]+|null|None)\b)[^\W\d_]+(?!\w)")
_ROUTE = re.compile(  # a number in front, a square's name, or coordinates
    rf"^\W*[0-9]+\b|{SQUARE_NAME.pattern}|(?<![\w:/.-])[0-9]+[\s,;]+[0-9]+(?![\w:/-])"
)
_LABEL = re.compile(r"\s*[^\W\d_](?:[^\W\d_]|[ '\u2019])*:\s*(?=\S)")
_STEP_NUMBER = re.compile(r"(?m)(?<![0-9])(^[0-9]++(?=\))|[0-9]++(?=[.:])). *+(?=[(\[])")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


def read_answer(path: FilePath, problem: Problem) -> list[Submission]:
    """Every way of reading the file, the likeliest first."""
    text = read_text(path, limits.ANSWER_BYTES).strip("\n")
    try:
        return _from_text(text, problem)
    except InputError as error:
        raise yaml_tree.located(error, label_of(path), 0) from None


def _from_text(text: str, problem: Problem) -> list[Submission]:
    text = _LEADING_COMMENTS.sub(lambda comments: "\n" * comments[0].count("\n"), text)
    if text.lstrip().startswith(("{", "[")):
        readable = re.sub(r'"count": *[0-9]{641,}', '"count": 0', text)  # too long for `json`
        try:
            data = json.loads(readable, object_pairs_hook=_without_repeats, strict=False)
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
        return from_data(_plain(yaml_tree.parse(yaml_tree.yaml_lines(text))), problem)
    if isinstance(problem.board, GraphBoard):
        if not printed and text.lstrip().startswith(("[", "- ")):
            return from_data(_plain(yaml_tree.parse(yaml_tree.yaml_lines(text))), problem)
        return [from_vertex_text(text, problem.board)]
    return _from_lines(_HASH_BEFORE_HEADER.sub("", text), problem)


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
    facts = data["facts"] if isinstance(data.get("facts"), Mapping) else {}
    return [replace(reading, status=status, facts=facts) for reading in readings]


def _from_list(data: Any, problem: Problem, may_be_grid: bool) -> list[Submission]:
    data, board = data.tolist() if isinstance(data, np.ndarray) else data, problem.board
    if isinstance(board, GraphBoard):
        return [from_vertices(data, board)]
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
        return from_coordinates(np.array(data, dtype=np.int64))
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
    heading, lines = lines[:first][-1:], lines[first:]
    number, line = lines[0]
    if not (label := _LABEL.match(line)):
        return _from_body(heading, lines, problem)
    readings = _from_body(heading, [(number, line[label.end() :]), *lines[1:]], problem)
    # "Start: g1" may begin the route, or only announce it.
    reading, advice = f"a route that begins after line {number}", "remove that line"
    with contextlib.suppress(Mistake):
        rest = _from_body(heading, lines[1:], problem)[:1] if lines[1:] else []
        readings += [replace(one, reading=reading, advice=advice, is_guess=True) for one in rest]
    return readings


def _is_words(line: str) -> bool:
    """A title or a header. A line that holds any part of a route is neither."""
    if _ROUTE.search(line) or not _WORD.search(line.replace("_", " ")):
        return False
    cells = [cell for cell in _cells(BAR.sub(" ", line)) if cell]
    return 2 * sum(map(is_whole, cells)) < len(cells)


def _from_body(heading: Lines, lines: Lines, problem: Problem) -> list[Submission]:
    header = _cells(heading[0][1]) if heading else []
    if is_ruled(heading):
        header = [cell.strip() for cell in BAR.split(heading[0][1].strip().strip(BARS))]
        if lines[1:] and re.fullmatch(r"[-|: ]+", lines[0][1]):  # Markdown's rule
            lines = lines[1:]
    body = "\n".join(line for _, line in _unruled(lines)).replace('"', "").strip()
    if body.startswith(("(", "[")) or _STEP_NUMBER.match(body):
        return _from_brackets(header, by_step(body, _STEP_NUMBER), problem)
    if not header and (readings := from_notation(body, problem)):
        return readings
    rows = _table(lines, problem.board)
    if header and (readings := from_table(header, rows, problem)):
        return readings
    labelled = [(0, header), *rows] if header else rows
    if (grid := without_labels(labelled, problem.board)) is labelled:
        grid = without_labels(rows, problem.board)
    return from_notation(body, problem) or from_rows(grid, problem.board, may_be_grid=True)


def _from_brackets(header: list[str], body: str, problem: Problem) -> list[Submission]:
    parts, board = _BRACKETED.split(body), problem.board
    if re.sub(r"[\s,;>→()\[\]-]", "", "".join(parts[::2])) or len(parts) == 1:
        raise Mistake(0, f"there is text between the bracketed squares; {FORMS}")
    rows = [(0, _cells(group)) for group in parts[1::2]]
    readings = from_table(header, rows, problem) or from_rows(rows, board, may_be_grid=True)
    if "(" in body and any(one.reading == AS_LIST for one in readings):
        # Round brackets hold squares. One pair to a line, they may still be meant as a grid.
        advice = "write a grid without round brackets"
        grids = [replace(readings[0], advice=advice, is_guess=True)]
        readings = from_rows(rows, board, may_be_grid=False)
        if body.count("\n") + 1 == len(rows):
            readings += grids
    found = []
    for one in readings:
        moves = []
        if one.squares is not None and len(one.squares) == len(rows):
            moves = as_moves(one.squares, parts[2:-1:2], board)
        if moves and not moves[0].is_guess:
            found.append(replace(one, squares=moves[0].squares, flaw=moves[0].flaw))
        else:
            found += [one, *moves]
    return found


def _unruled(lines: Lines) -> Lines:
    return [(n, line) for n, line in lines if not re.fullmatch(r"\s*\+[-+]+\s*", line)] or lines


def _table(lines: Lines, board: Board) -> Rows:
    if not is_ruled(lines):
        return [(n, _cells(line)) for n, line in _unruled(lines)]
    # Where no cell is blank the bars say nothing, however they are drawn.
    bare = [(n, BAR.sub(" ", line).split()) for n, line in _unruled(lines)]
    is_grid = {(len(bare), len(cells)) for _, cells in bare} == {board.sides}
    is_list = all(len(row) == board.dimension and all(map(is_whole, row)) for _, row in bare)
    may_have_blanks = len(bare) == board.sides[0] and board.sides[-1] > board.dimension
    return bare if is_grid or (is_list and not may_have_blanks) else ruled_cells(lines)


def _cells(line: str) -> list[str]:
    for separator in ",;\t":  # a spreadsheet leaves a square that is missed blank
        if separator in line.strip():
            return [cell.strip(' \t"') for cell in line.split(separator)]
    return line.replace('"', " ").split()
