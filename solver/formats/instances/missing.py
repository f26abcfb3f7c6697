"""The key `missing`: a number, a range such as 2..5, `any` or `fewest`."""

import re
from dataclasses import replace

from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Tour
from tourwright.solver.formats import values
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.files.text import squashed
from tourwright.solver.formats.yaml_tree import Node, from_python

_WANTED = "a whole number, a range such as 2..5, 'any' or 'fewest'"
_RANGE = re.compile(r"(-?[0-9_]+)\s*\.\.\s*(-?[0-9_]+)")


def read_missing(node: Node, squares: int) -> tuple[range, bool]:
    """The allowed counts on a board of so many squares, and whether the fewest is wanted."""
    if (word := squashed(text := values.text(node, _WANTED))) in ("any", "fewest"):
        return range(squares), word == "fewest"
    if values.is_whole(node):
        least = most = values.whole(node, least=0)
    elif ends := _RANGE.fullmatch(text):
        least, most = (values.whole(replace(node, text=end), least=0) for end in ends.groups())
    else:
        raise BadLine(node.line, f"expected {_WANTED}, found {values.shown(node)}")
    if least > most:
        raise BadLine(node.line, f"the range {least}..{most} is empty; write {most}..{least}")
    return range(least, most + 1), False


def require_missing(option: object) -> None:
    """Of an option that replaces the key, so that the instance is not blamed for it."""
    try:
        read_missing(from_python(option), 1)
    except BadLine as error:
        raise InputError(f"'missing': {error}") from None


def written_missing(tour: Tour) -> int | str:
    """In its shortest form, so that 3..3 is 3."""
    counts, is_any = tour.missing, tour.missing == range(tour.board.size)
    if not counts or (tour.fewest and not is_any):  # only Python can ask for these
        asked = f"the fewest within {counts}" if counts else f"the empty {counts}"
        raise InputError(f"'missing' cannot be written down or stored as {asked}")
    if tour.fewest:
        return "fewest"
    if not tour.has_several_lengths:
        return counts[0]
    return "any" if is_any else f"{counts[0]}..{counts[-1]}"
