"""Fit, offline, the weights U for which loss plus ‖U‖²/(2η), the promise on mistakes, is least."""

from functools import cache

import numpy as np

from ..arrays import Array, log_sum_exp, softmax, unit
from ..data.features import blocks, row_norms
from ..losses.surrogates import Hinge, MarginLoss, Surrogate

BLURS = (0.1, 0.01, 0.001)
MOST_POWERS = 9  # of ten, by which η is raised. Beyond that, a longer U gains next to nothing.


def _blurred(loss: MarginLoss, s: Array, y: Array, blur: float) -> tuple[Array, Array]:
    """Loss and gradient. Optimizers stall where rivals tie, so the rival becomes a soft maximum."""
    e_y = unit(y, s.shape[-1])
    rivals = np.where(e_y, -np.inf, s / blur)
    soft_top = log_sum_exp(rivals)
    m = np.vecdot(e_y, s) - blur * soft_top[:, 0]
    values, slopes = loss.of_margin(m, s.shape[-1])
    return values, slopes[:, None] * (e_y - np.exp(rivals - soft_top))


def _blurred_hinge(s: Array, y: Array, blur: float) -> tuple[Array, Array]:
    """The hinge is the largest of 0 and each rival's excess, so one soft maximum rounds all corners."""
    e_y = unit(y, s.shape[-1])
    excess = (1 - e_y + s - np.vecdot(e_y, s)[:, None]) / blur
    return blur * log_sum_exp(excess), softmax(excess) - e_y


def _smoothed(loss: Surrogate, s: Array, y: Array, blur: float) -> tuple[Array, Array]:
    if isinstance(loss, Hinge):
        return _blurred_hinge(s, y, blur)
    if isinstance(loss, MarginLoss):
        return _blurred(loss, s, y, blur)
    return loss.value(s, y), loss.gradient(s, y)


def fit_comparator(loss: Surrogate, eta: float, features: Array, labels: Array, K: int) -> Array:
    from scipy.optimize import minimize
    from threadpoolctl import threadpool_limits

    # In these units neither the data's scale nor that of one column slows the optimizer.
    squares = sum((x**2).sum(0) for _, x in blocks(features))
    units = 1 / np.sqrt(1 / eta + squares)

    def promise(flat: Array, blur: float) -> tuple[float, Array]:
        U = units * flat.reshape(K, -1)
        total = np.sum(U**2) / (2 * eta)
        gradient = U / eta
        for now, x in blocks(features, K):
            values, slopes = _smoothed(loss, x @ U.T, labels[now], blur)
            total += values.sum()
            gradient += slopes.T @ x
        return total, (units * gradient).ravel()

    flat = np.zeros(K * features.shape[1])
    options = {"ftol": 1e-10, "gtol": 1e-8, "maxcor": 30}
    # NumPy's threads and SciPy's would spend the time waiting for each other.
    with threadpool_limits(1):
        for blur in BLURS if isinstance(loss, Hinge | MarginLoss) else [0]:
            flat = minimize(promise, flat, (blur,), "L-BFGS-B", jac=True, options=options).x
    return units * flat.reshape(K, -1)


def fit_in_a_ball(loss: Surrogate, D: float, features: Array, labels: Array, K: int) -> Array:
    """The U with the least loss among those with ‖U‖ ≤ D. A larger η gives a longer U."""
    from scipy.optimize import brentq

    fit = cache(lambda power: fit_comparator(loss, 10**power, features, labels, K))
    too_long = lambda power: np.log(np.linalg.norm(fit(power)) / D + 1e-300)
    # The fit is η times a sum of T gradients, so at this η it cannot be too long.
    power = np.log10(D / (10 * len(labels) * row_norms(features).max()))
    for _ in range(MOST_POWERS):
        if too_long(power + 1) > 0:
            U = fit(brentq(too_long, power, power + 1, xtol=0.002))
            return U * min(1, D / np.linalg.norm(U))
        power += 1
    return fit(power)
