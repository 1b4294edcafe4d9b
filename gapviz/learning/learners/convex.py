"""Learners for online convex optimization, in the chapters' own symbols."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..arrays import Array, softmax
from ..domains import Ball, Domain
from ..errors import InputError
from ..games.randomness import learner_rng
from ..games.validation import fresh_copy, positive
from ..losses.convex import QuadraticFunction


class FTL:
    """Follow the leader: play the point that would have done best so far."""

    def start(self, d: int, radius: float, domain: Domain | None = None) -> None:
        self.S = domain or Ball(radius)
        self.past = QuadraticFunction(curvature=0, slope=np.zeros(d))

    def predict(self) -> Array:
        return self.past.minimizer(self.S)

    def update(self, f: QuadraticFunction) -> None:
        self.past = self.past + f


class FTRL(FTL):
    """FTL, after a round 0 with the loss ‖w‖²/(2η)."""

    def __init__(self, eta: float) -> None:
        self.eta = positive("eta", eta)

    def start(self, d: int, radius: float, domain: Domain | None = None) -> None:
        self.S = domain or Ball(radius)
        self.past = QuadraticFunction(curvature=1 / self.eta, slope=np.zeros(d))


class OGD:
    """Online gradient descent. `eta` is a number, or a function of the round t = 1, 2, ..."""

    def __init__(self, eta: float | Callable[[int], float]) -> None:
        first = positive("eta", eta(1) if callable(eta) else eta)
        self.schedule = eta if callable(eta) else first

    def rate(self, t: int) -> float:
        if callable(self.schedule):
            return positive(f"eta in round {t}", self.schedule(t))
        return self.schedule

    def start(self, d: int, radius: float, domain: Domain | None = None) -> None:
        self.S = domain or Ball(radius)
        self.w = self.S.project(np.zeros(d))
        self.t = 0

    def predict(self) -> Array:
        return self.w

    def update(self, f: Any) -> None:
        self.t += 1
        eta = self.rate(self.t)
        self.w = self.S.project(self.w - eta * f.gradient(self.w))


class EG:
    """Exponentiated gradient: mirror descent on the simplex, with the negative entropy."""

    def __init__(self, eta: float) -> None:
        self.eta = positive("eta", eta)

    def start(self, d: int, radius: float, domain: Domain | None = None) -> None:
        if isinstance(domain, Ball):
            raise InputError('EG plays probability vectors, so give the game domain="simplex".')
        self.theta = np.zeros(d)

    def predict(self) -> Array:
        return softmax(self.theta)  # exp of each entry, divided by their sum

    def update(self, f: Any) -> None:
        self.theta = self.theta - self.eta * f.gradient(self.predict())


class AdaGrad:
    """Gradient descent with one rate, which shrinks with the gradients that it has seen."""

    def start(self, d: int, radius: float, domain: Domain | None = None) -> None:
        self.S = domain or Ball(radius)
        if math.isinf(self.S.diameter):
            raise InputError(
                "AdaGrad's rate needs the set's diameter, so the radius must be finite."
            )
        self.w = self.S.project(np.zeros(d))
        self.root_Q = 0.0

    def predict(self) -> Array:
        return self.w

    def update(self, f: Any) -> None:
        g = f.gradient(self.w)
        self.root_Q = math.hypot(self.root_Q, *g)  # √(Q + ‖g‖²), computed without overflow
        if self.root_Q > 0:
            eta = self.S.diameter / (math.sqrt(2) * self.root_Q)
            self.w = self.S.project(self.w - eta * g)


class OptimisticOGD:
    """Gradient descent that plays one step ahead, as if the last gradient will come again."""

    def __init__(self, eta: float) -> None:
        self.eta = positive("eta", eta)

    def start(self, d: int, radius: float, domain: Domain | None = None) -> None:
        self.S = domain or Ball(radius)
        self.v = self.S.project(np.zeros(d))
        self.hint = np.zeros(d)

    def predict(self) -> Array:
        return self.S.project(self.v - self.eta * self.hint)

    def update(self, f: Any) -> None:
        g = f.gradient(self.predict())
        self.v = self.S.project(self.v - self.eta * g)
        self.hint = g


class Doubling:
    """In rounds 1, 2, 4, ..., start afresh with `tuned_for(n)`, a learner for the next n rounds."""

    def __init__(self, tuned_for: Callable[[int], Any]) -> None:
        self.tuned_for = tuned_for

    def start(
        self, *sizes: Any, domain: Domain | None = None, rng: np.random.Generator | None = None
    ) -> None:
        self.domain = domain
        self.seed = int(learner_rng(rng).integers(2**63))  # a generator would be slow to copy
        self.sizes = sizes
        self.t = 0

    def predict(self, *question: Any) -> Any:
        self.t += 1
        if self.t.bit_count() == 1:  # t is a power of two
            tuned = self.tuned_for(self.t)
            rng = np.random.default_rng([self.seed, self.t])
            self.learner = fresh_copy(tuned, *self.sizes, domain=self.domain, rng=rng)
        return self.learner.predict(*question)

    def update(self, *feedback: Any) -> None:
        self.learner.update(*feedback)
