"""Chapters 7 to 10."""

import math

from ..learning.arrays import Array, outer, unit
from ..learning.margins import margin_curves
from ..learning.surrogates import LN2, Hinge, Logistic, SmoothHinge
from .judges import Judge, agrees, at_most, flaw, proves, same


def _guess(s: Array) -> Array:
    a = SmoothHinge().gap_map(s)
    return (1 - a) * unit(s.argmax(), len(s)) + a / len(s)


def _picture_gap(z: float) -> float:
    curves = margin_curves(z)
    return float((1 - z) ** 2 / 2 + curves.plain - curves.surrogate)


SCORES = [([2.0, 0.5, 1.0], 1), ([0.2, 0.6, 0.1], 1), ([3.0, -1.0], 0), ([-2.0, -1.5, -4, -1.9], 3)]
WEIGHTS = [[0.5, 0.0], [0.1, 0.3], [-0.4, 0.2]]

JUDGES: dict[str, Judge] = {
    "7.1": agrees(lambda s, y: Hinge().ordinary_value(s, y), *SCORES),
    "7.2": agrees(
        lambda W, x, y: outer(SmoothHinge().gradient(W @ x, y), x),
        *((WEIGHTS, x, y) for x in ([1.0, 0.5], [-1.0, 2.0], [4.0, 0.0]) for y in (0, 2)),
    ),
    "7.3": proves("2*M - M <= 2*D**2*X**2"),
    "7.4": flaw(
        lambda m, length, X: 0 < m < 1 and 0 <= length <= X,
        "0 < m < 1 and 0 ≤ length ≤ X",
        lambda m, length, X: same(2 * (2 * (1 - m) * length) ** 2, 8 * (1 - m) ** 2 * length**2),
        lambda m, length, X: at_most(8 * (1 - m) ** 2 * length**2, 8 * length**2),
        lambda m, length, X: at_most(8 * length**2, 8 * X),
    ),
    "8.1": agrees(lambda c: c / 4, (0.2,), (0.5,), (0.9,), (1,)),
    "8.2": agrees(_guess, *((s,) for s, _ in SCORES), ([0.0, 0.0, 0.0],)),
    "8.3": proves("red - green <= 0", "0 < z < 1"),
    "8.4": flaw(
        lambda z: z > 0,
        "z > 0",
        lambda z: same(_picture_gap(z), (1 - z) ** 2 / 2 + (1 - z) ** 2 / 4 - (1 - z) ** 2),
        lambda z: same((1 - z) ** 2 * (1 / 2 + 1 / 4 - 1), -((1 - z) ** 2) / 4),
        lambda z: at_most(-((1 - z) ** 2) / 4, 0),
    ),
    "9.1": agrees(
        lambda K, eta: (K - 1) / K - math.log2(K) + eta / 2 * (K - 1) / K / LN2**2,
        (3, 0),
        (4, 0.1),
        (3, 0.5),
        (10, 1),
    ),
    "9.2": agrees(
        lambda W, x, y: outer(Logistic().gradient(W @ x, y), x),
        (WEIGHTS, [1.0, 0.5], 0),
        (WEIGHTS, [-1.0, 2.0], 2),
        (WEIGHTS, [1e4, 0.0], 1),
    ),
    "9.3": proves("g_sq <= X**2/ln(2)*ell"),
    "9.4": flaw(
        lambda K, p_y: K >= 3 and K % 1 == 0 and 0 < p_y < 1 / 2,
        "whole K ≥ 3 and 0 < p_y < 1/2",
        lambda K, p_y: same((K - 1) / K, 1 - 1 / K),
        lambda K, p_y: at_most(1 - 1 / K, (1 - 1 / K) * -math.log(p_y)),
        lambda K, p_y: same((1 - 1 / K) * -math.log(p_y) + math.log(p_y), math.log(p_y) / K),
    ),
    "10.1": agrees(lambda K: (1 / (K + 1), 1 / (K + 1), (K + 1) / 2), (2,), (3,), (10,)),
    "10.2": agrees(
        lambda s, y, beta: Hinge(beta).value(s, y),
        *((s, y, beta) for s, y in SCORES for beta in (0.25, 0.5)),
        ([0.5, 0.0], 0, 0.5),
    ),
    "10.3": proves("eta*X**2 - beta <= 0"),
    "10.4": flaw(
        lambda K: K >= 2 and K % 1 == 0,
        "whole K ≥ 2",
        lambda K: same(Hinge().eta(K, 1), (1 - 1 / K) / K),
        lambda K: at_most((1 - 1 / K) / K, (1 / K) / K),
        lambda K: at_most((1 / K) / K, 1 / K),
    ),
}
