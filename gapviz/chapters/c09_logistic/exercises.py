"""The checks of chapter 9."""

import math

from ...exercises.checks import Check, agrees, at_most, flaw, proves, same
from ...learning.arrays import outer
from ...learning.surrogates import LN2, Logistic

WEIGHTS = [[0.5, 0.0], [0.1, 0.3], [-0.4, 0.2]]


CHECKS: dict[str, Check] = {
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
}
