"""The checks of chapter 10."""

from ...exercises.checks import Check, agrees, at_most, flaw, proves, same
from ...learning.surrogates import Hinge

SCORES = [([2.0, 0.5, 1.0], 1), ([0.2, 0.6, 0.1], 1), ([3.0, -1.0], 0), ([-2.0, -1.5, -4, -1.9], 3)]


CHECKS: dict[str, Check] = {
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
