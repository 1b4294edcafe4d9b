"""Fit, offline, the weights U for which loss plus ‖U‖²/(2η), the bound on mistakes, is least."""

from functools import cache

import numpy as np

from ..arrays import Array, largest
from ..data.features import blocks, row_norms
from ..losses.surrogates import Hinge, MarginLoss, Surrogate

TEMPERATURES = (0.1, 0.01, 0.001)
MOST_POWERS = 9  # of ten, by which η is raised. Beyond that, a longer U gains next to nothing.


def _smoothed(loss: Surrogate, s: Array, y: Array, temperature: float) -> tuple[Array, Array]:
    """Loss and gradient. Optimizers stall where rivals tie, so the rival becomes a soft maximum."""
    if not isinstance(loss, Hinge | MarginLoss):
        return loss.value(s, y), loss.gradient(s, y)
    own = np.arange(len(y)), y
    rivals = s / temperature
    rivals[own] = -np.inf
    top = largest(rivals)
    shares = np.exp(np.maximum(rivals - top, -100))  # underflow is slow
    sums = shares.sum(-1, keepdims=True)
    m = s[own] - temperature * (top + np.log(sums))[:, 0]
    if isinstance(loss, Hinge):  # its own corner is rounded too
        values = temperature * np.logaddexp(0, (1 - m) / temperature)
        slopes = np.expm1(-values / temperature)
    else:
        values, slopes = loss.of_margin(m, s.shape[-1])
    shares /= -sums
    shares[own] = 1
    return values, slopes[:, None] * shares


def fit_comparator(loss: Surrogate, eta: float, features: Array, labels: Array, K: int) -> Array:
    from scipy.optimize import minimize
    from threadpoolctl import threadpool_limits

    # In these units neither the data's scale nor that of one column slows the optimizer.
    squares = sum((x**2).sum(0) for _, x in blocks(features))
    units = 1 / np.sqrt(1 / eta + squares)

    def objective(flat: Array, temperature: float) -> tuple[float, Array]:
        U = units * flat.reshape(K, -1)
        total = np.sum(U**2) / (2 * eta)
        gradient = U / eta
        for now, x in blocks(features, K):
            scores = (U @ x.T).T  # a class is contiguous, so sums over classes are fast
            values, slopes = _smoothed(loss, scores, labels[now], temperature)
            total += values.sum()
            gradient += slopes.T @ x
        return total, (units * gradient).ravel()

    flat = np.zeros(K * features.shape[1])
    options = {"ftol": 1e-10, "gtol": 1e-8, "maxcor": 30}
    # NumPy's threads and SciPy's would spend the time waiting for each other.
    with threadpool_limits(1):
        for temperature in TEMPERATURES if isinstance(loss, Hinge | MarginLoss) else [0]:
            found = minimize(objective, flat, (temperature,), "L-BFGS-B", jac=True, options=options)
            flat = found.x
    return units * flat.reshape(K, -1)


def fit_in_a_ball(loss: Surrogate, D: float, features: Array, labels: Array, K: int) -> Array:
    """The U with the least loss among those with ‖U‖ ≤ D. A larger η gives a longer U."""
    from scipy.optimize import brentq

    fit = cache(lambda power: fit_comparator(loss, 10**power, features, labels, K))
    log_excess = lambda power: np.log(np.linalg.norm(fit(power)) / D + 1e-300)
    # The fit is η times a sum of T gradients, so at this η it cannot be too long.
    power = np.log10(D / (10 * len(labels) * row_norms(features).max()))
    for _ in range(MOST_POWERS):
        if log_excess(power + 1) > 0:
            U = fit(brentq(log_excess, power, power + 1, xtol=0.002))
            return U * min(1, D / np.linalg.norm(U))
        power += 1
    return fit(power)
