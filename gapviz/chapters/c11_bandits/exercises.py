"""The checks of chapter 11."""

import numpy as np

from ...exercises.checks import Check, agrees, at_most, by_definition, flaw, proves
from ...learning.arrays import Array, softmax


def _exp3(arms: Array, losses: Array, N: int, eta: float) -> Array:
    L = np.zeros(N)
    for arm, loss in zip(arms, losses, strict=True):
        L[arm] += loss / softmax(-eta * L)[arm]
    return softmax(-eta * L)


CHECKS: dict[str, Check] = {
    "11.1": agrees(lambda loss, P: loss**2 * (1 - P) / P, (0.6, 0.2), (1, 0.5), (0.3, 1)),
    "11.2": agrees(_exp3, ([0], [1.0], 2, 0.5), ([0, 2, 0, 1], [1.0, 0.5, 0.25, 0.0], 3, 0.8)),
    "11.3": proves("P*(P*(ell/P)**2) <= 1"),
    "11.4": flaw(
        lambda loss, P: 0 <= loss <= 1 and 0 < P <= 1,
        "0 ≤ loss ≤ 1 and 0 < P ≤ 1",
        by_definition,
        lambda loss, P: at_most(loss / P, 1),
        by_definition,
    ),
}
