"""The checks of chapter 9."""

import math

import numpy as np

from ...exercises import Argument, Check, Draw, agrees, flaw, proves
from ...exercises.intervals import interval
from ...learning.arrays import Array, outer, unit
from ...learning.losses.surrogates import LN2, Logistic
from ..givens import givens_of


def _round(draw: Draw) -> tuple[Array, Array, int]:
    W = draw.array((draw.whole(2, 4), draw.whole(1, 3)), -1, 1)
    x = draw.array(W.shape[1], -2, 2) * (1 if draw.index(4) else 4096)
    return W, x, draw.index(len(W))


def _natural_logarithm(K: float, p_y: float) -> Argument:
    loss = -np.log(p_y)
    yield (K - 1) / K - loss
    yield "=", (1 - 1 / K) - loss
    yield "<=", (1 - 1 / K) * loss - loss
    yield "=", -loss / K


def _no_factor_of_k(p: Array, y: float) -> Argument:
    K = len(p)
    p = p / p.sum()
    p_y = p[int(y)]
    delta = p - unit(int(y), K)
    ln2 = np.log(interval(2))
    loss = -np.log2(p_y)
    guess = (K - 1) / K
    yield guess + ln2**2 / 4 * np.sum((delta / ln2) ** 2) - loss
    yield "=", guess + delta @ delta / 4 - loss
    yield "<=", guess + abs(delta).sum() ** 2 / 4 - loss
    yield "=", guess + (1 - p_y) ** 2 - loss
    yield "<=", guess - np.log(p_y) / 2 - loss
    yield "=", guess - (1 - ln2 / 2) * loss
    yield "<=", guess - loss / 2
    yield "<=", np.log2(interval(K)) / 2 - loss / 2
    yield "=", np.log2(K * p_y) / 2
    yield "<=", 0


def _is_wrong_with_no_majority(p: Array, y: float) -> bool:
    is_a_forecast = abs(p.sum() - 1) < 1e-9 and 0 < p.min() <= p.max() < 1 / 2
    return is_a_forecast and y in range(len(p)) and y != p.argmax()


CHECKS: dict[str, Check] = {
    "9.1": agrees(
        lambda K, eta: (K - 1) / K - math.log2(K) + eta / 2 * (K - 1) / K / LN2**2,
        lambda draw: (draw.whole(3, 20), draw.number(0, 1)),
    ),
    "9.2": agrees(lambda W, x, y: outer(Logistic().gradient(W @ x, y), x), _round),
    "9.3": proves("g_sq <= X**2/ln(2)*ell", steps=5, **givens_of("9.3")),
    "9.4": flaw(
        _natural_logarithm,
        "whole K ≥ 3 and 0 < p_y < 1/2",
        lambda K, p_y: K >= 3 and K % 1 == 0 and 0 < p_y < 1 / 2,
    ),
    "9.5": flaw(
        _no_factor_of_k,
        "positive probabilities below 1/2 that add up to 1, and a true label y, counted from 0, that is not the top label",
        _is_wrong_with_no_majority,
        lists="p",
    ),
    "9.6": proves("B <= ln(2)*ell", **givens_of("9.6")),
}
