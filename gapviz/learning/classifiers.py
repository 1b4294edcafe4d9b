"""Online classifiers. The chapters show this source, so it is written in their symbols."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from .arrays import Array, number_in, outer, unit
from .surrogates import Surrogate, surrogate


@dataclass(frozen=True)
class Sizes:
    """What a classifier is told before the first round: rounds, classes, features, ‖x‖ ≤ X."""

    T: int
    K: int
    d: int
    X: float


class Classifier(Protocol):
    """What `classify` needs. If there is a method `start(sizes)` too, it is called first."""

    def predict(self, x: Array) -> Array:
        """A probability for each of the K labels."""

    def update(self, x: Array, label: int, weight: float) -> None:
        """Learn from the label, a position in the list of classes."""


class Perceptron:
    """Predict the top score. On a mistake, add x to the true row and take it from the top row."""

    def start(self, sizes: Sizes) -> None:
        self.K = sizes.K
        self.W = np.zeros((sizes.K, sizes.d))

    def predict(self, x: Array) -> Array:
        self.y_star = (self.W @ x).argmax(-1)
        return unit(self.y_star, self.K)

    def update(self, x: Array, label: int, weight: float) -> None:
        # In a round without a mistake the two unit vectors cancel.
        self.W += outer(weight * (unit(label, self.K) - unit(self.y_star, self.K)), x)


class Gaptron:
    """Gradient descent on a surrogate loss, guessing uniformly when its gap map says so."""

    def __init__(
        self, loss: str | Surrogate = "smooth_hinge", eta: float | None = None, gamma: float = 0
    ) -> None:
        self.loss = surrogate(loss)
        self.chosen_eta = None if eta is None else number_in("eta", eta, 0)
        self.gamma = number_in("gamma", gamma, 0, 1)

    def start(self, sizes: Sizes) -> None:
        self.K = sizes.K
        self.W = np.zeros((sizes.K, sizes.d))
        self.eta = self.loss.eta(sizes.K, sizes.X) if self.chosen_eta is None else self.chosen_eta

    def predict(self, x: Array) -> Array:
        self.s = self.W @ x
        y_star = self.s.argmax(-1)
        a = np.maximum(self.loss.gap_map(self.s), self.gamma)[..., None]
        return (1 - a) * unit(y_star, self.K) + a / self.K

    def update(self, x: Array, label: int, weight: float) -> None:
        g = outer(weight * self.loss.gradient(self.s, label), x)
        self.W -= self.eta * g
