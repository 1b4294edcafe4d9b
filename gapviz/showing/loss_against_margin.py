"""The K = 2 picture: four curves against the margin, and the gap map in its feasible band.

Its formulas are in learning/margins.py, and its sliders in chapter 8's explorer.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch

from . import style
from .margin_shapes import TITLES, Curve, Shapes, Subject, shapes_of
from .picture import Picture, Slider

ALT = (
    "Left: two losses and two costs against the margin. The plain cost rises above the surrogate "
    "loss just left of zero; the randomized cost should stay below it. Right: the gap map "
    "against the size of the margin, with the band of values that keep it there."
)
DOT: dict[str, Any] = {"marker": "o", "markersize": 6, "markeredgewidth": 1.5}
BAND: dict[str, Any] = {"facecolor": style.PALE_GREEN, "edgecolor": style.GREEN}
CLOSED: dict[str, Any] = {"facecolor": style.PALE_AMBER, "edgecolor": style.AMBER}
LEGEND: dict[str, Any] = {"loc": "upper right", "borderaxespad": 0, "markerscale": 0}
OPAQUE: dict[str, Any] = {"frameon": True, "framealpha": 1, "edgecolor": "white"}


class CurveWithAJump:
    """As in a textbook: a filled dot at its value at z = 0, and an open one at its right limit."""

    def __init__(self, axes: Axes, curve: Curve, line_style: dict[str, Any], zorder: int) -> None:
        zero = np.flatnonzero(curve.z == 0).tolist()
        (self.line,) = axes.plot([], [], markevery=zero, zorder=zorder, **DOT, **line_style)
        (self.open_dot,) = axes.plot([], [], zorder=zorder + 0.5, **DOT, color=line_style["color"])
        self.open_dot.set_markerfacecolor("white")
        self.update(curve)

    def update(self, curve: Curve) -> None:
        self.line.set_data(curve.z, curve.heights)
        self.open_dot.set_data([0], [curve.right_limit or 0])
        self.open_dot.set_visible(curve.right_limit is not None)


class CostPanel:
    """The two losses, which never move, the two costs, and strips where the gap is positive."""

    def __init__(self, axes: Axes, subject: Subject, shapes: Shapes) -> None:
        self.axes = axes
        axes.set(xlabel=subject.margin_name, xlim=(-subject.z_max, subject.z_max))
        axes.set(ylabel="loss", ylim=(-0.028 * subject.loss_max, subject.loss_max))
        axes.locator_params(nbins=6, steps=[1, 2, 5, 10])

        (surrogate,) = axes.plot(shapes.surrogate.z, shapes.surrogate.heights, **style.SURROGATE)
        zero_one = CurveWithAJump(axes, shapes.zero_one, style.ZERO_ONE, zorder=2)
        self.randomized = CurveWithAJump(axes, shapes.randomized, style.REPAIRED, zorder=4)
        self.plain = CurveWithAJump(axes, shapes.plain, style.PLAIN, zorder=4)
        self.strips = PolyCollection([], facecolor=style.AMBER, alpha=0.3, lw=0, zorder=3)
        self.strip_ends = (-subject.loss_max, subject.loss_max)
        axes.add_collection(self.strips)

        self.fixed = [surrogate, zero_one.line, zero_one.open_dot]
        self.moving = [
            self.strips,
            self.randomized.line,
            self.randomized.open_dot,
            self.plain.line,
            self.plain.open_dot,
        ]
        self.handles = {
            "surrogate": surrogate,
            "plain": self.plain.line,
            "randomized": self.randomized.line,
            "zero_one": zero_one.line,
            "gap": Patch(color=style.PALE_AMBER),
        }
        for name, handle in self.handles.items():
            handle.set_label(subject.labels[name])
        self.legend = axes.legend(handles=self.handles.values(), **LEGEND, **OPAQUE)

    def update(self, shapes: Shapes) -> None:
        self.plain.update(shapes.plain)
        self.randomized.update(shapes.randomized)
        low, high = self.strip_ends
        _fill(self.strips, [[(a, low), (b, low), (b, high), (a, high)] for a, b in shapes.strips])


class BandPanel:
    """The gap map, over the band of the values that keep the gap at most 0."""

    def __init__(self, axes: Axes, subject: Subject) -> None:
        self.axes = axes
        axes.set(xlabel=subject.lead_name, xlim=(0, subject.z_max))
        axes.set(ylabel="guessing probability a", ylim=(-0.03, 1.5), yticks=[0, 0.5, 1])
        axes.locator_params("x", nbins=3, steps=[1, 2, 5, 10])

        self.band = PolyCollection([], lw=1, zorder=1, **BAND)
        self.closed = PolyCollection([], lw=1, zorder=1, **CLOSED)
        axes.add_collection(self.band)
        axes.add_collection(self.closed)
        (self.gap_map,) = axes.plot([], [], label="gap map", **style.REPAIRED)

        self.moving = [self.band, self.closed, self.gap_map]
        self.handles = [
            self.gap_map,
            Patch(label="feasible band", **BAND),
            Patch(label="nothing works", **CLOSED),
        ]
        axes.legend(handles=self.handles, **LEGEND)

    def update(self, shapes: Shapes) -> None:
        _fill(self.band, shapes.band)
        _fill(self.closed, shapes.closed)
        self.gap_map.set_data(*shapes.gap_map)


def _fill(region: PolyCollection, polygons: Sequence[Any]) -> None:
    region.set_verts(polygons)
    region.set_visible(len(polygons) > 0)  # to draw even nothing would slow the sliders


@dataclass(kw_only=True)
class MarginPicture(Picture):
    costs: CostPanel
    band: BandPanel


def loss_against_margin(subject: Subject, sliders: Sequence[Slider], ax: Any) -> MarginPicture:
    """The first slider is η."""
    figure, (left, right) = style.panels(*TITLES, height=3.8, widths=(5, 3), ax=ax)
    at_first = shapes_of(subject, *(slider.value for slider in sliders))
    costs = CostPanel(left, subject, at_first)
    band = BandPanel(right, subject)

    # A still has no slider to show η. It stands under the zero-one loss, if there is room.
    rate = left.text(-0.96 * subject.z_max, 0.032 * subject.loss_max, "", fontsize=12)
    rate.set_visible(subject.loss_max < 5)

    def update(eta: float, *gap_map_settings: float) -> str:
        shapes = shapes_of(subject, eta, *gap_map_settings)
        costs.update(shapes)
        band.update(shapes)
        rate.set_text(f"η = {eta:g}")
        return subject.sentence(eta, *gap_map_settings)

    return MarginPicture(
        figure,
        ALT,
        update,
        sliders,
        moving=[*costs.moving, *band.moving, rate],
        on_top=[costs.legend],
        costs=costs,
        band=band,
    )
