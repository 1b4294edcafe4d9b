"""The checks of chapter 16."""

from typing import Any

import numpy as np

from ...exercises import Argument, Check, Draw, agrees, flaw, passes, plays, proves
from ...exercises.answers import close, shown
from ...exercises.convex_games import first_wrong_point, kind_of_losses
from ...exercises.intervals import interval
from ...learning.arrays import Array, softmax
from ...learning.learners.convex import EG


def _gains_most(v: Array, g: Array) -> str | None:
    if v.size != g.size:
        return f"it should have {g.size} entries."
    if (size := abs(v).sum()) > 1 + 1e-4:
        return f"its 1-norm is {shown(size)}, which is above 1."
    if not close(gain := v.ravel() @ g, abs(g).max()):
        return f"that gains {shown(gain)}, and another move gains {shown(abs(g).max())}."
    return None


def _weights_and_gradient(draw: Draw) -> tuple[Array, Array, float]:
    weights = draw.array(d := draw.whole(2, 4), 1, 4)
    eta = draw.positive(2) * (1 if draw.index(4) else 10_000)
    return weights / weights.sum(), draw.array(d, -2, 2), eta


def _convex_game(draw: Draw) -> tuple[str, Array, float]:
    moves = draw.array((draw.whole(1, 7), draw.whole(2, 4)), -2, 2)
    return kind_of_losses(draw), moves, draw.positive(2)


def _plays_as_eg(Learner: Any, losses: str, moves: Array, eta: float) -> str | None:
    return first_wrong_point(Learner(eta), EG(eta), losses, moves, domain="simplex")


def _by_cauchy_schwarz(g: Array, v: Array) -> Argument:
    yield g @ v
    yield "<=", np.sqrt(g @ g) * np.sqrt(v @ v)
    yield "<=", abs(g).max() * np.sqrt(v @ v)
    yield "<=", abs(g).max() * abs(v).sum()


def _the_points_exchanged(c: Array, q: float, eta: float) -> Argument:
    start = np.array([q, 1 - q])
    images = np.log(start) - eta * np.outer(np.r_[0, c.cumsum()], [1, -1])
    log_w = images - np.log(np.exp(images).sum(1, keepdims=True))
    ln2 = np.log(interval(2))
    B = -ln2 - log_w.mean(1)
    C = eta / 2 * c @ c
    regret = c @ (np.exp(log_w[:-1]) @ [1, -1])
    yield regret
    yield "=", regret
    yield "<=", -np.diff(B).sum() / eta + C
    yield "=", (B[0] - B[-1]) / eta + C
    yield "<=", B[0] / eta + C
    yield "=", start @ np.log(2 * start) / eta + C
    yield "=", (ln2 + start @ np.log(start)) / eta + C
    yield "<=", ln2 / eta + C
    yield "<=", ln2 / eta + eta * len(c) / 2


CHECKS: dict[str, Check] = {
    "16.1": passes(_gains_most, lambda draw: (draw.array(draw.whole(2, 5), -3, 3),)),
    "16.2": agrees(lambda w, g, eta: softmax(np.log(w) - eta * g), _weights_and_gradient),
    "16.3": proves(
        "B(u, v) >= B(u, b)",
        steps=3,
        numbers="B(u, v)",
        vectors="u v b grad(v)",
        names={"grad": r"\nabla\psi"},
        facts={
            "three points": "B(u, v) - B(u, b) - B(b, v) == dot(grad(b) - grad(v), u - b)",
            "no way down": "dot(grad(b) - grad(v), u - b) >= 0",
            "convex": "B(b, v) >= 0",
        },
    ),
    "16.4": flaw(
        _by_cauchy_schwarz,
        "two lists of the same length",
        lambda g, v: len(g) == len(v),
        lists="g v",
    ),
    "16.5": flaw(
        _the_points_exchanged,
        "slopes from -1 to 1, q from 0.001 to 0.999, and η from 0.01 to 10",
        lambda c, q, eta: max(abs(c)) <= 1 and 0.001 <= q <= 0.999 and 0.01 <= eta <= 10,
        lists="c",
    ),
    "16.6": proves(
        "sum(f[t](w[t]) - f[t](u), t, 1, T) <= L**2/(2*sigma)*sum(1/t, t, 1, T)",
        numbers="sigma L B[t] f[t](u)",
        integers="T",
        vectors="u w[t] g[t]",
        norms={"dual": "*"},
        assume=["T >= 1", "sigma > 0", "for t: B[t] >= 0"],
        facts={
            "curved": "for t: f[t](u) >= f[t](w[t]) + dot(g[t], u - w[t]) + sigma*B[t]",
            "one step": "for t: dot(g[t], w[t] - u) <= sigma*t*(B[t] - B[t+1]) + dual(g[t])**2/(2*sigma*t)",
            "small gradients": "for t: dual(g[t])**2 <= L**2",
        },
    ),
    "16.7": plays(_plays_as_eg, _convex_game),
}
