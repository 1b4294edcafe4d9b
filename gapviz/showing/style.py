"""One style for every picture: a colour and a line style per concept, and a fixed page."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch

from ..learning.errors import InputError

BLACK = "#1a1a1a"
GREEN = "#178a3e"
RED = "#d12b2b"
BLUE = "#1c5fd1"
AMBER = "#e69500"
PURPLE = "#7d3fb0"
GREY = "#6b7280"
PALE_AMBER = "#ffe2a8"
PALE_BLUE = "#dbe8fc"
PALE_GREEN = "#d9f0df"
PALE_GREY = "#e8eaed"

ZERO_ONE: dict[str, Any] = {"color": BLACK, "lw": 1.6}
SURROGATE: dict[str, Any] = {"color": GREEN, "lw": 3.4}
# The method that a chapter breaks, and the one that repairs it.
PLAIN: dict[str, Any] = {"color": RED, "lw": 2.2, "ls": (0, (3.5, 1.8))}
REPAIRED: dict[str, Any] = {"color": BLUE, "lw": 2.2}
BOUND: dict[str, Any] = {"color": PURPLE, "lw": 2.0, "ls": (0, (6, 1.5, 1, 1.5))}
OLD_BOUND: dict[str, Any] = {"color": GREY, "lw": 2.0, "ls": (0, (6, 2))}
GUIDE: dict[str, Any] = {"color": GREY, "lw": 1.2, "ls": (0, (1, 2))}
CLASSES: list[dict[str, Any]] = [
    {"color": "#0f8b8d", "marker": "o"},
    {"color": "#b5651d", "marker": "^"},
    {"color": "#c2458f", "marker": "s"},
]

PAGE_DPI = 100
WIDTH = 8.2  # inches: fits JupyterLab's notebook at 1280 pixels
DENSITY = 2  # of a sharp picture: its pixels for each of the page's
STILL_DENSITY = 1.5  # of a picture that is stored in a notebook

RC: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": 11,
    "text.color": BLACK,
    "text.parse_math": False,  # labels are plain Unicode, and a "$" in a class name stays a "$"
    "axes.facecolor": "white",
    "axes.edgecolor": GREY,
    "axes.labelcolor": BLACK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titley": 1,  # Matplotlib's own search for a place takes a fifth of a picture's time
    "legend.frameon": False,
    "legend.edgecolor": PALE_GREY,
    "legend.fontsize": 10.5,
    "legend.handlelength": 1.8,
    "legend.labelspacing": 0.35,
}
TRUE_TYPE: dict[Any, Any] = {"pdf.fonttype": 42, "ps.fonttype": 42}


def applied() -> AbstractContextManager[None]:
    """Our style on top of Matplotlib's defaults, whatever the reader's own settings are."""
    return matplotlib.style.context(RC, after_reset=True)


def _save_without_type_3(figure: Figure, fname: Any, **options: Any) -> None:
    # PdfPages writes its fonts later, by the settings of that time, and they must not differ.
    with matplotlib.rc_context({} if hasattr(fname, "savefig") else TRUE_TYPE):
        type(figure).savefig(figure, fname, **options)


def _for_print(figure: Figure) -> Figure:
    """Journals refuse Type 3 fonts. Matplotlib decides on them when it saves, by a global setting."""
    vars(figure)["savefig"] = partial(_save_without_type_3, figure)
    return figure


def panels(
    *titles: str,
    height: float = 3.4,
    widths: Sequence[float] | None = None,
    ax: Any = None,
    main: int = 0,
) -> tuple[Figure, list[Axes]]:
    """A row of titled axes. Margins are fixed, so that no font can shift the data.

    The reader's own axes, `ax`, take their place. If there is only one, it gets the main panel.
    """
    if ax is not None:
        return _readers_panels(list(np.ravel(ax)), len(titles), main)
    figure = _for_print(Figure((WIDTH, height), PAGE_DPI * DENSITY, facecolor="white"))
    FigureCanvasAgg(figure)
    margins = {"left": 0.095, "right": 0.975, "bottom": 0.56 / height, "top": 1 - 0.36 / height}
    grid = figure.add_gridspec(1, len(titles), width_ratios=widths, wspace=0.27, **margins)
    row = [figure.add_subplot(place) for place in grid]  # type: ignore[attr-defined]
    for axes, title in zip(row, titles, strict=True):
        axes.set_title(title)
        axes.yaxis.set_offset_position("right")  # a factor such as 1e7 would lie under the title
        axes.tick_params(labelsize=10.5, color=GREY, labelcolor=BLACK)
    return figure, row


def _readers_panels(row: list[Any], count: int, main: int) -> tuple[Figure, list[Axes]]:
    if len(row) not in (1, count) or not all(isinstance(axes, Axes) for axes in row):
        or_more = f", or {count} of them" if count > 1 else ""
        raise InputError(
            f"ax must be one of Matplotlib's axes{or_more}, as from fig, ax = plt.subplots()."
        )
    unseen = [Figure().add_subplot() for _ in range(count - len(row))]
    return _for_print(row[0].get_figure(root=True)), unseen[:main] + row + unseen[main:]


def make_thinner(artists: Iterable[Any]) -> None:
    """For the reader's own axes, which may be only a column wide."""
    for artist in artists:
        artist.set_linewidth(0.6 * artist.get_linewidth())
        if isinstance(artist, Line2D):
            artist.set_markersize(0.6 * artist.get_markersize())
            artist.set_markeredgewidth(0.6 * artist.get_markeredgewidth())


def counted(n: float, noun: str) -> str:
    """For a sentence: 1 mistake, but 2 mistakes."""
    return f"1 {noun}" if n == 1 else f"{n:,.10g} {noun}s"


def rounded(value: float, digits: int = 3) -> str:
    """For a sentence: that many digits, but a large number in full."""
    return f"{value:,.0f}" if abs(value) >= 10**digits - 0.5 else f"{round(value, 9):z.{digits}g}"


def square(axes: Axes, reach: float) -> None:
    """A piece of the plane around the origin, with circles round."""
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    axes.locator_params(nbins=4, integer=True)


def empty_lines(axes: Axes, styles: Mapping[str, dict[str, Any]], **common: Any) -> list[Line2D]:
    """A line for each label, in its style, to fill with `set_data`."""
    return [axes.plot([], [], label=label, **styles[label] | common)[0] for label in styles]


def arrow(axes: Axes, colour: str) -> FancyArrowPatch:
    """An arrow to move with `set_positions`."""
    patch = FancyArrowPatch(
        (0, 0), (0, 0), arrowstyle="-|>", mutation_scale=14, shrinkA=0, shrinkB=0
    )
    patch.set(color=colour, linewidth=2, zorder=3)
    axes.add_patch(patch)
    return patch
