"""A scene as SVG, TikZ, PNG or PDF. In each, a label's text stays text."""

import re
from collections.abc import Callable, Iterable
from html import escape

from tourwright.solver.views.pictures.plotted import pdf, png
from tourwright.solver.views.pictures.scene import (
    Box,
    Caption,
    Disc,
    Line,
    Point,
    Polygon,
    Scene,
    Shape,
    grey,
)

_TEX = str.maketrans(
    {
        **{character: "\\" + character for character in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)
_NOT_TYPESET = "[^ -~À-ÏÑ-Ýß-ïñ-ýÿ]"
_TEX_POINTS_A_PATH = 100  # TeX's memory is small


def _n(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")


def svg_shapes(shapes: Iterable[Shape]) -> str:
    return "\n".join(map(_svg_shape, shapes))


def _svg_points(points: list[Point]) -> str:
    return " ".join(f"{_n(x)},{_n(y)}" for x, y in points)


def _svg_shape(shape: Shape) -> str:
    if isinstance(shape, Line):
        style = f'stroke="{grey(shape.ink)}" stroke-width="{_n(shape.width)}"'
        if shape.dashed:
            style += ' stroke-dasharray="4 4"'
        return f'<polyline points="{_svg_points(shape.points)}" fill="none" {style}/>'
    if isinstance(shape, Caption):
        place = (
            f'x="{_n(shape.x)}" y="{_n(shape.y + 0.35 * shape.size)}" text-anchor="{shape.anchor}"'
        )
        style = f'font-size="{_n(shape.size)}" fill="{grey(shape.ink)}"'
        if shape.bold:
            style += ' font-weight="bold"'
        return f"<text {place} {style}>{escape(shape.text)}</text>"
    style = f'fill="{grey(shape.fill)}"'
    if shape.outline:
        style += f' stroke="#000" stroke-width="{_n(shape.outline)}"'
    if isinstance(shape, Polygon):
        return f'<polygon points="{_svg_points(shape.points)}" {style}/>'
    if isinstance(shape, Disc):
        return f'<circle cx="{_n(shape.x)}" cy="{_n(shape.y)}" r="{_n(shape.radius)}" {style}/>'
    size = f'width="{_n(shape.width)}" height="{_n(shape.height)}"'
    return f'<rect x="{_n(shape.x)}" y="{_n(shape.y)}" {size} {style}/>'


def svg(scene: Scene, content: str | None = None) -> str:
    width, height = _n(scene.width), _n(scene.height)
    title = f"<title>{escape(scene.title)}</title>\n" if scene.title else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif"'
        ' stroke-linejoin="round" stroke-linecap="round">\n'
        f'{title}<rect width="100%" height="100%" fill="#fff"/>\n'
        f"{svg_shapes(scene.shapes()) if content is None else content}\n</svg>\n"
    )


def tex_text(text: str) -> str:
    """pdfLaTeX stops at most letters beyond Latin-1, so those are spelt out."""
    return re.sub(_NOT_TYPESET, lambda match: f"[U+{ord(match[0]):04X}]", text.translate(_TEX))


def tikz(scene: Scene) -> str:
    scale = min(0.75, 345 / scene.width)  # to fit the text of an article

    def ink(shade: float) -> str:
        return f"black!{round(100 * (1 - shade))}"

    def at(x: float, y: float) -> str:
        return f"({_n(x)},{_n(y)})"

    lines = [
        r"% Needs \usepackage{tikz}; include it with \input.",
        rf"\begin{{tikzpicture}}[x={scale:.4f}pt, y=-{scale:.4f}pt,",
        "  line join=round, line cap=round, inner sep=0]",
        rf"\path (0,0) rectangle {at(scene.width, scene.height)};",  # its margins
    ]
    for shape in scene.shapes():
        if isinstance(shape, Line):
            style = f"{ink(shape.ink)}, line width={_n(shape.width * scale)}pt"
            if shape.dashed:
                style += ", dashed"
            for first in range(0, len(shape.points) - 1, _TEX_POINTS_A_PATH):
                points = shape.points[first : first + _TEX_POINTS_A_PATH + 1]
                lines.append(rf"\draw[{style}] {' -- '.join(at(*point) for point in points)};")
        elif isinstance(shape, Caption):
            anchor = {"start": "west", "middle": "center", "end": "east"}[shape.anchor]
            font = r"\sffamily\bfseries" if shape.bold else r"\sffamily"
            style = f"anchor={anchor}, text={ink(shape.ink)}"
            style += f", scale={shape.size * scale / 10:.3f}, font={font}"
            lines.append(rf"\node[{style}] at {at(shape.x, shape.y)} {{{tex_text(shape.text)}}};")
        else:
            styles = [] if shape.fill is None else [f"fill={ink(shape.fill)}"]
            if shape.outline:
                styles.append(f"draw, line width={_n(shape.outline * scale)}pt")
            if isinstance(shape, Polygon):
                outline = " -- ".join([*(at(*point) for point in shape.points), "cycle"])
            elif isinstance(shape, Box):
                outline = f"{at(shape.x, shape.y)} rectangle +{at(shape.width, shape.height)}"
            else:
                outline = f"{at(shape.x, shape.y)} circle ({_n(shape.radius * scale)}pt)"
            lines.append(rf"\path[{', '.join(styles)}] {outline};")
    return "\n".join([*lines, r"\end{tikzpicture}", ""])


WRITERS: dict[str, Callable[[Scene], str | bytes]] = {
    ".svg": svg,
    ".png": png,
    ".pdf": pdf,
    ".tex": tikz,
}
