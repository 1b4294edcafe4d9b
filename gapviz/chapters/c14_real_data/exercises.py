"""The checks of chapter 14."""

import numpy as np

from ...exercises import Argument, Check, Draw, agrees, flaw, proves
from ...learning.arrays import Array
from ..givens import givens_of


def _centred(features: Array) -> Array:
    return np.array([x - (features[:t].mean(0) if t else 0) for t, x in enumerate(features)])


def _centred_and_scaled(features: Array) -> Array:
    rows = _centred(features)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def _table(draw: Draw) -> tuple[Array] | None:
    features = draw.array((draw.whole(2, 6), draw.whole(2, 3)), -4, 4)
    return (features,) if np.linalg.norm(_centred(features), axis=1).min() > 0.1 else None


def _comparator(draw: Draw) -> tuple[Array, float, float]:
    U = draw.array((draw.whole(2, 3), draw.whole(1, 3)), -2, 2)
    return U, draw.positive(1), draw.number(0, 0.9)


def _pays_its_mistakes(m: float) -> Argument:
    yield max(1 - m, 0)
    yield "=", 1 - min(m, 1)
    yield "<=", int(m <= 0)
    yield "<=", 1


CHECKS: dict[str, Check] = {
    "14.1": agrees(lambda U, eta, share: np.sum(U**2) / (2 * eta) / (1 - share), _comparator),
    "14.2": agrees(_centred_and_scaled, _table),
    "14.3": proves("(U_sq/scale**2)/(2*eta_new) == U_sq*X**2/(2*k)", steps=3, **givens_of("14.3")),
    "14.4": flaw(_pays_its_mistakes, "finite margins", lambda m: True),
}
