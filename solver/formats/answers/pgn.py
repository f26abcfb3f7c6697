"""Answers in Portable Game Notation, as chess programs export it."""

import re

from tourwright.models.problem.board import Square
from tourwright.models.problem.problems import Problem
from tourwright.solver.formats.answers.move_lists import from_notation, letters_of
from tourwright.solver.formats.answers.submission import Submission
from tourwright.solver.formats.bad_lines import BadLine

_TAG = re.compile(r'\[([A-Za-z]\w*)\s+"((?:[^"\\\n]|\\.)*)"\s*\]')
_TAGS = re.compile(rf"(?:\s*{_TAG.pattern})+")
_COMMENT = re.compile(r"\{[^}]*\}|;.*")
_VARIATION = re.compile(r"\([^()]*\)")
_PASS = re.compile(r"(?:(?<![0-9a-z])[0-9]+\.\.\.\s*)?(?:--|Z0)(?!\S)")
_GLYPH = re.compile(r"\$[0-9]+")
_RESULT = re.compile(r"\s(?:\*|1-0|0-1|1/2-1/2)\s*\Z")


def from_pgn(text: str, problem: Problem) -> list[Submission] | None:
    """None if the text has neither tags nor a result."""
    first = _TAG.search(text)
    tags = _TAGS.match(text, first.start()) if first else None
    if not tags and not (re.match(r"\s*1\. *[A-Z]", text) and _RESULT.search(text)):
        return None
    if tags and re.search(r"[a-z][0-9]", text[: tags.start()]):
        raise BadLine(0, "there are moves before the tags; keep one game")
    moves = _COMMENT.sub(" ", text[tags.end() if tags else 0 :])
    if _TAG.search(moves):
        raise BadLine(0, "a second game follows the first; keep one")
    while _VARIATION.search(moves):
        moves = _VARIATION.sub(" ", moves)
    for unread in (_GLYPH, _PASS, _RESULT):
        moves = unread.sub(" ", moves)
    position = dict(_TAG.findall(tags[0])).get("FEN") if tags else None
    start = _start_in(position, problem) if position else None
    if not (readings := from_notation(moves, problem, are_moves=True, start=start)):
        raise BadLine(0, "the game is not a list of moves, such as 1. Nf3 2. Ne5")
    return readings


def _start_in(fen: str, problem: Problem) -> Square:
    """Where the piece stands, perhaps among others: chess programs insist on kings."""
    placement = re.sub(r"[0-9]{1,3}", lambda run: "." * int(run[0]), fen.strip().split(" ")[0])
    ranks, board = placement.split("/"), problem.board
    if {(len(ranks), len(rank)) for rank in ranks} != {board.sides}:
        raise BadLine(0, f"the FEN tag is no position on the {board} board; mend or remove it")
    pieces = {(r, c): x for r, rank in enumerate(ranks) for c, x in enumerate(rank) if x != "."}
    is_black = fen.split()[1:2] == ["b"]
    letters = letters_of(problem)
    own = [at for at, piece in pieces.items() if piece.upper() in letters]
    own = [at for at in own if pieces[at].islower() == is_black] or own or list(pieces)
    if len(own) == 1:
        return own[0]
    if (start := getattr(problem, "start", None)) in own:
        return tuple(start)
    raise BadLine(0, "the FEN tag does not show which piece moves; leave only that one in it")
