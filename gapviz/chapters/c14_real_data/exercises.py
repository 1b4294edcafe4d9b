"""The checks of chapter 14."""

from typing import Any

import numpy as np

from ...exercises.checks import Check, agrees, at_most, flaw, proves, same
from ...learning.arrays import Array


def _centred_online(features: Array) -> Any:
    centred = [x - (features[:t].mean(0) if t else 0) for t, x in enumerate(features)]
    return [x / (np.linalg.norm(x) or 1) for x in centred]


CHECKS: dict[str, Check] = {
    "14.1": agrees(
        lambda U, eta, share: np.sum(U**2) / (2 * eta) / (1 - share),
        ([[1.0, 2.0], [0.0, -2.0]], 0.1, 0.5),
        ([[3.0], [4.0]], 0.03, 0.25),
    ),
    "14.2": agrees(_centred_online, ([[1.0, 10.0], [3.0, 0.0], [2.0, 2.0], [0.0, 4.0]],)),
    "14.3": proves("(U_sq/scale**2)/(2*eta_new) == U_sq*X**2/(2*k)"),
    "14.4": flaw(
        lambda m: np.isfinite(m),
        "finite margins",
        lambda m: same(max(1 - m, 0), 1 - min(m, 1)),
        lambda m: at_most(1 - min(m, 1), m <= 0),
        lambda m: at_most(m <= 0, 1),
    ),
}
