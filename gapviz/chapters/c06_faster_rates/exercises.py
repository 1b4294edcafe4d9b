"""The checks of chapter 6."""

from typing import Any

import numpy as np

from ...exercises import Argument, Check, agrees, flaw, proves
from ...learning.arrays import Array
from ..givens import givens_of


def _bayes(biases: Array, past: Array) -> Any:
    return np.average(biases, weights=np.where(past[:, None], biases, 1 - biases).prod(0))


def _log_concave(a: float, b: float) -> Argument:
    f = lambda q: 1 - q
    yield np.exp(-f((a + b) / 2))
    yield "=", np.exp(-(f(a) + f(b)) / 2)
    yield "=", np.sqrt(np.exp(-f(a)) * np.exp(-f(b)))
    yield ">=", (np.exp(-f(a)) + np.exp(-f(b))) / 2


CHECKS: dict[str, Check] = {
    "6.1": agrees(lambda B: 1 / (2 * B**2), lambda draw: (draw.positive(5),)),
    "6.2": agrees(
        _bayes, lambda draw: (draw.array(draw.whole(1, 4), 0.1, 0.9), draw.bits(draw.whole(1, 8)))
    ),
    "6.3": proves("alpha*slope**2 <= bend", steps=3, **givens_of("6.3")),
    "6.4": flaw(_log_concave, "forecasts from 0 to 1", lambda a, b: 0 <= a <= 1 and 0 <= b <= 1),
}
