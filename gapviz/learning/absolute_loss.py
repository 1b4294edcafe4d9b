"""Online regression with absolute loss. It has no running sum, so SciPy finds its best point."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .adversary import Adversary
from .arrays import Array
from .convex_losses import Bowl, project
from .validation import table


@dataclass(frozen=True)
class Miss:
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
        self.features = table("features", features)
        self.T, self.d = self.features.shape
        self.adversary = Adversary("targets", targets, self.T, 1)

    def reveal(self, t: int, w: Array) -> Miss:
        return Miss(self.features[t], self.adversary.move(t, w).item())

    def values(self, points: Array) -> Array:
        return abs(np.vecdot(self.features, points) - self.adversary.moves[:, 0])

    def best_point(self, radius: float, rounds: int) -> Array:
        """Linear programs, with tangent planes standing in for the ball until the two agree."""
        x = self.features[:rounds]
        y = self.adversary.moves[:rounds, 0]
        x_scale = abs(x).max() or 1
        y_scale = abs(y).max() or 1
        x = x / x_scale
        y = y / y_scale
        reach = radius * x_scale / y_scale
        total = lambda w: abs(x @ w - y).sum()
        best = np.zeros(self.d)
        unseen = np.eye(self.d) - np.linalg.pinv(x) @ x  # directions that change no prediction
        cuts: list[Array] = []
        for floor, w in _relaxations(x, y, reach, cuts):
            w = w - unseen @ w  # the same loss, nearer the origin; else the cuts wander for ever
            candidates = [w] if cuts or w @ w <= reach**2 else [w, _through_the_dual(x, y, reach)]
            best = min(best, *(project(point, reach) for point in candidates), key=total)
            if total(best) - floor <= 1e-7 * (1 + floor):
                return best * y_scale / x_scale
            cuts += [point / np.linalg.norm(point) for point in candidates if point.any()]
        raise ArithmeticError("The best point for the absolute loss was not found to 7 digits.")

    def least_totals(self, radius: float, rounds: Array) -> Array:
        return np.array(
            [self.values(self.best_point(radius, t + 1))[: t + 1].sum() for t in rounds]
        )


def _relaxations(
    x: Array, y: Array, reach: float, cuts: list[Array]
) -> Iterator[tuple[float, Array]]:
    """Least total error under the cuts so far. The variables are w, the shortfalls, the excesses."""
    from scipy import sparse
    from scipy.optimize import linprog

    n, d = x.shape
    errors = sparse.eye_array(len(x))
    fit = sparse.hstack([x, errors, -errors])
    cost = np.r_[np.zeros(d), np.ones(2 * n)]
    bounds = [(-reach, reach)] * d + [(0, None)] * (2 * n)
    for _ in range(500):
        planes = np.pad(np.reshape(cuts, (-1, d)), ((0, 0), (0, 2 * n)))
        found = linprog(cost, planes, np.full(len(cuts), reach), fit, y, bounds)
        yield found.fun, found.x[:d]


def _through_the_dual(x: Array, y: Array, reach: float) -> Array:
    """A good first tangent plane when the best point is on the sphere."""
    from scipy.optimize import minimize

    def negated_dual(signs: Array) -> tuple[float, Array]:
        pull = signs @ x
        length = np.linalg.norm(pull) + 1e-300
        return signs @ y + reach * length, y + reach * x @ (pull / length)

    exact = {"ftol": 1e-15, "gtol": 1e-10}
    found = minimize(negated_dual, -np.sign(y), jac=True, bounds=[(-1, 1)] * len(y), options=exact)
    return Bowl(0, found.x @ x).minimizer(reach)
