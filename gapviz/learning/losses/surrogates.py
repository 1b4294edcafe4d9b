"""The three surrogate losses, as functions of the scores s = Wx and the true label y."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, break_ties, largest, log_sum_exp, softmax, top_label, unit
from ..errors import InputError
from ..games.validation import number_in

LN2 = math.log(2)


def margin(s: Array, y: ArrayLike) -> tuple[Array, Array]:
    """The margin m = s[y] - s[r] over the rival r, and its gradient e_y - e_r in s."""
    e_y = unit(y, s.shape[-1])
    rival = np.where(e_y, -np.inf, break_ties(s)).argmax(-1)
    direction = e_y - unit(rival, s.shape[-1])
    return np.vecdot(direction, s), direction


def top_margin(s: Array) -> Array:
    """m*: how far the top score leads the second."""
    ordered = np.sort(s, -1)
    return ordered[..., -1] - ordered[..., -2]


class Surrogate(ABC):
    """A loss that is convex in W, with the gap map and the η of its theorem."""

    @abstractmethod
    def value(self, s: Array, y: ArrayLike) -> Array:
        """The learner's loss ℓ."""

    @abstractmethod
    def gradient(self, s: Array, y: ArrayLike) -> Array:
        """The gradient in s. The gradient g in W is its outer product with x."""

    @abstractmethod
    def gap_map(self, s: Array) -> Array:
        """The probability a of guessing uniformly."""

    @abstractmethod
    def eta(self, K: int, X: float) -> float:
        """The largest learning rate that the theorem covers."""

    def ordinary_value(self, s: Array, y: ArrayLike) -> Array:
        """What a comparator is charged."""
        return self.value(s, y)

    def far_rounds(self, K: int) -> list[tuple[float, float, int]]:
        """(rate, lead, label) for leads at which floats fail. The built-in losses hold no surprise there."""
        return []


class MarginLoss(Surrogate):
    """A surrogate that depends on the margin alone."""

    @abstractmethod
    def of_margin(self, m: Array, K: int) -> tuple[Array, Array]:
        """What a comparator is charged at these margins, and its slope."""


@dataclass(frozen=True)
class Logistic(Surrogate):
    """ℓ = -log₂ p[y], with p = softmax(s)."""

    def value(self, s: Array, y: ArrayLike) -> Array:
        return (unit(y, s.shape[-1]) * (log_sum_exp(s) - s)).sum(-1) / LN2

    def gradient(self, s: Array, y: ArrayLike) -> Array:
        return (softmax(s) - unit(y, s.shape[-1])) / LN2

    def gap_map(self, s: Array) -> Array:
        p_star = 1 / np.add.reduce(np.exp(s - largest(s)), -1)
        return np.where(p_star >= 1 / 2, 1 - p_star, 1.0)

    def eta(self, K: int, X: float) -> float:
        return LN2 / (2 * K * X**2)


@dataclass(frozen=True)
class Hinge(Surrogate):
    """ℓ = max(1 - m, 0), switched off once m > β. Unless given, β is 1/K."""

    beta: float | None = None

    def __post_init__(self) -> None:
        if self.beta is not None:
            number_in("beta", self.beta, 0, 1)

    def switch(self, K: int) -> float:
        return 1 / K if self.beta is None else self.beta

    def value(self, s: Array, y: ArrayLike) -> Array:
        m, _ = margin(s, y)
        return np.where(m <= self.switch(s.shape[-1]), 1 - m, 0.0)

    def gradient(self, s: Array, y: ArrayLike) -> Array:
        m, direction = margin(s, y)
        switched_on = (m <= self.switch(s.shape[-1])) & (m < 1)
        return -direction * switched_on[..., None]

    def gap_map(self, s: Array) -> Array:
        m_star = top_margin(s)
        return np.where(m_star <= self.switch(s.shape[-1]), 1 - m_star, 0.0)

    def eta(self, K: int, X: float) -> float:
        beta = self.switch(K)
        return min(beta, (1 - beta) / K) / X**2

    def ordinary_value(self, s: Array, y: ArrayLike) -> Array:
        return np.maximum(1 - margin(s, y)[0], 0)


def smooth_hinge(m: Array) -> Array:
    """1 - 2m up to 0, then (1 - m)² up to 1, then 0."""
    return (1 - np.clip(m, 0, 1)) ** 2 - 2 * np.minimum(m, 0)


def smooth_hinge_slope(m: Array) -> Array:
    return 2 * np.minimum(np.maximum(m, 0), 1) - 2


@dataclass(frozen=True)
class SmoothHinge(MarginLoss):
    """The smooth hinge of the margin m."""

    def of_margin(self, m: Array, K: int) -> tuple[Array, Array]:
        return smooth_hinge(m), smooth_hinge_slope(m)

    def value(self, s: Array, y: ArrayLike) -> Array:
        return smooth_hinge(margin(s, y)[0])

    def gradient(self, s: Array, y: ArrayLike) -> Array:
        m, direction = margin(s, y)
        return smooth_hinge_slope(m)[..., None] * direction

    def gap_map(self, s: Array) -> Array:
        return (1 - np.minimum(1, top_margin(s))) ** 2

    def eta(self, K: int, X: float) -> float:
        return 1 / (4 * K * X**2)


SURROGATES = {"logistic": Logistic(), "hinge": Hinge(), "smooth_hinge": SmoothHinge()}


def surrogate(loss: str | Surrogate) -> Surrogate:
    """The surrogate of that name, or the surrogate itself."""
    if isinstance(loss, Surrogate):
        return loss
    if not isinstance(loss, str) or loss not in SURROGATES:
        raise InputError(f"Unknown loss {loss!r}. Choose {', '.join(map(repr, SURROGATES))}.")
    return SURROGATES[loss]


def chance_of_a_mistake(loss: Surrogate, s: Array, y: ArrayLike) -> Array:
    """Gaptron's, with that loss's gap map a: (1 - a)·1[y* ≠ y] + a(K - 1)/K."""
    K = s.shape[-1]
    a = loss.gap_map(s)
    return (1 - a) * (top_label(s) != y) + a * (K - 1) / K


def surrogate_gap(
    loss: Surrogate,
    s: Array,
    y: ArrayLike,
    eta: Any,
    x_norm: ArrayLike,
    mistake: Array | None = None,
) -> Array:
    """The chance of a mistake - ℓ + (η/2)‖g‖², for a round with ‖x‖ = x_norm.

    Unless given, that chance is Gaptron's.
    """
    if mistake is None:
        mistake = chance_of_a_mistake(loss, s, y)
    g_squared = (loss.gradient(s, y) ** 2).sum(-1) * np.square(x_norm)
    return mistake - loss.value(s, y) + eta / 2 * g_squared
