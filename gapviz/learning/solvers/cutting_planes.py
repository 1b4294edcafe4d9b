"""The least value of a convex function over a ball or the simplex, from values and subgradients.

Each tangent plane lies below the function. The search ends only when those planes show that
no point is better than the best one found, to five digits of what it gains over the centre.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from ..arrays import Array
from ..domains import Domain, Simplex
from ..errors import InputError
from . import conic

Function = Callable[[Array], tuple[float, Array]]


class _Planes:
    """The tangent planes at the points tried so far, and the best of those points."""

    def __init__(self, f: Function, S: Domain, d: int) -> None:
        self.f = f
        self.S = S
        self.points = np.empty((0, d))
        self.slopes = np.empty((0, d))
        self.values = np.empty(0)
        self.floor = -np.inf

    @property
    def best(self) -> tuple[Array, float]:
        return self.points[self.values.argmin()], self.values.min()

    @property
    def room(self) -> float:
        """How much lower than the best value the least one may still be."""
        return self.values.min() - self.floor

    @property
    def is_done(self) -> bool:
        gained = self.values[0] - self.values.min()
        size = max(abs(self.values[0]), abs(self.slopes[0]).max() * min(self.S.radius, 1))
        return self.room <= 1e-5 * gained + 1e-8 * size

    def heights(self, w: Array) -> Array:
        return self.values + np.vecdot(self.slopes, w - self.points)

    def add(self, w: Array) -> None:
        """Try the nearest point of S. Where the loss is infinite, come back towards the best."""
        w = self.S.project(w)
        for _ in range(60):
            with np.errstate(all="ignore"):
                value, slope = self.f(w.copy())
            if np.isfinite([value, *slope]).all():
                break
            if not len(self.values):
                raise InputError(
                    "The loss and its gradient must be finite at the centre of the set."
                )
            w = (w + self.best[0]) / 2
        if isinstance(self.S, Simplex):
            slope = slope - slope.mean()  # the same plane on the simplex, and far less steep
        too_high = np.r_[self.heights(w) - value, value + (self.points - w) @ slope - self.values]
        size = abs(value) + abs(self.values) + np.linalg.norm(self.slopes, axis=1) * self.S.radius
        if (too_high > 1e-6 * np.tile(size, 2)).any():
            raise InputError(
                "A tangent of the total loss passes above its graph. Either the gradient is not "
                "that of the value (check its sign and its factors), or the loss is not convex."
            )
        self.points = np.vstack([self.points, w])
        self.slopes = np.vstack([self.slopes, slope])
        self.values = np.r_[self.values, value]
        self.floor = max(self.floor, value - slope @ w + self.S.lowest_values(slope))

    def raise_floor(self, weights: Array) -> None:
        shares = weights / weights.sum()
        at_origin = shares @ self.heights(0 * self.points[0])
        self.floor = max(self.floor, at_origin + self.S.lowest_values(shares @ self.slopes))


def _quasi_newton(planes: _Planes) -> None:
    """On a smooth loss this is all that is needed. At corners it stalls."""
    from scipy.optimize import minimize

    radius = planes.S.radius
    start, _ = planes.best
    scale = np.linalg.norm(planes.slopes[0]) / min(radius, 1)

    def scaled(w: Array) -> tuple[float, Array]:
        planes.add(w)
        if planes.is_done:
            raise StopIteration
        return planes.heights(w)[-1] / scale, planes.slopes[-1] / scale

    inside = {"type": "ineq", "fun": lambda w: radius**2 - w @ w, "jac": lambda w: -2 * w}
    bounds = None
    if isinstance(planes.S, Simplex):
        inside = {"type": "eq", "fun": lambda w: w.sum() - 1, "jac": np.ones_like}
        bounds = [(0, 1)] * len(start)
    with suppress(StopIteration):
        options = {"ftol": 1e-15, "maxiter": 30 + 5 * len(start)}
        minimize(
            scaled, start, (), "SLSQP", True, bounds=bounds, constraints=inside, options=options
        )


def _level_step(planes: _Planes) -> None:
    """Lemaréchal, Nemirovskii and Nesterov's level method: raise the floor, and aim above it."""
    best, value = planes.best
    d = len(best)
    basis = planes.S.radius * np.eye(d)
    slopes = planes.slopes @ basis
    sizes = np.linalg.norm(slopes, axis=1) + planes.room
    below = value - planes.heights(best)
    rows = np.c_[slopes, np.full(len(slopes), -planes.room)] / sizes[:, None]
    # Neither answer need be optimal: any mixture of the planes is a floor, and any step is a trial.
    shares = conic.solve(
        planes.S, best, basis, np.r_[np.zeros(d), 1], rows, below / sizes
    ).multipliers
    planes.raise_floor(shares / sizes)
    if not planes.is_done:
        limits = (below - planes.room / 2) / sizes
        step = conic.solve(planes.S, best, basis, np.zeros(d), rows[:, :d], limits, curvature=1)
        planes.add(best + basis @ np.nan_to_num(step.point))


def minimize_convex(f: Function, S: Domain, d: int, hints: Sequence[Array]) -> tuple[Array, float]:
    """A best point, and its value."""
    planes = _Planes(f, S, d)
    for w in (np.zeros(d), *hints):
        planes.add(w)
    if not planes.is_done:
        _quasi_newton(planes)
    for _ in range(200 + 20 * d):
        if planes.is_done:
            return planes.best
        _level_step(planes)
    raise InputError(
        f"The least total loss is between {planes.floor:.6g} and {planes.best[1]:.6g}, and could "
        "not be found more exactly. Give the columns of the data similar sizes, or take a smaller radius."
    )
