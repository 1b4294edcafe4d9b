"""The checks of chapter 4."""

import math

import numpy as np

from ...exercises.checks import Check, agrees, by_definition, flaw, proves, same
from ...learning.convex_game import play_convex
from ...learning.convex_learners import FTRL
from ...learning.convex_losses import Linear

SLOPES = [[1.0, 2.0], [3.0, -0.5], [-2.0, 0.5]]


def _clip(w: float) -> float:
    return min(1, max(-1, w))


CHECKS: dict[str, Check] = {
    "4.1": agrees(
        lambda n: play_convex(FTRL(1 / n), Linear(np.ones(n + 1))).regret[-1], (1,), (4,), (10,)
    ),
    "4.2": agrees(
        lambda slopes, eta, D: play_convex(FTRL(eta), Linear([*slopes, (0, 0)]), D).points[-1],
        (SLOPES, 0.1, 1),
        (SLOPES, 1, 2),
        (SLOPES[:2], 0.5, 1),
        ([[1.0, 2.0], [-1.0, -2.0]], 0.5, 1),
    ),
    "4.3": proves("1/(2*eta) + eta*T == (k + 1/k)/2*root"),
    "4.4": flaw(
        lambda G, g: math.isfinite(G + g),
        "finite numbers",
        lambda G, g: same(_clip(-(G + g)), _clip(-G - g)),
        lambda G, g: same(_clip(-G - g), _clip(_clip(-G) - g)),
        by_definition,
    ),
}
