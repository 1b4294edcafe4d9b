"""The checks of chapter 0."""

import math

from ...exercises.checks import (
    Check,
    agrees,
)

CHECKS: dict[str, Check] = {
    "0.1": agrees(lambda A, B: math.sqrt(A / B), (4, 1), (2, 50), (0.3, 0.7)),
    "0.2": agrees(
        lambda length_a, length_b, inner: length_a**2 + length_b**2 - 2 * inner,
        (3, 4, 0),
        (1, 2, -1.5),
    ),
    "0.3": agrees(lambda a, K: a * (K - 1) / K, (1, 2), (0.3, 10), (0.5, 3)),
}
