"""Fit, offline, the weights U for which loss plus ‖U‖²/(2η), the promise on mistakes, is least."""

import numpy as np

from .arrays import Array, log_sum_exp, unit
from .datasets import blocks
from .surrogates import Hinge, SmoothHinge, Surrogate, smooth_hinge, smooth_hinge_slope

BLURS = (0.1, 0.01, 0.001)


def _blurred_smooth_hinge(s: Array, y: Array, blur: float) -> tuple[Array, Array]:
    """Loss and gradient. Optimizers stall where rivals tie, so the rival becomes a soft maximum."""
    e_y = unit(y, s.shape[-1])
    rivals = np.where(e_y, -np.inf, s / blur)
    soft_top = log_sum_exp(rivals)
    m = np.vecdot(e_y, s) - blur * soft_top[:, 0]
    return smooth_hinge(m), smooth_hinge_slope(m)[:, None] * (e_y - np.exp(rivals - soft_top))


def _support_vector_machine(eta: float, features: Array, labels: Array, K: int) -> Array:
    """The hinge has corners, at which a general optimizer stalls. Its problem has a name."""
    from sklearn.svm import LinearSVC

    svm = LinearSVC(multi_class="crammer_singer", fit_intercept=False, random_state=0)
    rows = svm.fit(np.sqrt(eta) * features, labels).coef_
    U = np.zeros((K, features.shape[1]))
    U[svm.classes_] = rows if len(rows) > 1 else np.r_[-rows, rows] / 2
    return np.sqrt(eta) * U


def fit_comparator(loss: Surrogate, eta: float, features: Array, labels: Array, K: int) -> Array:
    from scipy.optimize import minimize
    from threadpoolctl import threadpool_limits

    if isinstance(loss, Hinge):
        return _support_vector_machine(eta, features, labels, K)

    def promise(flat: Array, blur: float | None) -> tuple[float, Array]:
        U = np.sqrt(eta) * flat.reshape(K, -1)  # in these units the data's scale drops out
        total = flat @ flat / 2
        gradient = np.zeros_like(U)
        for now, x in blocks(features, K):
            s = x @ U.T
            y = labels[now]
            values, slopes = (
                _blurred_smooth_hinge(s, y, blur)
                if blur
                else (loss.value(s, y), loss.gradient(s, y))
            )
            total += values.sum()
            gradient += slopes.T @ x
        return total, flat + np.sqrt(eta) * gradient.ravel()

    flat = np.zeros(K * features.shape[1])
    # NumPy's threads and SciPy's would spend the time waiting for each other.
    with threadpool_limits(1):
        for blur in BLURS if isinstance(loss, SmoothHinge) else [None]:
            flat = minimize(promise, flat, (blur,), "L-BFGS-B", jac=True, options={"ftol": 1e-8}).x
    return np.sqrt(eta) * flat.reshape(K, -1)
