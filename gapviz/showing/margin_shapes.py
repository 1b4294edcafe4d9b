"""The shapes of the K = 2 picture, without Matplotlib, so that a web page can draw them too."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..learning.arrays import Array
from ..learning.margins import MarginCurves, feasible_band, gap_failure, gap_verdict, margin_curves

TITLES = "Is the cost at most the surrogate loss?", "The gap map in its band"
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

    curves: Callable[..., MarginCurves]  # of the margins
    failures: Callable[..., Sequence[tuple[float, float]]]  # the stretches with a positive gap
    verdict: Callable[..., str]
    loss: str = LABELS["surrogate"]
    margin: str = "margin z"
    lead: str = "|z|"
    reach: float = 1.25
    top: float = 2.5
    points: int = 76  # on each side of 0


def runs(where: Array) -> Array:
    """The start of each run of points at which `where` holds, and the place after its end."""
    return np.flatnonzero(np.diff(where, prepend=False, append=False)).reshape(-1, 2)


def between(x: Array, low: Array, high: Array, where: Array) -> list[Array]:
    """One polygon for each run of points at which `where` holds."""
    return [
        np.concatenate([np.c_[x[i:j], low[i:j]], np.c_[x[i:j], high[i:j]][::-1]])
        for i, j in runs(where)
    ]


def _lifted(z: Array, values: Array, top: float) -> tuple[Array, Array]:
    """A NaN lifts the pen, so that a jump, at 0 or at a switch, is not drawn as a wall."""
    steps = abs(np.diff(values))
    jumps = steps[1:-1] > np.maximum(top / 200, 4 * np.maximum(steps[:-2], steps[2:]))
    middle = len(z) // 2
    values = np.where(np.r_[False, False, jumps, False] & (abs(z) > z[middle]), np.nan, values)
    return np.insert(z, middle, np.nan), np.insert(values, middle, np.nan)


class Curve(NamedTuple):
    """Its value at z = 0, and its limit from the right if it jumps there."""

    z: Array
    values: Array
    at_zero: float
    limit: float | None


class Shapes(NamedTuple):
    curves: dict[str, Curve]  # by their names in LABELS
    shaded: list[tuple[float, float]]  # where the gap is positive
    gap_map: tuple[Array, Array]
    band: list[Array]  # polygons, as is the next
    closed: list[Array]  # where no gap map works


def shapes(subject: Subject, *values: float) -> Shapes:
    """At these values of the sliders."""
    reach = subject.reach
    near_zero = 1e-12 * reach
    z = np.r_[np.linspace(-reach, 0, subject.points), np.linspace(near_zero, reach, subject.points)]
    u = np.linspace(near_zero, reach, max(201, subject.points))

    def curve(heights: Array) -> Curve:
        left, right = heights[subject.points - 1 :][:2]
        jumps = abs(right - left) > 1e-9 * subject.top
        return Curve(*_lifted(z, heights, subject.top), left, right if jumps else None)

    heights = vars(subject.curves(z, *values))
    thinnest = THINNEST_SHADE * reach
    ahead = subject.curves(u, *values)
    floor, ceiling = feasible_band(subject.curves(-u, *values), ahead)
    is_open = floor <= ceiling + 1e-9
    return Shapes(
        {name: curve(heights[name]) for name in heights if name in LABELS},
        [(min(start, stop - thinnest), stop) for start, stop in subject.failures(*values)],
        (u, ahead.gap_map),
        between(u, floor, ceiling, is_open),
        between(u, np.minimum(floor, 1), np.maximum(ceiling, 0), ~is_open),
    )


SMOOTH_HINGE = Subject(margin_curves, lambda *values: gap_failure(*values).stretches(), gap_verdict)
