"""The checks of chapter 1."""

import math
from typing import Any

import numpy as np

from ...exercises import Argument, Check, Draw, agrees, flaw, proves
from ...learning.arrays import Array
from ..givens import givens_of


def _regret(guesses: Array, bits: Array) -> Any:
    return (guesses != bits).sum() - min(bits.sum(), (1 - bits).sum())


def _imagined_majority(past: Array, T: int) -> Any:
    later = T - len(past) - 1
    guess = lambda ones: (1 + np.sign(2 * (past.sum() + ones) - T + 1)) / 2
    return sum(math.comb(later, ones) * guess(ones) for ones in range(later + 1)) / 2**later


def _unfinished_game(draw: Draw) -> tuple[Array, int]:
    T = draw.whole(1, 12)
    return draw.bits(draw.index(T)), T


def _cover_for_everybody(q: float, n: float) -> Argument:
    yield 100 * max(q, 1 - q) - min(n, 100 - n)
    yield ">=", 100 - min(n, 100 - n)
    yield ">=", 100 - 50
    yield "=", 50


def _repeat_the_last_bit(y: Array) -> Argument:
    T = len(y)
    last = np.r_[0, y[:-1]]
    n = y.sum()
    best = min(n, T - n)
    yield _regret(last, y)
    yield "=", np.sum(last != y) - best
    yield "=", np.sum((last - y) ** 2) - best
    yield "=", np.sum(last + y - 2 * last * y) - best
    yield "<=", 2 * n - 2 * last @ y - best
    yield "<=", 2 * n - 2 * n**2 / T - best
    yield "=", 2 * n * (T - n) / T - best
    yield "=", best - 2 * best**2 / T
    yield "=", T / 8 - (T - 4 * best) ** 2 / (8 * T)
    yield "<=", T / 8


CHECKS: dict[str, Check] = {
    "1.1": agrees(_regret, lambda draw: tuple(draw.bits((2, draw.whole(1, 10))))),
    "1.2": agrees(_imagined_majority, _unfinished_game),
    "1.3": proves("mistake >= 1/2", steps=3, **givens_of("1.3")),
    "1.4": flaw(
        _cover_for_everybody,
        "0 ≤ q ≤ 1 and whole n from 0 to 100",
        lambda q, n: 0 <= q <= 1 and n in range(101),
    ),
    "1.5": flaw(_repeat_the_last_bit, "bits", lambda y: np.isin(y, (0, 1)), lists="y"),
    "1.6": proves("R_T >= T/2 - epsilon*T", **givens_of("1.6")),
}
