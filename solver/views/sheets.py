"""A table with its caption: for a terminal, a notebook, a paper or a spreadsheet."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from tourwright.solver.formats.files.output import require_suffix, write_whole
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.results.csv_files import write_csv
from tourwright.solver.views.pictures.writers import tex_text
from tourwright.solver.views.printing import table
from tourwright.solver.views.recurrence import Recurrence
from tourwright.solver.views.words import printable

SUFFIXES = (".md", ".tex", ".csv")


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: Sequence[Sequence[object]]  # the first is the heading
    key: str = ""
    words: Sequence[int] = ()  # the columns that hold no figures, and are aligned left

    @property
    def cells(self) -> list[list[str]]:
        return [[printable(str(cell)) for cell in row] for row in self.rows]

    @property
    def is_left(self) -> list[bool]:
        return [index in self.words for index in range(len(self.rows[0]))]


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def as_text(sheet: Sheet) -> str:
    right = [index for index, is_left in enumerate(sheet.is_left) if not is_left]
    return _paragraphs(printable(sheet.title), table(sheet.cells, right), sheet.key)


def as_html(sheet: Sheet) -> str:
    sides = ["left" if is_left else "right" for is_left in sheet.is_left]

    def line(tag: str, row: list[str]) -> str:
        cells = (
            f'<{tag} style="text-align: {side}">{escape(cell)}</{tag}>'
            for side, cell in zip(sides, row, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>"

    heading, *body = sheet.cells
    caption = f"<caption>{escape(printable(sheet.title))}</caption>" if sheet.title else ""
    rows = "".join(line("td", row) for row in body)
    key = f"<p>{escape(sheet.key)}</p>" if sheet.key else ""
    return f"<table>{caption}<thead>{line('th', heading)}</thead><tbody>{rows}</tbody></table>{key}"


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|#&~$!:@]", r"\\\g<0>", printable(text))


def as_markdown(sheet: Sheet) -> str:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    heading, *body = (line(map(_markdown_text, row)) for row in sheet.cells)
    rule = line("---" if is_left else "--:" for is_left in sheet.is_left)
    title, key = _markdown_text(sheet.title.strip()), _markdown_text(sheet.key)
    key = f"Key: {key}" if key else ""
    return _paragraphs(f"**{title}**", "\n".join([heading, rule, *body]), key) + "\n"


def as_latex(sheet: Sheet) -> str:
    def cell(text: str) -> str:
        # Braces keep a square such as [0, 1, 2] from being read as an argument of the last line.
        return f"${text}$" if text in ("+", "-") else f"{{{tex_text(text)}}}"

    heading, *body = (" & ".join(map(cell, row)) + r" \\" for row in sheet.cells)
    columns = "".join("l" if is_left else "r" for is_left in sheet.is_left)
    caption = tex_text(printable(sheet.title))
    if sheet.key:
        caption += f"\\quad Key: {tex_text(sheet.key)}."
    lines = [r"\begin{table}", r"\centering", rf"\begin{{tabular}}{{{columns}}}"]
    lines += [heading, r"\hline", *body, r"\end{tabular}", rf"\caption{{{caption}}}"]
    return "\n".join([*lines, r"\end{table}", ""])


def _for_a_spreadsheet(cell: str) -> str | int:
    """It would take text that begins with a sign for a formula."""
    return int(cell) if re.fullmatch(r"-\d+", cell) else {"+": "yes", "-": "no"}.get(cell, cell)


def write(sheet: Sheet, path: FilePath, recurrence: Recurrence | None = None) -> None:
    """In a paper, the recurrence of its counts follows the table."""
    require_suffix(path, SUFFIXES, "table")
    suffix = Path(path).suffix.lower()
    if suffix == ".csv":
        write_csv(path, (list(map(_for_a_spreadsheet, row)) for row in sheet.cells))
    elif suffix == ".md":
        after = f"\n```text\n{recurrence}\n```\n" if recurrence else ""
        write_whole(path, as_markdown(sheet) + after)
    else:
        after = f"\n{{\\raggedright\n{recurrence.latex}\\par}}\n" if recurrence else ""
        write_whole(path, as_latex(sheet) + after)
