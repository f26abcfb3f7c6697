"""Anyone's route: a JSON result, a numbered grid or a list of squares."""

import contextlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, takewhile
from typing import Any

import numpy as np

from tourwright.models.problem import limits
from tourwright.models.problem.board import Board
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.hex_board import HexBoard
from tourwright.models.problem.problems import Problem
from tourwright.solver.formats import yaml_tree
from tourwright.solver.formats.answers.brackets import (
    bits_in_brackets,
    bracketed_rows,
    from_brackets,
    is_bracketed,
    with_moves,
    without_numpy,
)
from tourwright.solver.formats.answers.directions import DIRECTIONS, is_mostly_directions
from tourwright.solver.formats.answers.grid_labels import from_labelled
from tourwright.solver.formats.answers.headers import from_table, implied_header
from tourwright.solver.formats.answers.hex_grids import without_row_ends
from tourwright.solver.formats.answers.move_lists import (
    SQUARE_NAME,
    from_moves,
    from_names,
    with_steps_first,
)
from tourwright.solver.formats.answers.number_tables import (
    cells_of,
    from_coordinates,
    from_rows,
    grid_shape,
    is_whole,
    with_blanks_marked,
)
from tourwright.solver.formats.answers.pgn import from_pgn
from tourwright.solver.formats.answers.printed import printed_route
from tourwright.solver.formats.answers.submission import FORMS, Submission
from tourwright.solver.formats.answers.vertex_lists import from_vertex_text, from_vertices
from tourwright.solver.formats.bad_lines import BadLine, located
from tourwright.solver.formats.files.text import FilePath, label_of, quoted, read_text
from tourwright.solver.formats.results.record import FORMAT
from tourwright.solver.formats.ruled import BAR, BARS, Lines, Rows, is_rule, is_ruled, ruled_cells
from tourwright.solver.formats.yaml_tree import Node

_REMARK = re.compile(r"\s*((# |//).*[A-WYZa-wyz].*|sep=.)\s*")
_HASH_BEFORE_HEADER = re.compile(r"(?i)\A# *(?=(?:col\w*\W+row\w*|[xy]\W+[xy])\n)")  # NumPy's
_LEADING_COMMENTS = re.compile(r"\A(?://.*\n)+")
_WORD = re.compile(r"(?<!\w)(?!(?:[xX]+|null|None|nan|NaN)\b)[^\W\d_]+(?!\w)")
_ROUTE = re.compile(  # a number in front, a square's name, or coordinates
    rf"^\W*[0-9]+\b|{SQUARE_NAME.pattern}|(?<![\w:/.-])[0-9]+[\s,;]+[0-9]+(?![\w:/-])"
)
_LABEL = re.compile(r"\s*[^\W\d_](?:[^\W\d]|[ '\u2019])*[:=]\s*(?=\S)")
_DASHES = re.compile(r"(?=.*(?:--|==|\|-))[-=|: ]+")
_NO_ROUTE = Submission(
    None, "the answer has no route, and only a proof can confirm that none exists"
)


def read_answer(path: FilePath, problem: Problem) -> list[Submission]:
    """Every way of reading the file, the likeliest first."""
    text = read_text(path, limits.ANSWER_BYTES).strip("\n")
    try:
        return from_answer_text(text, problem)
    except InputError as error:
        raise located(error, label_of(path)) from None


def from_answer_text(text: str, problem: Problem) -> list[Submission]:
    text = _LEADING_COMMENTS.sub(lambda comments: "\n" * comments[0].count("\n"), text)
    is_graph = not problem.board.has_coordinates
    if (printed := printed_route(text)) is not None:
        return _from_plain_text(printed, problem) if printed else [_NO_ROUTE]
    if not is_graph:
        if readings := from_pgn(text, problem):
            return readings
        text = with_steps_first(without_numpy(text))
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
                raise BadLine(0, f"not valid JSON: {error}") from None
        else:
            return from_data(data, problem)
    is_yaml = re.search(r"(?im)^\W*squares\W*:|\A\s*(#.*\n\s*)*- \[|\A\s*\[[^\[\]]*[a-z]", text)
    if is_yaml or (is_graph and text.lstrip().startswith(("[", "- "))):
        return from_data(_plain(yaml_tree.parse(yaml_tree.yaml_lines(text))), problem)
    return _from_plain_text(text, problem)


def _from_plain_text(text: str, problem: Problem) -> list[Submission]:
    if not problem.board.has_coordinates:
        return [from_vertex_text(text, problem.board)]
    if isinstance(problem.board, HexBoard):
        text = without_row_ends(text, problem.board)
    text = with_blanks_marked(text, problem.board)
    return _from_lines(bits_in_brackets(_HASH_BEFORE_HEADER.sub("", text), problem.board), problem)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if [key for key, _ in pairs].count("squares") > 1:
        raise BadLine(0, "the key 'squares' is repeated; keep one")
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
        raise BadLine(0, f"format {quoted(str(data['format']))} is not known; upgrade Tourwright")
    if "squares" not in data:
        raise BadLine(0, f"there is no key 'squares'; {FORMS}")
    if data["squares"] is None:
        return [_NO_ROUTE]
    status = str(data.get("status", "")) or None
    readings = _from_list(data["squares"], problem, may_be_grid=False)
    facts = data["facts"] if isinstance(data.get("facts"), Mapping) else {}
    return [replace(reading, status=status, facts=facts) for reading in readings]


def _from_list(data: Any, problem: Problem, may_be_grid: bool) -> list[Submission]:
    data, board = data.tolist() if isinstance(data, np.ndarray) else data, problem.board
    if not board.has_coordinates:
        return [from_vertices(data, board)]
    if not isinstance(data, Sequence) or isinstance(data, str):
        raise BadLine(0, f"expected a list; {FORMS}")
    if all(isinstance(item, str) for item in data):
        if is_bracketed(text := bits_in_brackets(" ".join(data), board)):
            return from_rows(bracketed_rows(text)[0], board, may_be_grid=False)
        return from_names(list(data), problem)
    while may_be_grid and board.dimension > 2 and _are_rows(data) and all(map(_are_rows, data)):
        data = list(chain.from_iterable(data))  # a grid's layers, one below another
    if not _are_rows(data):
        raise BadLine(0, "each square is a list of coordinates, or each a chess name")
    is_plain = set(map(type, chain.from_iterable(data))) == {int}
    could_be_grid = may_be_grid and (len(data), len(data[0])) == grid_shape(board)
    if is_plain and set(map(len, data)) == {board.dimension} and not could_be_grid:
        limits.NUMBER.enforce(max(map(abs, chain.from_iterable(data))))
        return from_coordinates(np.array(data, dtype=np.int64))
    return from_rows([(0, [str(cell) for cell in row]) for row in data], board, may_be_grid)


def _are_rows(items: Any) -> bool:
    return len(items) > 0 and all(isinstance(item, list | tuple | np.ndarray) for item in items)


def _from_lines(text: str, problem: Problem) -> list[Submission]:
    lines = [
        (number, line)
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip(" \t,;") and not _REMARK.fullmatch(line)
    ]
    if not lines:
        raise BadLine(0, f"the file is empty; {FORMS}")
    above = list(takewhile(lambda line: _is_words(line[1]) or _is_line(line[1]), lines))
    titles = [at for at, (_, line) in enumerate(above) if _is_words(line)]
    first = titles[-1] + 1 if titles and len(above) < len(lines) else 0
    heading, lines = lines[:first][-1:], lines[first:]
    number, line = lines[0]
    if not (label := _LABEL.match(line)):
        return _from_body(heading, lines, problem)
    readings = _from_body(heading, [(number, line[label.end() :]), *lines[1:]], problem)
    # "Start: g1" may begin the route, or only announce it.
    reading, advice = f"a route that begins after line {number}", "remove that line"
    with contextlib.suppress(BadLine):
        rest = _from_body(heading, lines[1:], problem)[:1] if lines[1:] else []
        readings += [replace(one, reading=reading, advice=advice, is_guess=True) for one in rest]
    return readings


def _is_words(line: str) -> bool:
    """A title or a header. A line that holds any part of a route is neither."""
    if _ROUTE.search(line) or not _WORD.search(line.replace("_", " ")):
        return False
    cells = [cell for cell in cells_of(BAR.sub(" ", line)) if cell]
    return 2 * sum(map(is_whole, cells)) < len(cells) and not is_mostly_directions(line)


def _is_line(line: str) -> bool:
    return is_rule(line) or bool(_DASHES.fullmatch(line))


def _from_body(heading: Lines, lines: Lines, problem: Problem) -> list[Submission]:
    filled = _without_rules(lines, problem.board)
    body = BAR.sub(" ", "\n".join(line for _, line in filled)).replace('"', "").strip()
    header = _columns(heading[0][1]) if heading else []
    if header and (is_ruled(filled) or not is_bracketed(body)):
        rows = [(number, _columns(line)) for number, line in filled]
        if readings := from_table(header, rows, problem):
            return readings
    if readings := from_moves(re.sub(r"(?im)^moves:", "", body), problem):
        return readings
    if is_bracketed(body):
        rows, separators = bracketed_rows(body)
        readings = from_table(header, rows, problem) or from_brackets(body, rows, problem.board)
        return with_moves(readings, separators, problem.board)
    if is_mostly_directions(body):
        raise BadLine(filled[0][0], DIRECTIONS)
    return _from_cells(header, lines, problem)


def _from_cells(header: list[str], lines: Lines, problem: Problem) -> list[Submission]:
    board = problem.board
    filled = _without_rules(lines, board)
    bare = [(number, cells_of(BAR.sub(" ", line))) for number, line in filled]
    if implied := implied_header(bare):
        return from_table(implied, bare, problem) or from_rows(bare, board, may_be_grid=True)
    is_bare = not is_ruled(filled) or _has_no_blank(bare, board)
    # Labels may stand outside the frame.
    rows = bare if is_bare else ruled_cells([(n, f"|{_unframed(line)}|") for n, line in filled])
    for table in ([(0, header), *rows], rows) if header else (rows,):
        if readings := from_labelled(table, board):
            return readings
    if not is_bare:
        rows = ruled_cells(sorted({*filled, *(line for line in lines if is_rule(line[1]))}))
    return from_rows(rows, board, may_be_grid=True)


def _without_rules(lines: Lines, board: Board) -> Lines:
    """Dashes with spaces between them are a rule too, unless a grid needs them for a row."""
    filled = [(number, line) for number, line in lines if not is_rule(line)] or lines
    if (shape := grid_shape(board)) and len(filled) == shape[0]:
        dashes = [line for _, line in filled if _DASHES.fullmatch(line)]
        if all(len(BAR.sub(" ", line).split()) == shape[1] != board.dimension for line in dashes):
            return filled
    return [(number, line) for number, line in filled if not _DASHES.fullmatch(line)] or filled


def _columns(line: str) -> list[str]:
    """The cells of a table's row, which may hold spaces if bars part them."""
    if not BAR.search(line):
        return cells_of(line)
    parts = BAR.split(_unframed(line))
    return [part.strip() for part in parts] if parts[1:] else cells_of(parts[0])


def _unframed(line: str) -> str:
    return line.strip().strip(BARS)


def _has_no_blank(rows: Rows, board: Board) -> bool:
    """Then the bars say nothing, however they are drawn."""
    shape = grid_shape(board)
    is_grid = {(len(rows), len(cells)) for _, cells in rows} == {shape}
    is_list = all(len(row) == board.dimension and all(map(is_whole, row)) for _, row in rows)
    may_have_blanks = shape is not None and len(rows) == shape[0] and shape[1] > board.dimension
    return is_grid or (is_list and not may_have_blanks)
