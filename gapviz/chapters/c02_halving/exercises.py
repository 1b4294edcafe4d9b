"""The checks of chapter 2."""

from typing import Any

import numpy as np

from ...exercises import Argument, Check, Draw, agrees, flaw, plays, proves
from ...exercises.answers import shown
from ...exercises.intervals import interval
from ...learning.arrays import Array, softmax
from ...learning.games.experts import play_hypotheses
from ...learning.learners.experts import Halving
from ..givens import givens_of


def _losses_so_far(draw: Draw) -> tuple[Array, float]:
    losses = draw.array((draw.whole(1, 5), draw.whole(2, 5)), 0, 1)
    return losses, draw.positive(2) * (1 if draw.index(4) else 10_000)


def _realizable_game(draw: Draw) -> tuple[Array, Array]:
    advice = draw.bits((draw.whole(1, 6), draw.whole(1, 14)))
    return advice, advice[:, draw.index(advice.shape[1])].copy()


def _follows_the_majority(Learner: Any, advice: Array, labels: Array) -> str | None:
    run = play_hypotheses(Learner(), advice, labels)
    alive = np.vstack([np.ones(advice.shape[1], bool), run.version_space])
    for t, guess in enumerate(run.predictions):
        votes = advice[t, alive[t]]
        if np.mean(votes == guess) < 1 / 2:
            return f"in round {t + 1} you predict {guess}, but the survivors vote {shown(votes)}."
    return None


def _at_most_half(V: float, k: float) -> Argument:
    yield V - k
    yield "=", V - k
    yield ">=", V - V / 2
    yield "=", V / 2


def _no_cost_for_moving(first: Array, second: Array, eta: float) -> Argument:
    losses = np.column_stack([first, second])
    weights = np.exp(-eta * np.vstack([[0, 0], losses.cumsum(0)]))
    V = weights.sum(1)
    log_V = np.log(V)
    P = weights[:-1] / V[:-1, None]
    factors = np.exp(-eta * losses)
    mean = lambda values: (P * values).sum(1)
    start = -np.log(interval(2)) / eta
    yield first.sum()
    yield "=", -(-eta * first.sum()) / eta
    yield ">=", -log_V[-1] / eta
    yield "=", start - np.diff(log_V).sum() / eta
    yield "=", start - np.log(mean(factors)).sum() / eta
    yield ">=", start - (mean(factors) - 1).sum() / eta
    yield "=", start + mean(1 - factors).sum() / eta
    yield ">=", start + mean(eta * losses).sum() / eta
    yield "=", start + mean(losses).sum()


CHECKS: dict[str, Check] = {
    "2.1": agrees(lambda losses, eta: softmax(-eta * losses.sum(0)), _losses_so_far),
    "2.2": agrees(
        lambda advice, labels: play_hypotheses(Halving(), advice, labels).losses.sum(),
        _realizable_game,
    ),
    "2.3": proves("ln(N)/eta + eta*T/8 <= epsilon*T", steps=3, **givens_of("2.3")),
    "2.4": flaw(
        _at_most_half,
        "whole numbers with V/2 ≤ k < V",
        lambda V, k: V / 2 <= k < V and V % 1 == k % 1 == 0,
    ),
    "2.5": flaw(
        _no_cost_for_moving,
        "η > 0 and two equally long lists of losses from 0 to 1",
        lambda first, second, eta: (
            eta > 0
            and len(first) == len(second)
            and all(0 <= loss <= 1 for loss in [*first, *second])
        ),
        lists="first second",
    ),
    "2.6": proves("M <= ln(N)", **givens_of("2.6")),
    "2.7": plays(_follows_the_majority, _realizable_game),
}
