"""Answers on a graph: its vertices in turn, as a list, as text or as a TSPLIB tour."""

import json
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from tourwright.models.problem.board import Board
from tourwright.solver.formats.answers.submission import Submission
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.files.text import quoted
from tourwright.solver.formats.graphs.vertices import place_of

_FORMS = "give a JSON result, a TSPLIB tour or a list of vertices, such as 1 3 2"
_TOUR_SECTION = re.compile(r"(?im)^\s*TOUR_SECTION\b[ \t:]*")
_REMARK = re.compile(r"(?m)^[ \t]*(?:#|//) .*")
_WORD = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[^\s,;]+')
_NUMBER = re.compile(r"-?[0-9]+")
_LINK = re.compile(r"-*>|[-→–—]")


def one_word(label: str) -> str:
    """In quotes if it could be taken for more, so that a list of them is read back."""
    is_plain = re.fullmatch(r"\w+(?:[-.]\w+)*|-[0-9]+", label)
    return label if is_plain else json.dumps(label, ensure_ascii=False)


def from_vertices(data: Any, board: Board) -> Submission:
    if not isinstance(data, Sequence) or isinstance(data, str):
        raise BadLine(0, f"expected a list; {_FORMS}")
    data = [int(x) if isinstance(x, float) and x.is_integer() else x for x in data]
    if not all(isinstance(item, int | np.integer | str) for item in data):
        raise BadLine(0, f"each vertex is a number or a word; {_FORMS}")
    words = [str(item).strip() for item in data]
    places = [place_of(word, board) for word in words]
    if None in places:
        step = places.index(None)
        return Submission(None, f"step {step + 1:,}, {quoted(words[step])}, is not a vertex")
    return Submission(np.array(places, dtype=np.int64).reshape(-1, 1))


def from_vertex_text(text: str, board: Board) -> Submission:
    *heading, body = _TOUR_SECTION.split(_REMARK.sub("", text), maxsplit=1)
    words = [vertex for word in _WORD.findall(body) for vertex in _vertices_in(word, board)]
    if heading:
        words = _one_tour(words)
    if words and words[0].endswith(":") and words[0] not in board.places:  # as in "Tour: 1 3 2"
        del words[0]
    if not words:
        raise BadLine(0, f"it lists no vertex; {_FORMS}")
    is_numbered = all(isinstance(label, int) for label in board.places)
    if is_numbered and (others := [word for word in words if not _NUMBER.fullmatch(word)]):
        raise BadLine(0, f"{quoted(others[0])} is not a number, as the vertices are; {_FORMS}")
    return from_vertices(_without_moves(words), board)


def _without_moves(words: list[str]) -> list[str]:
    """No move stays in place, so a list in which each vertex comes twice is one of moves.

    >>> _without_moves(["1", "3", "3", "2"]), _without_moves(["1", "3", "2"])
    (['1', '3', '2'], ['1', '3', '2'])
    """
    are_moves = len(words) % 2 == 0 and words[1:-1:2] == words[2::2]
    return [words[0], *words[1::2]] if are_moves else words


def _vertices_in(word: str, board: Board) -> list[str]:
    """An arrow or a dash joins two vertices, unless it is part of one's label."""
    if len(word) > 1 and word[0] == word[-1] == '"':
        try:
            return [json.loads(word)]
        except ValueError:
            raise BadLine(0, f"{quoted(word)} is not quoted as JSON quotes text") from None
    if word in board.places or _NUMBER.fullmatch(word):
        return [word]
    return list(filter(None, _LINK.split(word)))


def _one_tour(words: list[str]) -> list[str]:
    end = next((i for i, word in enumerate(words) if word.upper() in ("-1", "EOF")), len(words))
    if any(word.upper() not in ("-1", "EOF") for word in words[end:]):
        raise BadLine(0, "a second tour follows the first; keep one")
    return words[:end]
