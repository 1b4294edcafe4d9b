"""The K = 2 picture: four curves against the margin, and the gap map in its feasible band."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..learning.errors import InputError
from . import style
from .margin_shapes import LABELS, TITLES, Curve, Subject, shapes
from .picture import Picture, Slider


class _CurveWithAJump:
    """It has a filled dot at its value at z = 0. The open dot is its limit from the right."""

    def __init__(self, axes: Axes, subject: Subject, look: dict[str, Any], zorder: int) -> None:
        dot: dict[str, Any] = {"marker": "o", "ms": look["ms"], "mew": look["ms"] / 4}
        (self.line,) = axes.plot(
            [], [], markevery=[subject.points - 1], zorder=zorder, **dot | look
        )
        (self.limit,) = axes.plot(
            [], [], mfc="white", color=look["color"], zorder=zorder + 0.5, **dot
        )

    def move(self, curve: Curve) -> None:
        self.line.set_data(curve.z, curve.values)
        self.limit.set_data([0], [curve.limit or 0])
        self.limit.set_visible(curve.limit is not None)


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


def loss_against_margin(
    subject: Subject, sliders: Sequence[Slider], ax: Any, labels: Mapping[str, str] | None
) -> Picture:
    """In the reader's own axes the lines are thinner and the key is smaller, to suit a column."""
    labels = dict(labels or {})
    if unknown := labels.keys() - LABELS.keys():
        raise InputError(f"labels= has no place for {min(unknown)!r}. Choose from {list(LABELS)}.")
    figure, (left, right) = style.panels(*TITLES, height=3.8, widths=(5, 3), ax=ax)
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

    fixed = shapes(subject, *(slider.value for slider in sliders))
    loss = fixed.curves["surrogate"]
    (surrogate,) = left.plot(loss.z, loss.values, **scaled(style.SURROGATE))
    zero_one = _CurveWithAJump(left, subject, scaled(style.ZERO_ONE), zorder=2)
    zero_one.move(fixed.curves["zero_one"])
    shade = PolyCollection([], facecolor=style.AMBER, alpha=0.3, lw=0, zorder=3)
    left.add_collection(shade)
    randomized = _CurveWithAJump(left, subject, scaled(style.REPAIRED), zorder=4)
    plain = _CurveWithAJump(left, subject, scaled(style.PLAIN), zorder=4)
    handles = [surrogate, plain.line, randomized.line, zero_one.line, Patch(color=style.PALE_AMBER)]
    for handle, name in zip(
        handles, (LABELS | {"surrogate": subject.loss} | labels).values(), strict=True
    ):
        handle.set_label(name)
    if ax is not None and not fixed.shaded:
        handles.pop()  # a printed key lists only what is drawn
    opaque: dict[str, Any] = {"frameon": True, "framealpha": 1, "edgecolor": "white"}
    legend = left.legend(handles=handles, **opaque | key)
    for text in legend.get_texts():
        text.set_parse_math(True)  # labels= is for LaTeX
    band, closed, gap_map = _band_panel(right, subject, weight, key)
    has_room = ax is None and top < 5  # under the zero-one loss
    rate = left.text(-0.96 * reach, 0.032 * top, "", fontsize=12, visible=has_room)

    def update(*values: float) -> str:
        now = shapes(subject, *values)
        plain.move(now.curves["plain"])
        randomized.move(now.curves["randomized"])
        shade.set_verts([[(a, -top), (b, -top), (b, top), (a, top)] for a, b in now.shaded])
        band.set_verts(now.band)
        closed.set_verts(now.closed)
        for region in (shade, band, closed):
            region.set_visible(bool(region.get_paths()))  # drawing even nothing takes time
        gap_map.set_data(*now.gap_map)
        rate.set_text(f"η = {values[0]:g}")
        return subject.verdict(*values)

    return Picture(
        figure,
        "Left: two losses and two costs against the margin. The plain cost rises above the surrogate "
        "loss just left of zero; the randomized cost should stay below it. Right: the gap map "
        "against the size of the margin, with the band of values that keep it there.",
        update,
        sliders,
        [shade, randomized.line, plain.line, randomized.limit, plain.limit, band, closed, gap_map],
        on_top=[legend],
        still_only=[rate],
    )
