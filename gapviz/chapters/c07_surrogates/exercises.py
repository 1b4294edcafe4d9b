"""The checks of chapter 7."""

import numpy as np

from ...exercises import Argument, Check, Draw, agrees, flaw, proves
from ...exercises.intervals import interval
from ...learning.arrays import Array, outer
from ...learning.losses.surrogates import Hinge, SmoothHinge
from ..givens import givens_of


def _scores_and_label(draw: Draw) -> tuple[Array, int]:
    s = draw.array(draw.whole(2, 5), -2, 2)
    return s, draw.index(len(s))


def _round_with_one_rival(draw: Draw) -> tuple[Array, Array, int] | None:
    W = draw.array((draw.whole(2, 4), draw.whole(1, 3)), -1, 1)
    x = draw.array(W.shape[1], -2, 2)
    y = draw.index(len(W))
    others = np.delete(W @ x, y)
    return (W, x, y) if np.sum(others == others.max()) == 1 else None


def _square_forgotten(m: float, length: float, X: float) -> Argument:
    yield 2 * (2 * (1 - m) * length) ** 2
    yield "=", 8 * (1 - m) ** 2 * length**2
    yield "<=", 8 * length**2
    yield "<=", 8 * X


def _mistakes_against_mistakes(v: Array, u: float) -> Argument:
    w = interval(np.zeros(len(v) + 1))
    for t, step in enumerate(v):
        w[t + 1] = w[t] + step * (w[t] * step <= 0)
    wrong = w[:-1] * v <= 0
    A = (w - u) ** 2
    steps = np.sum(v[wrong] ** 2) / 2
    yield wrong.sum() - np.sum(u * v <= 0)
    yield "<=", np.sum(1 - (u * v[wrong] <= 0))
    yield "<=", np.sum(1 - np.maximum(1 - u * v[wrong], 0))
    yield "<=", np.sum(u * v[wrong])
    yield "<=", (u - w[:-1][wrong]) @ v[wrong]
    yield "=", np.sum(-np.diff(A)[wrong]) / 2 + steps
    yield "=", (A[0] - A[-1]) / 2 + steps
    yield "<=", u**2 / 2 + steps
    yield "<=", u**2 / 2 + wrong.sum() / 2


CHECKS: dict[str, Check] = {
    "7.1": agrees(lambda s, y: Hinge().ordinary_value(s, y), _scores_and_label),
    "7.2": agrees(
        lambda W, x, y: outer(SmoothHinge().gradient(W @ x, y), x), _round_with_one_rival
    ),
    "7.3": proves("2*M - M <= 2*D**2*X**2", steps=3, **givens_of("7.3")),
    "7.4": flaw(
        _square_forgotten,
        "0 < m < 1 and 0 ≤ length ≤ X",
        lambda m, length, X: 0 < m < 1 and 0 <= length <= X,
    ),
    "7.5": flaw(_mistakes_against_mistakes, "v from -1 to 1", lambda v, u: abs(v) <= 1, lists="v"),
    "7.6": proves("M <= X**2*norm(u)**2", **givens_of("7.6")),
}
