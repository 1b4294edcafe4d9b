"""The checks of the tour. They go on from the start page's warm-ups."""

import numpy as np

from ...exercises import Check, Draw, agrees
from ...learning.losses.surrogates import smooth_hinge, smooth_hinge_slope
from ...learning.margins import four_curves


def _gap(z: float, a: float, eta: float) -> float:
    margin = np.array(z)
    curves = four_curves(margin, smooth_hinge(margin), smooth_hinge_slope(margin), np.array(a), eta)
    return float(curves.randomized - curves.surrogate)


def _rate(draw: Draw) -> float:
    return draw.positive(1) / 4


CHECKS: dict[str, Check] = {
    "0.4": agrees(
        _gap,
        lambda draw: (draw.number(-2, 0), draw.number(0, 1), _rate(draw)),
    ),
    "0.5": agrees(
        lambda z, eta: 2 * (1 - 2 * eta) * (1 - z) ** 2,
        lambda draw: ((3 + draw.positive(4)) / 8, _rate(draw)),
    ),
    "0.6": agrees(lambda eta: 1 - 1 / (4 * (1 - 2 * eta)), lambda draw: (_rate(draw),)),
}
