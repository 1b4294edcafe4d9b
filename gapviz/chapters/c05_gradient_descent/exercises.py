"""The checks of chapter 5."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...exercises.checks import (
    Check,
    agrees,
    at_most,
    by_definition,
    filled,
    flaw,
    proves,
    same,
    shown,
)
from ...learning.absolute_loss import Absolute
from ...learning.arrays import Array
from ...learning.convex_game import play_convex
from ...learning.convex_learners import OGD

HOUSES = [[1.0, 0.5], [1.0, -1.0], [1.0, 2.0], [1.0, 0.0]], [2.0, 3.0, 0.5, -1.0]


def _is_a_subgradient(answer: Callable[[Array, Array], Any]) -> str | None:
    x = np.array([2.0, -1.0])
    points = np.random.default_rng(0).normal(size=(400, 2))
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


CHECKS: dict[str, Check] = {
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
}
