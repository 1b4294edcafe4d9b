"""The game of online convex optimization."""

import copy
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .absolute_loss import Absolute
from .arrays import Array
from .convex_losses import Linear
from .errors import BadInput
from .validation import Rule, ask, fresh_copy, positive


class RegretOnDemand(Sequence[float]):
    """Indexes like an array, but finds the best point only for the rounds that are asked for."""

    def __init__(self, run: "ConvexRun") -> None:
        self._run = run

    def __len__(self) -> int:
        return len(self._run.losses)

    def __getitem__(self, index: Any) -> Any:
        rounds = np.arange(len(self))[index]
        least = self._run.sequence.least_totals(self._run.radius, np.ravel(rounds))
        return self._run.losses.cumsum()[rounds] - least.reshape(np.shape(rounds))


@dataclass(frozen=True)
class ConvexRun:
    """Per round, the point that was played and its loss. `sequence` holds the losses as met."""

    points: Array
    losses: Array
    sequence: Linear | Absolute
    radius: float

    @property
    def regret(self) -> Any:
        """After each round, against the best point of the ball for the rounds so far."""
        regret = RegretOnDemand(self)
        return regret if isinstance(self.sequence, Absolute) else regret[:]


def play_convex(learner: Any, losses: Linear | Absolute, radius: float = 1) -> ConvexRun:
    """Play a copy of the learner on the ball of that radius, against Linear, Quadratic or Absolute.

    A learner has `predict()` and `update(f)`, and may have `start(d, radius)`.
    """
    if not isinstance(losses, Linear | Absolute):
        raise BadInput(
            "Say what the numbers are: Linear(slopes), Quadratic(targets) or Absolute(x, y)."
        )
    radius = radius if radius == math.inf else positive("radius", radius)
    losses = copy.deepcopy(losses)
    d = losses.d
    losses.least_totals(radius, np.arange(0))  # refuse at once a game that has no best point
    learner = fresh_copy(learner, d, radius)
    points = np.empty((losses.T, d))
    inside = lambda w: math.hypot(*w) <= radius * (1 + 1e-9)
    rule = Rule(f"a point of the ball of radius {radius:g} in dimension {d}", inside)
    for t in range(losses.T):
        points[t] = ask(t, "predict", learner.predict, size=d, rule=rule)
        learner.update(losses.reveal(t, points[t]))
    return ConvexRun(points, losses.values(points), losses, radius)
