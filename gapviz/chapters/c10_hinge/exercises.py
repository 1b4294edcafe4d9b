"""The checks of chapter 10."""

from typing import Any

import numpy as np

from ...exercises import Argument, Check, Draw, agrees, flaw, plays, proves
from ...exercises.answers import first_difference
from ...learning.arrays import Array, unit
from ...learning.games.validation import ask, distribution, fresh_copy
from ...learning.learners.classifiers import Gaptron, Sizes
from ...learning.losses.surrogates import Hinge
from ..givens import givens_of


def _round_and_switch(draw: Draw) -> tuple[Array, int, float]:
    s = draw.array(draw.whole(2, 4), -1, 1)
    return s, draw.index(len(s)), draw.number(0, 1)


def _stream(draw: Draw) -> tuple[int, float, Array, Array]:
    K = draw.whole(2, 4)
    X = 2.0 ** draw.index(2)
    features = draw.array((draw.whole(1, 14), draw.whole(1, 2)), -1, 1) * X
    features[np.linalg.norm(features, axis=1) > X] /= 2
    if K == 3:  # its rate is rounded, so a tie could fall either way
        features = (0.9 * features + draw.rng.uniform(0.01, 0.05, features.shape)).round(4)
    usual = (features[:, 0] > 0) * draw.index(K)
    return K, X, features, np.array([y if draw.index(3) else draw.index(K) for y in usual])


def _plays_as_gaptron(Learner: Any, K: int, X: float, features: Array, labels: Array) -> str | None:
    def predictions(learner: Any) -> Array:
        learner = fresh_copy(learner, Sizes(len(labels), K, features.shape[1], X))
        rows = []
        for t, (x, y) in enumerate(zip(features, labels.tolist(), strict=True)):
            rows.append(ask(t, "predict", learner.predict, x.copy(), size=K, rule=distribution(K)))
            learner.update(x.copy(), y, 1)
        return np.array(rows)

    return first_difference(predictions(Learner()), predictions(Gaptron("hinge")))


def _another_argument(K: float) -> Argument:
    beta = 1 / K
    yield min(beta, (1 - beta) / K)
    yield "=", (1 - beta) / K
    yield "<=", beta / K
    yield "<=", beta


def _margin(s: Array, y: float) -> float:
    return s[int(y)] - np.delete(s, int(y)).max()


def _the_switched_hinge_is_convex(s: Array, u: Array, y: float) -> Argument:
    label = int(y)
    r = max((k for k in range(len(s)) if k != label), key=lambda k: s[k])
    m = _margin(s, y)
    m_U = _margin(u, y)
    phi = lambda m: max(1 - m, 0) * (m <= 1 / len(s))
    change = (unit(r, len(s)) - unit(label, len(s))) @ (u - s)
    yield phi(m) + change
    yield "=", 1 - m + change
    yield "=", 1 - s[label] + s[r] + change
    yield "=", 1 - s[label] + s[r] + (u[r] - s[r]) - (u[label] - s[label])
    yield "=", 1 - u[label] + u[r]
    yield "<=", 1 - u[label] + np.delete(u, label).max()
    yield "=", 1 - m_U
    yield "<=", max(1 - m_U, 0)
    yield "=", max(1 - m_U, 0) * (m_U <= 1 / len(s))
    yield "=", phi(m_U)


def _is_switched_on(s: Array, u: Array, y: float) -> bool:
    return len(u) == len(s) >= 2 and y in range(len(s)) and _margin(s, y) <= 1 / len(s)


CHECKS: dict[str, Check] = {
    "10.1": agrees(
        lambda K: (1 / (K + 1), 1 / (K + 1), (K + 1) / 2), lambda draw: (draw.whole(2, 20),)
    ),
    "10.2": agrees(lambda s, y, beta: Hinge(beta).value(s, y), _round_and_switch),
    "10.3": proves(
        "eta*X**2 - beta <= 0", steps=3, simplified_away=["X", "(1 - beta)/K"], **givens_of("10.3")
    ),
    "10.4": flaw(_another_argument, "whole K ≥ 2", lambda K: K >= 2 and K % 1 == 0),
    "10.5": flaw(
        _the_switched_hinge_is_convex,
        "two lists of K ≥ 2 scores, and a label y, counted from 0, with our margin at most 1/K",
        _is_switched_on,
        lists="s u",
    ),
    "10.6": proves("R_T <= K*norm(U)**2", **givens_of("10.6")),
    "10.7": plays(_plays_as_gaptron, _stream),
}
