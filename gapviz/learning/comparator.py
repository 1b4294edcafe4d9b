"""Fit, offline, the weights U for which loss plus ‖U‖²/(2η), the promise on mistakes, is least."""

import numpy as np

from .arrays import Array, log_sum_exp, unit
from .features import blocks
from .surrogates import Hinge, MarginLoss, Surrogate

BLURS = (0.1, 0.01, 0.001)


def _blurred(loss: MarginLoss, s: Array, y: Array, blur: float) -> tuple[Array, Array]:
    """Loss and gradient. Optimizers stall where rivals tie, so the rival becomes a soft maximum."""
    e_y = unit(y, s.shape[-1])
    rivals = np.where(e_y, -np.inf, s / blur)
    soft_top = log_sum_exp(rivals)
    m = np.vecdot(e_y, s) - blur * soft_top[:, 0]
    values, slopes = loss.of_margin(m, s.shape[-1])
    return values, slopes[:, None] * (e_y - np.exp(rivals - soft_top))


def _support_vector_machine(eta: float, features: Array, labels: Array, K: int) -> Array:
    """The hinge has corners, at which a general optimizer stalls. Its problem has a name."""
    from sklearn.svm import LinearSVC

    svm = LinearSVC(multi_class="crammer_singer", fit_intercept=False, random_state=0)
    # A class that never occurs is still a rival. An example x = 0 brings it in, and moves no weight.
    absent = np.setdiff1d(np.arange(K), labels)
    x = np.sqrt(eta) * np.pad(features, ((0, len(absent)), (0, 0)))
    rows = svm.fit(x, np.r_[labels, absent]).coef_
    return np.sqrt(eta) * (rows if K > 2 else np.r_[-rows, rows] / 2)


def fit_comparator(loss: Surrogate, eta: float, features: Array, labels: Array, K: int) -> Array:
    from scipy.optimize import minimize
    from threadpoolctl import threadpool_limits

    if isinstance(loss, Hinge):
        return _support_vector_machine(eta, features, labels, K)

    def promise(flat: Array, blur: float) -> tuple[float, Array]:
        U = np.sqrt(eta) * flat.reshape(K, -1)  # in these units the data's scale drops out
        total = flat @ flat / 2
        gradient = np.zeros_like(U)
        for now, x in blocks(features, K):
            s = x @ U.T
            y = labels[now]
            values, slopes = (
                _blurred(loss, s, y, blur)
                if isinstance(loss, MarginLoss)
                else (loss.value(s, y), loss.gradient(s, y))
            )
            total += values.sum()
            gradient += slopes.T @ x
        return total, flat + np.sqrt(eta) * gradient.ravel()

    flat = np.zeros(K * features.shape[1])
    # NumPy's threads and SciPy's would spend the time waiting for each other.
    with threadpool_limits(1):
        for blur in BLURS if isinstance(loss, MarginLoss) else [0]:
            flat = minimize(promise, flat, (blur,), "L-BFGS-B", jac=True, options={"ftol": 1e-8}).x
    return np.sqrt(eta) * flat.reshape(K, -1)
