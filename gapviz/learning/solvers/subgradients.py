"""The least value of a convex function that is known only by its values and subgradients."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ..arrays import Array
from ..domains import Domain, Simplex
from ..errors import InputError
from .cutting_planes import Planes

Function = Callable[[Array], tuple[float, Array]]


def _visit(f: Function, planes: Planes, w: Array) -> None:
    """Add the tangent at w. Where the loss is all but infinite, come back towards the best point."""
    w = planes.S.project(w.copy())  # SciPy may reuse its array
    for _ in range(60):
        with np.errstate(all="ignore"):
            value, slope = f(w.copy())
            if np.isfinite(value + slope @ slope):
                break
        if not len(planes.values):
            raise InputError("The loss and its gradient must be finite at the centre of the set.")
        w = (w + planes.best) / 2
    planes.add(w, value, slope)
    new_heights = value + (planes.points - w) @ planes.slopes[-1]
    too_high = np.maximum(planes.heights(w) - value, new_heights - planes.values)
    size = abs(value) + abs(planes.values) + np.linalg.norm(planes.slopes, axis=1) * planes.S.radius
    if (too_high > 1e-6 * size).any():
        raise InputError(
            "A tangent of the total loss passes above its graph. Either the gradient is not "
            "that of the value (check its sign and its factors), or the loss is not convex."
        )


def _is_done(planes: Planes) -> bool:
    """To five digits of what the best point gains over the centre."""
    gained = planes.values[0] - planes.best_value
    steepest = abs(planes.slopes[0]).max() * min(planes.S.radius, 1)
    return planes.gap <= 1e-5 * gained + 1e-8 * abs(planes.values[0]) + 1e-12 * steepest


def _quasi_newton(f: Function, planes: Planes) -> None:
    """On a smooth loss this is all that is needed. At corners it stalls, and is soon given up."""
    from scipy.optimize import minimize

    radius = planes.S.radius
    d = len(planes.best)
    scale = np.linalg.norm(planes.slopes[0]) / min(radius, 1)

    def scaled(w: Array) -> tuple[float, Array]:
        _visit(f, planes, w)
        setbacks = np.sum(np.diff(np.minimum.accumulate(planes.values)) == 0)
        if _is_done(planes) or setbacks > 10:
            raise StopIteration
        return planes.heights(w)[-1] / scale, planes.slopes[-1] / scale

    in_ball = {"type": "ineq", "fun": lambda w: radius**2 - w @ w, "jac": lambda w: -2 * w}
    inside: dict[str, Any] = {"constraints": in_ball}
    if isinstance(planes.S, Simplex):
        sums_to_one = {"type": "eq", "fun": lambda w: w.sum() - 1, "jac": np.ones_like}
        inside = {"constraints": sums_to_one, "bounds": [(0, 1)] * d}
    options = {"ftol": 1e-15, "maxiter": 30 + 5 * d}
    with suppress(StopIteration):
        minimize(scaled, planes.best, method="SLSQP", jac=True, options=options, **inside)


def minimize_convex(f: Function, S: Domain, d: int, hints: Sequence[Array]) -> tuple[Array, float]:
    """A best point, and its value."""
    planes = Planes(S, d)
    for w in (np.zeros(d), *hints):
        _visit(f, planes, w)
    if not _is_done(planes):
        _quasi_newton(f, planes)
    for w in planes.trials(lambda: _is_done(planes), np.eye(d), S.diameter):
        _visit(f, planes, w)
    return planes.best, planes.best_value
