"""The checks of chapter 0."""

import math

from ...exercises import Check, Draw, agrees


def _two_vectors(draw: Draw) -> tuple[float, ...]:
    length_u = draw.positive(4)
    length_v = draw.positive(4)
    return length_u, length_v, draw.number(-1, 1) * length_u * length_v


CHECKS: dict[str, Check] = {
    "0.1": agrees(lambda A, B: math.sqrt(A / B), lambda draw: (draw.positive(9), draw.positive(9))),
    "0.2": agrees(
        lambda length_u, length_v, inner: length_u**2 + length_v**2 - 2 * inner, _two_vectors
    ),
    "0.3": agrees(
        lambda a, K: a * (K - 1) / K, lambda draw: (draw.number(0, 1), draw.whole(2, 12))
    ),
}
