"""The checks of chapter 1."""

import itertools
from typing import Any

import numpy as np

from ...exercises.checks import (
    Check,
    agrees,
    at_most,
    by_definition,
    flaw,
    proves,
)
from ...learning.arrays import Array


def _imagined_majority(past: Array, T: int) -> Any:
    futures = itertools.product((0, 1), repeat=T - len(past) - 1)
    return np.mean([(1 + np.sign(2 * (past.sum() + sum(rest)) - T + 1)) / 2 for rest in futures])


CHECKS: dict[str, Check] = {
    "1.1": agrees(
        lambda guesses, bits: (guesses != bits).sum() - min(bits.sum(), (1 - bits).sum()),
        ([0, 1, 0, 1], [1, 0, 1, 0]),
        ([0, 0, 1], [1, 1, 1]),
        ([1, 1, 0], [0, 0, 0]),
        ([0, 0, 1, 1], [0, 0, 1, 1]),
    ),
    "1.2": agrees(_imagined_majority, ([1], 2), ([1], 3), ([0, 1], 5), ([1, 1, 0], 8), ([0, 0], 9)),
    "1.3": proves("mistake >= 1/2"),
    "1.4": flaw(
        lambda q, n: 0 <= q <= 1 and n in range(101),
        "0 ≤ q ≤ 1 and whole n from 0 to 100",
        lambda q, n: at_most(100, 100 * max(q, 1 - q)),
        lambda q, n: min(n, 100 - n) <= 50,
        by_definition,
    ),
}
