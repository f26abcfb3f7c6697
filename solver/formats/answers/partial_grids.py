"""A puzzle that is partly filled in: a grid with gaps, numbered squares, an opening, or lines."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from tourwright.models.problem import limits
from tourwright.models.problem.board import Board
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Problem, Tour
from tourwright.models.problem.rule import Pin
from tourwright.models.problem.rules.clues import Clues
from tourwright.models.problem.rules.moves import Move, RequiredMoves
from tourwright.solver.formats import values, yaml_tree
from tourwright.solver.formats.answers.move_lists import with_steps_first
from tourwright.solver.formats.answers.number_tables import Gap
from tourwright.solver.formats.answers.readings import from_answer_text, from_data
from tourwright.solver.formats.answers.submission import AS_LIST, Submission
from tourwright.solver.formats.bad_lines import BadLine, located
from tourwright.solver.formats.files.text import label_of, read_text
from tourwright.solver.formats.instances.instance import folder_of, from_text, load

_INSTANCE = re.compile(r"""(?im)(?:^|[{,])[ \t]*+["']?board["']?\s*:\s*\S""")
_SQUARE = r"""[(\[][^()\[\]]*[)\]]|"[^"]*"|[^\s,;{}]+"""
_ENTRY = rf"""["']?([0-9]{{1,9}})["']?(?:\s*[:=]\s*|[,;\t ]+(?="?[A-Za-z]+[0-9]))({_SQUARE})"""
_ENTRIES = re.compile(rf"\s*+\{{?\s*+(?:{_ENTRY}[\s,;]*)*+\}}?\s*")
_VERTEX_THEN_STEP = re.compile(r"(?<![^\s,;])([^\s,;:=]++) *[:=] *([0-9]{1,9})(?![^\s,;])")
_REMARK = re.compile(r"(?m)^[ \t]*(?:(?:#|//) .*[A-WYZa-wyz].*|\W?[Ss]tep\W+[Ss]quare\W*$)")
_SHOWN_ROW = re.compile(r"(?m)^ *\w+ \| ")
_SHOWN_MARK = re.compile(r"(?<!\S)(?:S|E|\([0-9]+\))(?!\S)")
_JOINED = re.compile(r"[A-Za-z]{1,3}[0-9]++(?: *[-–] *[A-Za-z]{1,3}[0-9]++)++")
_ALL_JOINED = re.compile(rf"\s*+(?:{_JOINED.pattern}[\s,;]*+)++")
_LINES_KEY = re.compile(r"""\s*+\{?\s*+["']?lines["']?\s*:""")


class Partial(NamedTuple):
    numbers: tuple[Pin, ...] = ()  # each with its square, which may be a hole
    lines: tuple[Move, ...] = ()


def read_partial(partial: Any, tour: Tour, is_drawn: bool = False) -> Partial:
    """In a puzzle that `is_drawn`, moves such as a1-a2 are lines, and need not be its opening."""
    if not isinstance(partial, str | os.PathLike):
        try:
            lines = _lines_from_python(partial, tour.board) if is_drawn else None
        except InputError as error:
            raise located(error, "the partial grid") from None
        return Partial(_from_python(partial, tour)) if lines is None else Partial(lines=lines)
    text, label = read_text(partial, limits.INSTANCE_BYTES), label_of(partial)
    if _INSTANCE.search(text):
        return Partial(_clues_of(from_text(text, label, folder_of(partial)), tour))
    try:
        if is_drawn and (lines := _lines_from_text(text, tour.board)) is not None:
            return Partial(lines=lines)
        return Partial(_from_text(text.strip("\n"), tour))
    except InputError as error:
        raise located(error, label) from None


def _lines_from_python(partial: Any, board: Board) -> tuple[Move, ...] | None:
    if isinstance(partial, Mapping) and "lines" in partial:
        return _listed_lines(yaml_tree.from_python(partial), board)
    if isinstance(partial, list | tuple) and all(isinstance(item, str) for item in partial):
        return _lines_from_text(" ".join(partial), board)
    return None


def _lines_from_text(text: str, board: Board) -> tuple[Move, ...] | None:
    bare = _REMARK.sub("", text)
    if _LINES_KEY.match(bare) and (node := yaml_tree.parse(yaml_tree.yaml_lines(text))):
        return _listed_lines(node, board)
    if not (board.has_coordinates and _ALL_JOINED.fullmatch(bare)):
        return None
    runs = (re.split(" *[-–] *", run) for run in _JOINED.findall(bare))
    pairs = [list(pair) for run in runs for pair in pairwise(run)]
    return _listed_lines(yaml_tree.from_python({"lines": pairs}), board)


def _listed_lines(mapping: yaml_tree.Node, board: Board) -> tuple[Move, ...]:
    (_, listed), *others = values.NodeEntry(mapping, board).pairs("lines: [[a1, a2], [c3, c4]]")
    lines = () if others else RequiredMoves.read(listed)
    if others or any(line.is_directed for line in lines):
        listed.refuse("write 'lines' alone, with a pair of squares for each")
    return lines


def _from_python(partial: Any, tour: Tour) -> tuple[Pin, ...]:
    is_mapping = isinstance(partial, Mapping)
    if isinstance(partial, Problem) or (is_mapping and "board" in partial):
        return _clues_of(load(partial), tour)
    try:
        if is_mapping and "squares" not in partial:
            entries = [_step_first(key, value) for key, value in partial.items()]
            return _as_clues(entries, tour.board)
        return _written(from_data(partial, tour))
    except InputError as error:
        raise located(error, "the partial grid") from None


def _step_first(key: object, value: object) -> dict[object, object]:
    """Of two numbers, the first is the step."""
    is_reversed = str(value).isdecimal() and not str(key).lstrip("-").isdecimal()
    return {value: key} if is_reversed else {key: value}


def _from_text(text: str, tour: Tour) -> tuple[Pin, ...]:
    bare = _REMARK.sub("", text)
    if tour.board.has_coordinates:
        bare = with_steps_first(bare)
    elif not _ENTRIES.fullmatch(bare):  # of two numbers, the first is the step
        places = tour.board.places
        bare = _VERTEX_THEN_STEP.sub(lambda m: f"{m[2]}: {m[1]}" if m[1] in places else m[0], bare)
    if _ENTRIES.fullmatch(bare) and bare.strip():
        entries = [{step: _square(at)} for step, at in re.findall(_ENTRY, bare)]
        return _as_clues(entries, tour.board)
    shown = [part for part in text.split("\n\n") if _SHOWN_ROW.match(part)]
    if len(shown) == 1:  # as `show` prints it, with its waypoints and ends
        text = _SHOWN_MARK.sub(".", shown[0])
    try:
        return _written(from_answer_text(text, tour))
    except Gap as gap:
        rows = _written(gap.readings) if gap.readings else ()
        if not rows or len(rows) != len(gap.steps):
            cause = "the steps do not run from 1 without a gap"
            raise BadLine(gap.line, f"{cause}; write them as in '12: c3, 13: d4'") from None
        offset = int(min(gap.steps) == 0)
        return tuple((step + offset, at) for step, (_, at) in zip(gap.steps, rows, strict=True))


def _square(text: str) -> object:
    if text[0] in "([":
        return re.split(r"[\s,;]+", text[1:-1].strip())
    try:
        return json.loads(text) if text[0] == '"' else text.strip("'")
    except ValueError:
        return text


def _as_clues(entries: object, board: Board) -> tuple[Pin, ...]:
    return Clues.read(values.NodeEntry(yaml_tree.from_python(entries), board)) if entries else ()


def _clues_of(copy: Problem, tour: Tour) -> tuple[Pin, ...]:
    """A person may write in a copy of the puzzle's own file."""
    if not isinstance(copy, Tour) or copy.board != tour.board:
        raise InputError("the partial grid is an instance, but not a tour of the puzzle's board")
    for rule in copy.stated:
        if type(rule) is not Clues and rule not in tour.stated:
            advice = "only numbers may be added, so give a grid of steps or the squares so far"
            raise InputError(f"the partial grid's '{rule.key}' is not the puzzle's; {advice}")
    return copy.clues


def _written(readings: Sequence[Submission]) -> tuple[Pin, ...]:
    """A grid's numbers count from 1, and 0 is an empty square. A list is a tour's opening."""
    first = readings[0]
    grid = first.written
    is_also_a_list = grid and first.squares is not None and first.squares is not grid[1]
    if is_also_a_list or (grid and any(one.reading == AS_LIST for one in readings)):
        advice = 'write a list as {"squares": [...]}, or a grid with . for an empty square'
        raise BadLine(0, f"these numbers could be a grid or {AS_LIST}; {advice}")
    if grid:
        return tuple(zip(grid[0].tolist(), map(tuple, grid[1].tolist()), strict=True))
    if first.squares is None:
        raise BadLine(0, str(first.flaw))
    for other in readings[1:]:  # only a whole route would show which is meant
        differs = other.squares is not None and other.squares.tolist() != first.squares.tolist()
        if differs and other.gives_way and not other.is_guess:
            cause = f"this can be read with {first.reading}, or with {other.reading}"
            raise BadLine(0, f"{cause}; name the squares, as in '1: a1, 2: b3'")
    return tuple(enumerate(map(tuple, first.squares.tolist()), 1))
