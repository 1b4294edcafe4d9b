"""Online classifiers. The chapters show this source, so it is written in their symbols.

The helpers work on the last axis, so the same lines advance one run or many. With many, a number
that differs between runs, such as `weight`, is a column. `predict(x)` gives K probabilities, and
`update(x, label, weight)` learns that the label, a position among the classes, has that weight.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array, largest, outer, softmax, top_label, unit
from ..errors import InputError
from ..games.validation import number_in, positive
from ..losses.surrogates import LN2, Surrogate, surrogate


@dataclass(frozen=True)
class Sizes:
    """What a classifier is told before the first round: rounds, classes, features, ‖x‖ ≤ X."""

    T: int
    K: int
    d: int
    X: float
    bandit: bool = False
    runs: tuple[int, ...] = ()


class Perceptron:
    """Predict the top score. On a mistake, add x to the true row and take it from the top row."""

    def start(self, sizes: Sizes) -> None:
        self.K = sizes.K
        self.W = np.zeros((*sizes.runs, sizes.K, sizes.d))

    def predict(self, x: Array) -> Array:
        self.y_star = top_label(self.W @ x)
        return unit(self.y_star, self.K)

    def update(self, x: Array, label: Any, weight: Any) -> None:
        # In a round without a mistake the two unit vectors cancel.
        step = unit(label, self.K) - unit(self.y_star, self.K)
        self.W += outer(weight * step, x)


class Banditron(Perceptron):
    """The Perceptron with exploration, and an unbiased estimate of its update."""

    def __init__(self, gamma: float = 0.02) -> None:
        self.gamma = number_in("gamma", gamma, 0, 1)

    def predict(self, x: Array) -> Array:
        self.y_star = top_label(self.W @ x)
        return (1 - self.gamma) * unit(self.y_star, self.K) + self.gamma / self.K

    def update(self, x: Array, label: Any, weight: Any) -> None:
        reward = weight * unit(label, self.K)
        self.W += outer(reward - unit(self.y_star, self.K), x)


class Gaptron:
    """Gradient descent on a surrogate loss, guessing uniformly when its gap map says so.

    η and γ default to the theorem's. D, a bound on the comparator's norm, only tunes γ.
    """

    def __init__(
        self,
        loss: str | Surrogate = "smooth_hinge",
        eta: float | None = None,
        gamma: float | None = None,
        D: float = 1,
    ) -> None:
        self.loss = surrogate(loss)
        self.D = positive("D", D)
        self.chosen_eta = None if eta is None else number_in("eta", eta, 0)
        self.chosen_gamma = None if gamma is None else number_in("gamma", gamma, 0, 1)

    def start(self, sizes: Sizes) -> None:
        self.K = sizes.K
        self.W = np.zeros((*sizes.runs, sizes.K, sizes.d))
        self.gamma = self.best_gamma(sizes) if self.chosen_gamma is None else self.chosen_gamma
        self.eta = self.largest_eta(sizes) if self.chosen_eta is None else self.chosen_eta
        if self.eta == 0 and self.chosen_eta is None:
            raise InputError(self._why_no_rate(sizes))

    def _why_no_rate(self, sizes: Sizes) -> str:
        if self.loss.eta(sizes.K, sizes.X):
            cause = "With bandit feedback and γ = 0 the theorem's η is 0"
            remedy = "Raise gamma"
        else:
            cause = f"For K = {sizes.K}, no usable rate keeps every gap of this design at most 0"
            remedy = "Change the loss or its gap map"
        return (
            f"{cause}, so nothing would be learned. {remedy}, or choose a rate yourself with eta=."
        )

    def best_gamma(self, sizes: Sizes) -> float:
        K = sizes.K
        eta = self.loss.eta(sizes.K, sizes.X)
        if not sizes.bandit or eta == 0:
            return 0
        C = self.D**2 / (2 * eta)
        return min(1, K * np.sqrt(C / ((K - 1) * sizes.T)))

    def largest_eta(self, sizes: Sizes) -> float:
        """The largest rate that the theorem covers."""
        return self.loss.eta(sizes.K, sizes.X) * (self.gamma / sizes.K if sizes.bandit else 1)

    def gap_map(self, s: Array) -> Array:
        a = self.loss.gap_map(s)
        return a if s.ndim == 1 else a[:, None]

    def predict(self, x: Array) -> Array:
        self.s = self.W @ x
        y_star = top_label(self.s)
        a = np.maximum(self.gap_map(self.s), self.gamma)
        return (1 - a) * unit(y_star, self.K) + a / self.K

    def update(self, x: Array, label: Any, weight: Any) -> None:
        slope = self.loss.gradient(self.s, label)  # g = outer(slope, x)
        self.W -= outer(self.eta * weight * slope, x)


class AdaptiveGaptron(Gaptron):
    """Gaptron whose weights follow AdaGrad in the ball of radius D. It learns without X.

    Its `eta` is the fixed rate at which its gaps are recorded.
    """

    def __init__(self, loss: str | Surrogate, D: float) -> None:
        super().__init__(loss, gamma=0, D=D)

    def start(self, sizes: Sizes) -> None:
        super().start(sizes)
        self.Q = 0.0

    def largest_eta(self, sizes: Sizes) -> float:
        return self.loss.eta(sizes.K, sizes.X)

    def update(self, x: Array, label: Any, weight: Any) -> None:
        g = outer(weight * self.loss.gradient(self.s, label), x)
        self.Q += np.sum(g**2)
        if self.Q > 0:
            self.W -= 2 * self.D / np.sqrt(2 * self.Q) * g  # the diameter is 2D
            self.W *= self.D / max(self.D, float(np.linalg.norm(self.W)))


class SoftmaxDecoding(Gaptron):
    """Randomized decoding for the logistic loss: when unsure, draw from the forecast p itself."""

    def __init__(self, eta: float | None = None) -> None:
        super().__init__("logistic", eta, gamma=0)

    def largest_eta(self, sizes: Sizes) -> float:
        return (1 - LN2) * LN2 / sizes.X**2

    def predict(self, x: Array) -> Array:
        self.s = self.W @ x
        p = softmax(self.s)
        a = np.minimum(1, 2 * (1 - largest(p)))
        return (1 - a) * unit(top_label(self.s), self.K) + a * p
