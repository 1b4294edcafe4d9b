"""Online regression with absolute loss. It has no running sum, so a solver finds its best point."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from ..data.frames import as_frame, refuse_if_out_of_step
from ..domains import Domain
from ..games.adversary import Adversary
from ..games.validation import table
from ..solvers.least_deviations import least_absolute_deviations


@dataclass(frozen=True)
class AbsoluteError:
    """f(w) = |⟨w, x⟩ - y|."""

    x: Array
    y: float

    def __call__(self, w: Array) -> float:
        return float(abs(self.x @ w - self.y))

    def gradient(self, w: Array) -> Array:
        return np.sign(self.x @ w - self.y) * self.x


class Absolute:
    """f_t(w) = |⟨w, x_t⟩ - y_t|. `targets` is a sequence, or a function (t, w)."""

    def __init__(self, features: Any, targets: Any) -> None:
        features = as_frame("features", features)
        targets = as_frame("targets", targets)
        self.features = table("features", features)
        self.T, self.d = self.features.shape
        self.adversary = Adversary("targets", targets, self.T, 1)
        refuse_if_out_of_step(features, targets)

    def reveal(self, t: int, w: Array) -> AbsoluteError:
        return AbsoluteError(self.features[t], self.adversary.move(t, w).item())

    def values(self, points: Array) -> Array:
        return abs(np.vecdot(self.features, points) - self.adversary.moves[:, 0])

    def best_point(self, S: Domain, rounds: int) -> Array:
        targets = self.adversary.moves[:rounds, 0]
        return least_absolute_deviations(self.features[:rounds], targets, S)

    def least_totals(self, S: Domain, rounds: Array) -> Array:
        return np.array([self.values(self.best_point(S, t + 1))[: t + 1].sum() for t in rounds])
