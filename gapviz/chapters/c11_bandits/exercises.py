"""The checks of chapter 11."""

import numpy as np

from ...exercises import Argument, Check, Draw, agrees, flaw, proves
from ...learning.arrays import Array, softmax
from ..givens import givens_of


def _exp3(arms: Array, losses: Array, N: int, eta: float) -> Array:
    L = np.zeros(N)
    for arm, loss in zip(arms, losses, strict=True):
        L[arm] += loss / softmax(-eta * L)[arm]
    return softmax(-eta * L)


def _pulls(draw: Draw) -> tuple[Array, Array, int, float] | None:
    N = draw.whole(2, 4)
    arms = draw.rng.integers(N, size=draw.whole(1, 5))
    losses = draw.array(len(arms), 0, 1)
    eta = draw.positive(1)
    chances = (_exp3(arms[:t], losses[:t], N, eta)[arm] for t, arm in enumerate(arms))
    return (arms, losses, N, eta) if all(P > 0.02 for P in chances) else None  # a likely game


def _bounded_estimates(loss: float, P: float) -> Argument:
    yield loss / P
    yield "<=", max(0, loss / P)
    yield "<=", max(0, 1)
    yield "=", 1


CHECKS: dict[str, Check] = {
    "11.1": agrees(
        lambda loss, P: loss**2 * (1 - P) / P, lambda draw: (draw.number(0, 1), draw.positive(1))
    ),
    "11.2": agrees(_exp3, _pulls),
    "11.3": proves("P*(P*(ell/P)**2) <= 1", steps=3, simplified_away=["P"], **givens_of("11.3")),
    "11.4": flaw(
        _bounded_estimates,
        "0 ≤ loss ≤ 1 and 0 < P ≤ 1",
        lambda loss, P: 0 <= loss <= 1 and 0 < P <= 1,
    ),
}
