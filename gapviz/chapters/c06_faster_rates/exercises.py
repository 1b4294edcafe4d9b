"""The checks of chapter 6."""

import math
from typing import Any

import numpy as np

from ...exercises.checks import (
    Check,
    agrees,
    at_most,
    flaw,
    proves,
    same,
)
from ...learning.arrays import Array


def _bayes(biases: Array, past: Array) -> Any:
    return np.average(biases, weights=np.where(past[:, None], biases, 1 - biases).prod(0))


CHECKS: dict[str, Check] = {
    "6.1": agrees(lambda B: 1 / (2 * B**2), (1,), (2,), (0.5,)),
    "6.2": agrees(
        _bayes, ([0.2, 0.8], [1]), ([0.1, 0.5, 0.7], [1, 0, 0, 1, 1]), ([0.3, 0.9], [0, 0])
    ),
    "6.3": proves("alpha*slope**2 <= bend"),
    "6.4": flaw(
        lambda a, b: min(a, b) >= 0 and max(a, b) <= 1,
        "forecasts from 0 to 1",
        lambda a, b: same(1 - (a + b) / 2, (1 - a + 1 - b) / 2),
        lambda a, b: same(math.exp((a + b) / 2 - 1), math.sqrt(math.exp(a - 1) * math.exp(b - 1))),
        lambda a, b: at_most((math.exp(a - 1) + math.exp(b - 1)) / 2, math.exp((a + b) / 2 - 1)),
    ),
}
