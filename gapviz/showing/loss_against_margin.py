"""The K = 2 picture: four curves against the margin, and the gap map in its feasible band."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..learning.arrays import Array
from ..learning.errors import BadInput
from ..learning.margins import MarginCurves, feasible_band
from . import style
from .picture import Picture, Slider
from .style import between

LABELS = {
    "surrogate": "smooth hinge",
    "plain": "plain cost (a = 0)",
    "randomized": "randomized cost",
    "zero_one": "zero-one loss",
    "gap": "gap > 0",
}
THINNEST_SHADE = 0.0096  # of the reach: a sliver is widened until it can be seen


@dataclass(frozen=True)
class Subject:
    """What the picture is of. Each function takes the sliders' values last."""

    sliders: Sequence[Slider]
    curves: Callable[..., MarginCurves]  # of the margins
    failures: Callable[..., Sequence[tuple[float, float]]]  # the stretches with a positive gap
    verdict: Callable[..., str]
    loss: str = LABELS["surrogate"]
    margin: str = "margin z"
    lead: str = "|z|"
    reach: float = 1.25
    top: float = 2.5
    points: int = 76  # on each side of 0


def _lifted(z: Array, values: Array, top: float) -> tuple[Array, Array]:
    """A NaN lifts the pen, so that a jump, at 0 or at a switch, is not drawn as a wall."""
    steps = abs(np.diff(values))
    jumps = steps[1:-1] > np.maximum(top / 200, 4 * np.maximum(steps[:-2], steps[2:]))
    middle = len(z) // 2
    values = np.where(np.r_[False, False, jumps, False] & (abs(z) > z[middle]), np.nan, values)
    return np.insert(z, middle, np.nan), np.insert(values, middle, np.nan)


class _CurveWithAJump:
    """It has a filled dot at its value at z = 0. The open dot is its limit from the right."""

    def __init__(self, axes: Axes, subject: Subject, look: dict[str, Any], zorder: int) -> None:
        self.subject = subject
        dot: dict[str, Any] = {"marker": "o", "ms": look["ms"], "mew": look["ms"] / 4}
        (self.line,) = axes.plot(
            [], [], markevery=[subject.points - 1], zorder=zorder, **dot | look
        )
        (self.limit,) = axes.plot(
            [], [], mfc="white", color=look["color"], zorder=zorder + 0.5, **dot
        )

    def move(self, z: Array, values: Array) -> None:
        left, right = values[self.subject.points - 1 :][:2]
        self.line.set_data(*_lifted(z, values, self.subject.top))
        self.limit.set_data([0], [right])
        self.limit.set_visible(abs(right - left) > 1e-9 * self.subject.top)


def _band_panel(
    axes: Axes, subject: Subject, weight: float, key: dict[str, Any]
) -> tuple[PolyCollection, PolyCollection, Line2D]:
    axes.set(xlim=(0, subject.reach), ylim=(-0.03, 1.5), yticks=[0, 0.5, 1])
    axes.set(xlabel=subject.lead, ylabel="guessing probability a")
    axes.locator_params("x", nbins=3, steps=[1, 2, 5, 10])
    works: dict[str, Any] = {"facecolor": style.PALE_GREEN, "edgecolor": style.GREEN}
    fails: dict[str, Any] = {"facecolor": style.PALE_AMBER, "edgecolor": style.AMBER}
    band, closed = (PolyCollection([], lw=weight, zorder=1, **look) for look in (works, fails))
    axes.add_collection(band)
    axes.add_collection(closed)
    (gap_map,) = axes.plot([], [], label="gap map", color=style.BLUE, lw=2.2 * weight)
    patches = [Patch(label="feasible band", **works), Patch(label="nothing works", **fails)]
    axes.legend(handles=[gap_map, *patches], **key)
    return band, closed, gap_map


def loss_against_margin(subject: Subject, ax: Any, labels: Mapping[str, str] | None) -> Picture:
    """In the reader's own axes the lines are thinner and the key is smaller, to suit a column."""
    labels = dict(labels or {})
    if unknown := labels.keys() - LABELS.keys():
        raise BadInput(f"labels= has no place for {min(unknown)!r}. Choose from {list(LABELS)}.")
    titles = "Is the cost at most the surrogate loss?", "The gap map in its band"
    figure, (left, right) = style.panels(*titles, height=3.8, widths=(5, 3), ax=ax)
    weight = 1 if ax is None else 0.6
    scaled = lambda look: look | {"lw": weight * look["lw"], "ms": weight * 6}
    key: dict[str, Any] = {"loc": "upper right", "borderaxespad": 0, "markerscale": 0}
    if ax is not None:
        key |= {"fontsize": "small", "handlelength": 1.4, "labelspacing": 0.2}
        key |= {"handletextpad": 0.4, "borderpad": 0.2, "borderaxespad": 0.15}
    reach = subject.reach
    top = subject.top
    left.set(xlim=(-reach, reach), ylim=(-0.028 * top, top), xlabel=subject.margin, ylabel="loss")
    left.locator_params(nbins=6, steps=[1, 2, 5, 10])
    z = np.r_[
        np.linspace(-reach, 0, subject.points), np.linspace(1e-12 * reach, reach, subject.points)
    ]
    u = np.linspace(1e-12 * reach, reach, max(201, subject.points))

    fixed = subject.curves(z, *(slider.value for slider in subject.sliders))
    (surrogate,) = left.plot(*_lifted(z, fixed.surrogate, top), **scaled(style.SURROGATE))
    zero_one = _CurveWithAJump(left, subject, scaled(style.ZERO_ONE), zorder=2)
    zero_one.move(z, fixed.zero_one)
    shade = PolyCollection([], facecolor=style.AMBER, alpha=0.3, lw=0, zorder=3)
    left.add_collection(shade)
    randomized = _CurveWithAJump(left, subject, scaled(style.REPAIRED), zorder=4)
    plain = _CurveWithAJump(left, subject, scaled(style.PLAIN), zorder=4)
    handles = [surrogate, plain.line, randomized.line, zero_one.line, Patch(color=style.PALE_AMBER)]
    for handle, name in zip(
        handles, (LABELS | {"surrogate": subject.loss} | labels).values(), strict=True
    ):
        handle.set_label(name)
    if ax is not None and not subject.failures(*(slider.value for slider in subject.sliders)):
        handles.pop()  # a printed key lists only what is drawn
    opaque: dict[str, Any] = {"frameon": True, "framealpha": 1, "edgecolor": "white"}
    legend = left.legend(handles=handles, **opaque | key)
    for text in legend.get_texts():
        text.set_parse_math(True)  # labels= is for LaTeX
    band, closed, gap_map = _band_panel(right, subject, weight, key)
    has_room = ax is None and top < 5  # under the zero-one loss
    rate = left.text(-0.96 * reach, 0.032 * top, "", fontsize=12, visible=has_room)

    def update(*values: float) -> str:
        curves = subject.curves(z, *values)
        plain.move(z, curves.plain)
        randomized.move(z, curves.randomized)
        thinnest = THINNEST_SHADE * reach
        spans = [(min(start, stop - thinnest), stop) for start, stop in subject.failures(*values)]
        shade.set_verts([[(a, -top), (b, -top), (b, top), (a, top)] for a, b in spans])
        ahead = subject.curves(u, *values)
        floor, ceiling = feasible_band(subject.curves(-u, *values), ahead)
        is_open = floor <= ceiling + 1e-9
        band.set_verts(between(u, floor, ceiling, is_open))
        closed.set_verts(between(u, np.minimum(floor, 1), np.maximum(ceiling, 0), ~is_open))
        for region in (shade, band, closed):
            region.set_visible(bool(region.get_paths()))  # drawing even nothing takes time
        gap_map.set_data(u, ahead.gap_map)
        rate.set_text(f"η = {values[0]:g}")
        return subject.verdict(*values)

    return Picture(
        figure,
        "Left: two losses and two costs against the margin. The plain cost rises above the surrogate "
        "loss just left of zero; the randomized cost should stay below it. Right: the gap map "
        "against the size of the margin, with the band of values that keep it there.",
        update,
        subject.sliders,
        [shade, randomized.line, plain.line, randomized.limit, plain.limit, band, closed, gap_map],
        on_top=[legend],
        still_only=[rate],
    )
