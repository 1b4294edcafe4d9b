"""The K = 2 picture: four curves against the margin, and the gap map in its feasible band.

Its formulas are in learning/margins.py, and its sliders in chapter 8's explorer.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch

from . import style
from .margin_shapes import TITLES, Curve, Note, Shapes, Subject, notes_on, shapes_of
from .picture import Picture, Slider

ALT = (
    "Left: two losses and two costs against the margin. A hatched patch just left of zero marks "
    "where the plain cost is above the surrogate loss; the randomized cost should stay below it. "
    "Right: the gap map, with the band of values that keep it there."
)
DOT: dict[str, Any] = {"marker": "o", "markersize": 6, "markeredgewidth": 1.5}
BAND: dict[str, Any] = {"facecolor": style.PALE_GREEN, "edgecolor": style.GREEN}
CLOSED: dict[str, Any] = {"facecolor": style.PALE_AMBER, "edgecolor": style.AMBER}
EXCESS: dict[str, Any] = {
    "facecolor": (style.RED, 0.2),
    "edgecolor": style.RED,
    "hatch": "////",
    "lw": 0,
}
NOTE_COLOURS = {
    "excess": style.RED,
    "repair": style.BLUE,
    "gap": style.BLACK,
    "cost": style.BLACK,
    "rate": style.GREY,
}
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


class Callout:
    """A note, with a thin line to what it is about."""

    def __init__(self, axes: Axes, colour: str) -> None:
        self.text = axes.text(0, 0, "", color=colour, size=10, va="center", zorder=6)
        (self.line,) = axes.plot([], [], color=colour, lw=0.9, zorder=6)
        self.own_words = ""

    def rename(self, words: str) -> None:
        self.own_words = words
        self.text.set_parse_math(True)

    def update(self, note: Note | None) -> None:
        self.text.set_visible(note is not None)
        self.line.set_visible(note is not None and note.target is not None)
        if note:
            self.text.set(text=self.own_words or note.words, position=note.place)
        if note and note.target:
            (x, y), (to_x, to_y) = note.place, note.target
            self.line.set_data([0.93 * x, to_x], [y, to_y])


class CostPanel:
    """The two losses, which never move, the two costs, and where each cost is above the loss."""

    def __init__(self, axes: Axes, subject: Subject, shapes: Shapes) -> None:
        self.axes = axes
        axes.set(xlabel=subject.margin_label, xlim=(-subject.z_max, subject.z_max))
        axes.set(
            ylabel="loss or cost of one round", ylim=(-0.028 * subject.loss_max, subject.loss_max)
        )
        axes.locator_params(nbins=6, steps=[1, 2, 5, 10])

        (surrogate,) = axes.plot(shapes.surrogate.z, shapes.surrogate.heights, **style.SURROGATE)
        zero_one = CurveWithAJump(axes, shapes.zero_one, style.ZERO_ONE, zorder=2)
        self.randomized = CurveWithAJump(axes, shapes.randomized, style.REPAIRED, zorder=4)
        self.plain = CurveWithAJump(axes, shapes.plain, style.PLAIN, zorder=4)
        self.strips = PolyCollection([], facecolor=style.AMBER, alpha=0.3, lw=0, zorder=3)
        self.strip_ends = (-subject.loss_max, 0.68 * subject.loss_max)  # below the legend
        self.excess = PolyCollection([], zorder=3.5, **EXCESS)
        axes.add_collection(self.strips)
        axes.add_collection(self.excess)

        self.fixed = [surrogate, zero_one.line, zero_one.open_dot]
        self.moving = [
            self.strips,
            self.excess,
            self.randomized.line,
            self.randomized.open_dot,
            self.plain.line,
            self.plain.open_dot,
        ]
        self.handles: dict[str, Artist] = {
            "surrogate": surrogate,
            "plain": self.plain.line,
            "randomized": self.randomized.line,
            "zero_one": zero_one.line,
        }
        for name, handle in self.handles.items():
            handle.set_label(subject.labels[name])
        self.legend = axes.legend(handles=self.handles.values(), **LEGEND, **OPAQUE)

    def update(self, shapes: Shapes) -> None:
        self.plain.update(shapes.plain)
        self.randomized.update(shapes.randomized)
        _fill(self.excess, shapes.excess)
        low, high = self.strip_ends
        _fill(self.strips, [[(a, low), (b, low), (b, high), (a, high)] for a, b in shapes.strips])


class BandPanel:
    """The gap map, over the band of the values that keep the gap at most 0."""

    def __init__(self, axes: Axes, subject: Subject) -> None:
        self.axes = axes
        axes.set(xlabel=subject.lead_name, xlim=(0, subject.z_max))
        axes.set(ylabel="chance of guessing, a", ylim=(-0.03, 1.5), yticks=[0, 0.5, 1])
        axes.locator_params("x", nbins=3, steps=[1, 2, 5, 10])

        self.band = PolyCollection([], lw=1, zorder=1, **BAND)
        self.closed = PolyCollection([], lw=1, zorder=1, **CLOSED)
        axes.add_collection(self.band)
        axes.add_collection(self.closed)
        (self.gap_map,) = axes.plot([], [], label="gap map", **style.REPAIRED)

        self.moving = [self.band, self.closed, self.gap_map]
        self.handles = [self.gap_map, Patch(label="feasible band", **BAND)]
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
    callouts: dict[str, Callout]


def loss_against_margin(subject: Subject, sliders: Sequence[Slider], ax: Any) -> MarginPicture:
    """The first slider is η."""
    figure, (left, right) = style.panels(*TITLES, height=3.8, widths=(5, 3), ax=ax)
    at_first = shapes_of(subject, *(slider.value for slider in sliders))
    costs = CostPanel(left, subject, at_first)
    band = BandPanel(right, subject)

    callouts = {name: Callout(left, colour) for name, colour in NOTE_COLOURS.items()}
    callouts["closed"] = Callout(right, style.BLACK)
    words = [callout.text for name, callout in callouts.items() if name != "cost"]  # it stays
    pointers = [callouts[name].line for name in ("excess", "repair", "gap", "closed")]

    def update(eta: float, *gap_map_settings: float) -> str:
        shapes = shapes_of(subject, eta, *gap_map_settings)
        costs.update(shapes)
        band.update(shapes)
        notes = notes_on(subject, shapes, eta)
        for name, callout in callouts.items():
            callout.update(notes.get(name))
        return subject.sentence(eta, *gap_map_settings)

    return MarginPicture(
        figure,
        ALT,
        update,
        sliders,
        moving=[*costs.moving, *band.moving, *words, *pointers],
        on_top=[costs.legend],
        notes=words,
        costs=costs,
        band=band,
        callouts=callouts,
    )
