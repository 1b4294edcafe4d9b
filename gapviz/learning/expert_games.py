"""The referees of the games with experts: bits, losses, arms, and forecasts in [0, 1]."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Array
from .errors import BadInput
from .referee import (
    Adversary,
    are_bits,
    ask,
    draw,
    fresh_copy,
    in_unit_interval,
    is_distribution,
    table,
)


@dataclass(frozen=True)
class ExpertRun:
    """Per round: the learner's prediction and loss, and the loss of each expert."""

    predictions: Array
    losses: Array
    expert_losses: Array

    @property
    def regret(self) -> Array:
        """After each round, against the expert who is best so far."""
        return self.losses.cumsum() - self.expert_losses.cumsum(0).min(1)

    @property
    def version_space(self) -> Array:
        """After each round, which experts have lost nothing yet."""
        return self.expert_losses.cumsum(0) == 0


def play_hypotheses(learner: Any, advice: Any, labels: Any) -> ExpertRun:
    """Predict bits, when one of the N columns of `advice` is always right. Losses are mistakes.

    `labels` is a sequence, or a function of the round and the learner's prediction.
    """
    advice = table("advice", advice, "0 or 1", are_bits).astype(int)
    (T, N), alive = advice.shape, np.ones(advice.shape[1], bool)
    truth = Adversary("labels", labels, T, 1, "0 or 1", are_bits)
    learner, predictions = fresh_copy(learner, N, T), np.empty(T, int)
    for t in range(T):
        (predictions[t],) = ask(
            t, "predict", learner.predict, advice[t].copy(), size=1, wanted="0 or 1", valid=are_bits
        )
        y = int(truth.move(t, predictions[t]).item())
        alive &= advice[t] == y
        if not alive.any():
            raise BadInput(
                f"No hypothesis is perfect: the version space is empty after round {t + 1}."
            )
        learner.update(advice[t].copy(), y)
    return ExpertRun(
        predictions, 1 * (predictions != truth.moves[:, 0]), 1 * (advice != truth.moves)
    )


def play_experts(
    learner: Any, losses: Any, T: int | None = None, N: int | None = None
) -> ExpertRun:
    """Spread probability over N experts, then see all their losses, and pay the expected one.

    `losses` is a T×N table, or a function of the round and the probabilities, with T and N given.
    """
    world = Adversary("losses", losses, T, N, "numbers from 0 to 1", in_unit_interval)
    T, N = world.moves.shape
    learner, P = fresh_copy(learner, N, T), np.empty((T, N))
    wanted = f"{N} probabilities that sum to 1"
    for t in range(T):
        P[t] = ask(t, "predict", learner.predict, size=N, wanted=wanted, valid=is_distribution)
        learner.update(world.move(t, P[t]))
    return ExpertRun(P, np.vecdot(P, world.moves), world.moves)


def play_bandit(learner: Any, losses: Any, seed: int = 0) -> ExpertRun:
    """Pull one of N arms, and see only its loss: the learner gets `update(arm, loss)`.

    `losses` is a T×N table, fixed in advance. The run's `losses` are those that were paid.
    """
    losses = table("losses", losses, "numbers from 0 to 1", in_unit_interval)
    (T, N), paid = losses.shape, np.empty(len(losses))
    learner, P, uniform = (
        fresh_copy(learner, N, T),
        np.empty((T, N)),
        np.random.default_rng(seed).random(T),
    )
    wanted = f"{N} probabilities that sum to 1"
    for t in range(T):
        P[t] = ask(t, "predict", learner.predict, size=N, wanted=wanted, valid=is_distribution)
        arm = int(draw(P[t], uniform[t]))
        paid[t] = losses[t, arm]
        learner.update(arm, paid[t])
    return ExpertRun(P, paid, losses)


def play_forecasts(learner: Any, advice: Any, outcomes: Any) -> ExpertRun:
    """Forecast an outcome in [0, 1] from N experts' forecasts, and pay the square loss.

    `outcomes` is a sequence, or a function of the round and the learner's forecast.
    """
    advice = table("advice", advice, "numbers from 0 to 1", in_unit_interval)
    T, N = advice.shape
    truth = Adversary("outcomes", outcomes, T, 1, "numbers from 0 to 1", in_unit_interval)
    learner, forecasts = fresh_copy(learner, N, T), np.empty(T)
    for t in range(T):
        (forecasts[t],) = ask(t, "predict", learner.predict, advice[t], size=1, wanted="a number")
        learner.update(advice[t], truth.move(t, forecasts[t]).item())
    return ExpertRun(forecasts, (forecasts - truth.moves[:, 0]) ** 2, (advice - truth.moves) ** 2)
