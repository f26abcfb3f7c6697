"""Scenes as PNG and PDF, by Matplotlib. In a PDF, text can be searched and copied."""

import io
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from tourwright.solver.views.pictures.scene import Caption, Disc, Line, Polygon, Scene, Shape, grey

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.figure import Figure

_FONT = "DejaVu Sans"  # it comes with Matplotlib
_ALIGNMENTS: dict[str, Any] = {"start": "left", "middle": "center", "end": "right"}


def png(scene: Scene) -> bytes:
    content = io.BytesIO()
    with own_settings():
        _figure(scene).savefig(content, format="png", dpi=144)
    return content.getvalue()


def pdf(scene: Scene) -> bytes:
    return pdf_of_pages([scene], scene.title)


def pdf_of_pages(pages: Iterable[Scene], title: str) -> bytes:
    from matplotlib.backends.backend_pdf import PdfPages

    content, about = io.BytesIO(), {"Title": title, "Creator": "Tourwright", "CreationDate": None}
    with own_settings(), PdfPages(content, metadata=about) as document:
        for page in pages:
            document.savefig(_figure(page))
    return content.getvalue()


@contextmanager
def own_settings() -> Iterator[None]:
    """Not the user's. Fonts are embedded as text, with no complaint that one has no bold."""
    from matplotlib import style

    def is_serious(record: logging.LogRecord) -> bool:
        return record.levelno >= logging.ERROR

    log = logging.getLogger("matplotlib.font_manager")
    log.addFilter(is_serious)
    try:
        with style.context(["default", {"pdf.fonttype": 42}]):
            yield
    finally:
        log.removeFilter(is_serious)


def _figure(page: Scene) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.transforms import Affine2D

    figure = Figure(figsize=(page.width / 72, page.height / 72))
    to_inches = Affine2D().scale(1, -1).translate(0, page.height).scale(1 / 72)
    for shape in page.shapes():
        artist = artist_of(shape)
        artist.set_transform(to_inches + figure.dpi_scale_trans)
        artist.set_zorder(0)  # so that they are drawn in their order
        figure.add_artist(artist)
    return figure


def artist_of(shape: Shape) -> "Artist":
    from matplotlib import patches
    from matplotlib.lines import Line2D
    from matplotlib.text import Text

    if isinstance(shape, Line):
        xs, ys = zip(*shape.points, strict=True)
        return Line2D(
            xs,
            ys,
            linewidth=shape.width,
            color=grey(shape.ink),
            linestyle="--" if shape.dashed else "-",
            solid_capstyle="round",
        )
    if isinstance(shape, Caption):
        fonts = [_font_with(letter) for letter in shape.text]
        spelt = (
            letter if font else f"[U+{ord(letter):04X}]"
            for letter, font in zip(shape.text, fonts, strict=True)
        )
        return Text(
            shape.x,
            shape.y + 0.35 * shape.size,
            "".join(spelt),
            color=grey(shape.ink),
            horizontalalignment=_ALIGNMENTS[shape.anchor],
            family=list(dict.fromkeys([_FONT, *filter(None, fonts)])),
            size=0.92 * shape.size,
            weight=700 if shape.bold else 400,
            parse_math=False,
            usetex=False,
        )
    patch: patches.Patch
    if isinstance(shape, Polygon):
        patch = patches.Polygon(shape.points)
    elif isinstance(shape, Disc):
        patch = patches.Circle((shape.x, shape.y), shape.radius)
    else:
        patch = patches.Rectangle((shape.x, shape.y), shape.width, shape.height)
    patch.set(facecolor=grey(shape.fill), edgecolor="black", linewidth=shape.outline)
    return patch


@cache
def _font_with(letter: str) -> str | None:
    """An installed font that has it. A letter that none has is spelt out, and so not lost."""
    from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

    if letter.isascii():
        return _FONT
    others = {font.name for font in fontManager.ttflist if "Last Resort" not in font.name}
    for name in (_FONT, *sorted(others)):
        with suppress(OSError, RuntimeError):  # a font that has gone, or is broken
            if get_font(findfont(FontProperties(family=[name]))).get_char_index(ord(letter)):
                return name
    return None
