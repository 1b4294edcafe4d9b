"""The checks of the tour. They go on from the start page's warm-ups."""

import numpy as np

from ...exercises import Check, Draw, agrees, passes
from ...learning.arrays import Array
from ...learning.losses.surrogates import smooth_hinge, smooth_hinge_slope
from ...learning.margins import four_curves


def _gap(z: float, a: float, eta: float) -> float:
    margin = np.array(z)
    curves = four_curves(margin, smooth_hinge(margin), smooth_hinge_slope(margin), np.array(a), eta)
    return float(curves.randomized - curves.surrogate)


def _rate(draw: Draw) -> float:
    return draw.positive(1) / 4


def _breaks_the_straight_map(z: Array, eta: float) -> str | None:
    if z.shape or not np.isfinite(z):
        return "a margin is one finite number."
    gap = _gap(float(z), 1 - min(1, abs(float(z))), eta)
    return None if gap > 0 else f"the gap there is {gap:z.3g}, which is not positive."


CHECKS: dict[str, Check] = {
    "0.4": agrees(
        _gap,
        lambda draw: (draw.number(-2, 0), draw.number(0, 1), _rate(draw)),
    ),
    "0.5": agrees(
        lambda z, eta: 2 * (1 - 2 * eta) * (1 - z) ** 2,
        lambda draw: ((3 + draw.positive(4)) / 8, _rate(draw)),
    ),
    "0.6": passes(_breaks_the_straight_map, lambda draw: (_rate(draw),)),
}
