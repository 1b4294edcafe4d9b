"""The checks of chapter 3."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...exercises.checks import Check, agrees, at_most, filled, flaw, proves, same
from ...learning.arrays import Array
from ...learning.convex_game import play_convex
from ...learning.convex_learners import FTL
from ...learning.convex_losses import Bowl, Linear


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


CHECKS: dict[str, Check] = {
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
}
