"""The start page, and chapters 1 to 6."""

import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import softmax

from ..learning.absolute_loss import Absolute
from ..learning.arrays import Array
from ..learning.convex_game import play_convex
from ..learning.convex_learners import FTL, FTRL, OGD
from ..learning.convex_losses import Bowl, Linear
from ..learning.expert_games import play_hypotheses
from ..learning.experts import Halving
from .judges import Judge, agrees, at_most, by_definition, filled, flaw, proves, same, shown


def _imagined_majority(past: Array, T: int) -> Any:
    futures = itertools.product((0, 1), repeat=T - len(past) - 1)
    return np.mean([(1 + np.sign(2 * (past.sum() + sum(rest)) - T + 1)) / 2 for rest in futures])


def _hurts_the_leader(adversary: Callable[[int, Array], Any]) -> str | None:
    filled(adversary(1, np.zeros(3)))
    run = play_convex(FTL(), Linear(lambda t, w: filled(adversary(t, w)), T=100, d=3))
    lengths = np.linalg.norm(run.sequence.adversary.moves, axis=1)
    if lengths.max() > 1 + 1e-9:
        return f"Your slope in round {lengths.argmax() + 1} has length {lengths.max():.4g}."
    if at_most(99, run.regret[-1]):
        return None
    t = run.losses[1:].argmin() + 1
    return f"The regret is {run.regret[-1]:.4g}. In round {t + 1}, FTL's loss is only {run.losses[t]:z.2f}."


def _is_a_subgradient(answer: Callable[[Array, Array], Any]) -> str | None:
    x, points = np.array([2.0, -1.0]), np.random.default_rng(0).normal(size=(400, 2))
    f = lambda w: np.maximum(0, 1 - w @ x)
    for w in np.array([[0.0, 0.0], [0.25, 0.0], [1.0, 1.0], [3.0, 1.0], [-1.0, 2.0]]):
        g = np.broadcast_to(filled(answer(w.copy(), x.copy())), 2)
        for u in w + np.r_[points, points / 50]:
            if not at_most(f(w) + g @ (u - w), f(u)):
                return f"For w = {shown(w)}, x = {shown(x)}, your tangent is above f at u = {shown(u)}."
    return None


def _regress(features: Array, targets: Array, eta: float, D: float) -> Array:
    one_more_round = Absolute([*features, features[0]], [*targets, 0])
    return play_convex(OGD(eta), one_more_round, D).points[-1]


def _bayes(biases: Array, past: Array) -> Any:
    return np.average(biases, weights=np.where(past[:, None], biases, 1 - biases).prod(0))


def _clip(w: float) -> float:
    return min(1, max(-1, w))


SLOPES = [[1.0, 2.0], [3.0, -0.5], [-2.0, 0.5]]
HOUSES = [[1.0, 0.5], [1.0, -1.0], [1.0, 2.0], [1.0, 0.0]], [2.0, 3.0, 0.5, -1.0]

JUDGES: dict[str, Judge] = {
    "0.1": agrees(lambda A, B: math.sqrt(A / B), (4, 1), (2, 50), (0.3, 0.7)),
    "0.2": agrees(
        lambda length_a, length_b, inner: length_a**2 + length_b**2 - 2 * inner,
        (3, 4, 0),
        (1, 2, -1.5),
    ),
    "0.3": agrees(lambda a, K: a * (K - 1) / K, (1, 2), (0.3, 10), (0.5, 3)),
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
    "2.1": agrees(
        lambda losses, eta: softmax(-eta * losses.sum(0)),
        ([[1, 0]], 1),
        ([[1, 0, 0.5], [1, 0.2, 0]], 0.5),
        ([[1, 1], [1, 1], [0.5, 1]], 1000),
    ),
    "2.2": agrees(
        lambda advice, labels: play_hypotheses(Halving(), advice, labels).losses.sum(),
        ([[1, 1, 0, 0], [1, 1, 1, 0]], [0, 0]),
        ([[1, 1, 0, 0, 0], [1, 1, 1, 0, 0], [0, 0, 1, 1, 1]], [0, 0, 1]),
        ([[0, 0, 1], [1, 0, 0], [0, 0, 1]], [1, 0, 1]),
    ),
    "2.3": proves("ln(N)/eta + eta*T/8 <= epsilon*T"),
    "2.4": flaw(
        lambda V, k: V / 2 <= k < V and V % 1 == k % 1 == 0,
        "whole numbers with V/2 ≤ k < V",
        by_definition,
        lambda V, k: at_most(V - V / 2, V - k),
        lambda V, k: same(V - V / 2, V / 2),
    ),
    "3.1": agrees(
        lambda G, D: Bowl(0, G).minimizer(D), ([0.5], 1), ([3.0, -4.0], 2), ([0.0, 0.0, 0.0], 1)
    ),
    "3.2": _hurts_the_leader,
    "3.3": proves("f_mix <= (1 - tau)*max(f_u, h_u) + tau*max(f_w, h_w)"),
    "3.4": flaw(
        lambda t: t >= 1 and t % 1 == 0,
        "whole t ≥ 1",
        lambda t: same(1 - (1 - 1 / t) ** 2, 1 - (1 - 1 / t**2)),
        lambda t: same(1 - (1 - 1 / t**2), 1 / t**2),
        lambda t: at_most(1 / (2 * t**2), 1 / t**2),
    ),
    "4.1": agrees(
        lambda n: play_convex(FTRL(1 / n), Linear(np.ones(n + 1))).regret[-1], (1,), (4,), (10,)
    ),
    "4.2": agrees(
        lambda slopes, eta, D: play_convex(FTRL(eta), Linear([*slopes, (0, 0)]), D).points[-1],
        (SLOPES, 0.1, 1),
        (SLOPES, 1, 2),
        (SLOPES[:2], 0.5, 1),
        ([[1.0, 2.0], [-1.0, -2.0]], 0.5, 1),
    ),
    "4.3": proves("1/(2*eta) + eta*T == (k + 1/k)/2*root"),
    "4.4": flaw(
        lambda G, g: math.isfinite(G + g),
        "finite numbers",
        lambda G, g: same(_clip(-(G + g)), _clip(-G - g)),
        lambda G, g: same(_clip(-G - g), _clip(_clip(-G) - g)),
        by_definition,
    ),
    "5.1": _is_a_subgradient,
    "5.2": agrees(_regress, (*HOUSES, 0.1, 10), (*HOUSES, 0.7, 1)),
    "5.3": proves("norm(w - eta*g - u)**2 <= norm(w - u)**2 - eta**2*norm(g)**2"),
    "5.4": flaw(
        lambda g1, g2: max(abs(g1), abs(g2)) <= 1,
        "slopes from -1 to 1",
        by_definition,
        lambda g1, g2: same(abs(g1) + abs(g2), abs(g1 + g2)),
        by_definition,
    ),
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
