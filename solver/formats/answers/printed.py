"""Answers as `solve` prints them."""

import re

from tourwright.solver.formats.bad_lines import BadLine

_STATUS = re.compile(r"(?m)^(?:optimal|feasible|infeasible|unknown)\b")
_FOOTER = re.compile(r"(?m)^Model .*, [0-9.]+ s(; the route passed the checker)?\.")
_LIST = re.compile(r"(?m)^Moves:\s((?:.+\n?)+)")
_TABLE = re.compile(r"(?m)^(From \[.*\]\nmove +length .*(?:\n.+)*)")
_START = re.compile(r"(?im)^start\w*(?: square)?:")


def printed_route(text: str) -> str | None:
    """Its list of squares, which is empty if it has no route. None if the text is anyone else's."""
    if not any(word in text for word in ("Moves:", "Model ", "From [")):
        return None
    text = "\n".join(line.strip() for line in text.split("\n"))
    footer = _FOOTER.search(text) if _STATUS.search(text) else None
    if footer and not footer[1]:
        return ""
    if tables := _TABLE.findall(text):
        return " ".join(f"({square})" for square in re.findall(r"\[(.*)\]", tables[-1]))
    if footer:
        text = text[text.index("\n\n") + 1 :] if "\n\n" in text else text  # a name may be any text
    elif _START.search(text) or "Moves: " not in text:  # only a label or a title
        return None
    if listed := _LIST.search(text):
        return listed[1].replace("[", "(").replace("]", ")") if footer else listed[1]
    if footer:
        raise BadLine(0, "this route was too long to print; solve again with --json")
    return None
