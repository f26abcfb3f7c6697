"""From the names, edges and positions that any format gives, to a board."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from tourwright.models.problem import limits
from tourwright.models.problem.board import Board, Label
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.graph_board import DirectedBoard, GraphBoard, Position
from tourwright.solver.formats.files.text import quoted

Key = TypeVar("Key", bound=Hashable)

_NUMBER = re.compile(r"[+-]?[0-9]{1,15}")


@dataclass(frozen=True)
class GraphFile:
    board: GraphBoard
    # TSPLIB's, which a tour must use; as places on the board.
    fixed_edges: list[list[int]] = field(default_factory=list)
    line: str | None = None  # of graph6, sparse6 or digraph6


def label_from(word: str) -> Label:
    """
    >>> label_from("7"), label_from("007"), label_from("v7")
    (7, '007', 'v7')
    """
    if _NUMBER.fullmatch(word) and str(int(word)) == word:
        return int(word)
    limits.LABEL.enforce(len(word))
    if not word.isprintable():
        raise InputError(f"the vertex {quoted(word)} holds a character that is not printed")
    return unicodedata.normalize("NFC", word)  # so that names which look the same are the same


def number_or_label(word: str) -> Label:
    """A file may pad its numbers with zeros."""
    return int(word) if _NUMBER.fullmatch(word) else label_from(word)


def place_of(word: str, board: Board) -> int | None:
    return board.places.get(label_from(word), board.places.get(number_or_label(word)))


def sorted_labels(labels: Iterable[Label]) -> list[Label]:
    return sorted(labels, key=lambda label: (isinstance(label, str), label))


def position_from(coordinates: Sequence[Any]) -> Position | None:
    """The first two, unless they are not both numbers within the limit.

    >>> position_from(["1.5", 2, 9]), position_from(["nan", 0])
    ((1.5, 2.0), None)
    """
    try:
        x, y = map(float, coordinates[:2])
    except (TypeError, ValueError, OverflowError):
        return None
    return (x, y) if abs(x) <= limits.NUMBER.most and abs(y) <= limits.NUMBER.most else None


def board_of(
    labels: Sequence[Label],
    edges: ArrayLike,
    positions: Mapping[int, Position],
    arcs: ArrayLike | None = None,
) -> GraphBoard:
    """Every reader ends here, with pairs of places. Among arcs, an edge is one each way."""
    if not labels:
        raise InputError("the graph has no vertex")
    if arcs is None:
        return GraphBoard(labels, edges, positions)
    one_way, both_ways = (np.asarray(pairs, np.int64).reshape(-1, 2) for pairs in (arcs, edges))
    return DirectedBoard(labels, np.vstack([one_way, both_ways, both_ways[:, ::-1]]), positions)


def named_board(
    names: Mapping[Key, str],
    edges: Iterable[tuple[Key, Key]],
    positions: Mapping[Key, Position],
    arcs: Iterable[tuple[Key, Key]] | None = None,
) -> GraphBoard:
    """A key is whatever the reader knows a vertex by."""
    limits.VERTICES.enforce(len(names))
    key_of: dict[Label, Key] = {}
    for key, name in names.items():
        if not name.strip():
            raise InputError("a vertex has an empty name")
        if (label := label_from(name.strip())) in key_of:
            raise InputError(f"two vertices are both written {quoted(str(label))}; rename one")
        key_of[label] = key
    labels = sorted_labels(key_of)
    places = {key_of[label]: place for place, label in enumerate(labels)}
    of_edges, of_arcs = (
        [places[end] for pair in pairs for end in pair] for pairs in (edges, arcs or ())
    )
    limits.EDGE_LINES.enforce((len(of_edges) + len(of_arcs)) // 2)
    placed = {places[key]: at for key, at in positions.items()}
    return board_of(labels, of_edges, placed, None if arcs is None else of_arcs)
