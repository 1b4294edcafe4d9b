"""The lines and regions of the K = 2 picture. They need only NumPy, so a web page draws them too."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..learning.arrays import Array
from ..learning.margins import (
    MarginCurves,
    band_edges,
    gap_failure,
    gap_verdict,
    rate_both_ways,
    smooth_hinge_curves,
)

TITLES = ("If cost ≤ loss, surrogate regret is constant", "How often to guess")
THINNEST_STRIP = 0.0096  # as a share of z_max

Interval = tuple[float, float]
Point = tuple[float, float]


@dataclass(frozen=True)
class Subject:
    """What the picture is of. The three functions take the sliders' values, `curves` after z."""

    curves: Callable[..., MarginCurves]
    positive_gap: Callable[..., Sequence[Interval]]
    sentence: Callable[..., str]
    loss_name: str
    margin_name: str = "z"
    lead_name: str = "|z|"
    rows: int = 1  # of weights, for which η is counted
    z_max: float = 1.25
    loss_max: float = 2.5
    points: int = 76  # on each side of z = 0

    @property
    def labels(self) -> dict[str, str]:
        """The legend of the left panel."""
        return {
            "surrogate": self.loss_name,
            "plain": "plain cost (a = 0)",
            "randomized": "randomized cost",
            "zero_one": "zero-one loss",
        }

    @property
    def margin_label(self) -> str:
        return f"← wrong        margin {self.margin_name}        right →"


SMOOTH_HINGE = Subject(
    curves=smooth_hinge_curves,
    positive_gap=lambda eta, strength, power: gap_failure(eta, strength, power).stretches(),
    sentence=gap_verdict,
    loss_name="smooth hinge",
)


class Curve(NamedTuple):
    """A NaN among its points lifts the pen, so that a jump is not drawn as a wall."""

    z: Array
    heights: Array
    at_zero: float
    right_limit: float | None  # as z falls to 0; None unless the curve jumps there


class Note(NamedTuple):
    """Words that start at a place in the picture, and the point that they are about."""

    words: str
    place: Point
    target: Point | None = None


class Shapes(NamedTuple):
    """The left panel has four curves, the excess and the strips. The rest is the right panel."""

    zero_one: Curve
    surrogate: Curve
    plain: Curve
    randomized: Curve
    excess: list[Array]  # polygons where the plain cost is above the loss
    strips: list[Interval]  # where the gap is positive
    gap_map: tuple[Array, Array]  # |z|, and a
    band: list[Array]  # polygons of the a that keep the gap at most 0
    closed: list[Array]  # polygons where the band's floor is above its ceiling


def shapes_of(subject: Subject, *values: float) -> Shapes:
    """At these values of the sliders."""
    above_zero = 1e-12 * subject.z_max
    left_half = np.linspace(-subject.z_max, 0, subject.points)
    right_half = np.linspace(above_zero, subject.z_max, subject.points)
    z = np.concatenate([left_half, right_half])
    curves = subject.curves(z, *values)

    # A sliver is widened until it can be seen.
    thinnest = THINNEST_STRIP * subject.z_max
    strips = [(min(start, stop - thinnest), stop) for start, stop in subject.positive_gap(*values)]

    lead = np.linspace(above_zero, subject.z_max, max(201, subject.points))
    when_wrong = subject.curves(-lead, *values)
    when_right = subject.curves(lead, *values)
    floor, ceiling = band_edges(when_wrong, when_right)
    is_open = floor <= ceiling + 1e-9

    return Shapes(
        zero_one=_curve(z, curves.zero_one, subject.loss_max),
        surrogate=_curve(z, curves.surrogate, subject.loss_max),
        plain=_curve(z, curves.plain, subject.loss_max),
        randomized=_curve(z, curves.randomized, subject.loss_max),
        excess=_excess(z, curves),
        strips=strips,
        gap_map=(lead, when_right.gap_map),
        band=_polygons(lead, floor, ceiling, where=is_open),
        closed=_polygons(lead, np.minimum(floor, 1), np.maximum(ceiling, 0), where=~is_open),
    )


def notes_on(subject: Subject, shapes: Shapes, eta: float) -> dict[str, Note]:
    """They make the argument, and name each region that is drawn. "closed" is in the right panel."""

    def place(across: float, up: float) -> Point:
        return across * subject.z_max, up * subject.loss_max

    notes = {}
    if subject.loss_max < 5:  # else there is no room under the zero-one loss
        rate = rate_both_ways(eta, subject.rows).replace(" (", "\n(")
        notes["rate"] = Note(f"η = {rate}", place(-0.97, 0.065))
        notes["cost"] = Note("cost = P(mistake)\n           + (η/2)‖g‖²", place(-0.97, 0.2))
    if shapes.excess:
        words = "without guessing, the\ncost is above the loss"
        notes["excess"] = _note_on(shapes.excess[0], words, place(0.22, 0.48))
    if shapes.strips:
        words_at = place(0.42, 0.35)
        middle = sum(shapes.strips[0]) / 2
        target = (middle, 0.3 * subject.loss_max) if middle < 0.8 * words_at[0] else None
        notes["gap"] = Note("shaded: gap > 0", words_at, target)
    elif shapes.excess:
        target = (0, shapes.randomized.at_zero)
        notes["repair"] = Note("with guessing, it\nis never above", place(0.42, 0.33), target)
    if shapes.closed:
        words = "no gap map\nworks here"
        notes["closed"] = _note_on(shapes.closed[0], words, (0.4 * subject.z_max, 1.1))
    return notes


def _note_on(polygon: Array, words: str, place: Point) -> Note:
    """It points between the lower and the upper edge, and to the left, away from its own words."""
    lower = polygon[: len(polygon) // 2]
    upper = polygon[::-1][: len(lower)]
    inside = ((lower + upper) / 2)[lower[:, 0] < 0.8 * place[0]]
    return Note(words, place, tuple(inside[len(inside) // 2]) if len(inside) else None)


def _excess(z: Array, curves: MarginCurves) -> list[Array]:
    is_above = curves.plain > curves.surrogate + 1e-9
    is_above[:-1] |= is_above[1:]  # from the point before, so that it reaches the crossing
    return _polygons(z, np.minimum(curves.surrogate, curves.plain), curves.plain, is_above)


def _curve(z: Array, heights: Array, loss_max: float) -> Curve:
    """Lift the pen at z = 0, and at any other jump, as where a design's loss is switched off."""
    middle = len(z) // 2
    at_zero, right_limit = heights[middle - 1 : middle + 1]
    if abs(right_limit - at_zero) <= 1e-9 * loss_max:
        right_limit = None

    # A jump is a step that can be seen, and is far larger than the steps on both sides of it.
    steps = abs(np.diff(heights))
    neighbours = np.maximum(steps[:-2], steps[2:])
    follows_a_jump = np.zeros(len(z), bool)
    follows_a_jump[2:-1] = steps[1:-1] > np.maximum(loss_max / 200, 4 * neighbours)
    follows_a_jump[middle - 1 : middle + 1] = False  # the two points at z = 0 stay
    heights = np.where(follows_a_jump, np.nan, heights)

    lifted_z = np.insert(z, middle, np.nan)
    return Curve(lifted_z, np.insert(heights, middle, np.nan), at_zero, right_limit)


def _polygons(x: Array, low: Array, high: Array, where: Array) -> list[Array]:
    """The regions between two curves: along the lower one, and back along the upper one."""
    lower = np.column_stack([x, low])
    upper = np.column_stack([x, high])
    return [np.concatenate([lower[run], upper[run][::-1]]) for run in true_runs(where)]


def true_runs(mask: Array) -> list[slice]:
    """Each run of neighbouring entries that are true."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return [slice(start, stop) for start, stop in edges.reshape(-1, 2)]
