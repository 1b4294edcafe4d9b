"""The record of a classification game, and what its theorem promises about it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import entr, softmax
from sklearn.svm import LinearSVC

from .arrays import Array, unit
from .classifiers import Gaptron, Sizes, SoftmaxDecoding
from .errors import BadInput
from .inputs import blocks
from .surrogates import (
    Hinge,
    Logistic,
    SmoothHinge,
    Surrogate,
    smooth_hinge,
    smooth_hinge_slope,
    surrogate,
)


def why_no_bound(learner: Any, sizes: Sizes) -> str | None:
    covered = type(learner) is Gaptron and type(learner.loss) in (Logistic, Hinge, SmoothHinge)
    if type(learner) is Gaptron and not covered:
        return "No bound is claimed for a loss or gap map of your own: its proof is up to you."
    if not (covered or type(learner) is SoftmaxDecoding and not sizes.bandit):
        return "No bound: none of the surrogate-gap theorems covers this learner."
    if learner.eta == 0:
        return "No bound: with η = 0 the weights never move."
    largest = learner.largest_eta(sizes)
    if learner.eta > largest * (1 + 1e-12):  # rows scaled to norm 1 miss it by a rounding error
        return (
            f"No bound: η = {learner.eta:.8g} is above the theorem's {largest:.8g} "
            f"for rows of norm up to X = {sizes.X:.8g}."
        )
    return None


def _without_corners(loss: Surrogate, s: Array, y: Array, blur: float) -> tuple[Array, Array]:
    """Loss and gradient. Optimizers stall where rivals tie, so the rival becomes a soft maximum."""
    if not isinstance(loss, SmoothHinge):
        return loss.value(s, y), loss.gradient(s, y)
    e_y = unit(y, s.shape[-1])
    rivals = softmax(np.where(e_y, -np.inf, s / blur), -1)
    m = np.vecdot(e_y - rivals, s) - blur * entr(rivals).sum(-1)
    return smooth_hinge(m), smooth_hinge_slope(m)[:, None] * (e_y - rivals)


@dataclass(frozen=True, repr=False)
class Run:
    """Arrays have one entry per round, after a first axis of runs if `runs` was given.

    Labels are positions in `classes`. `weights` is the learner's W after the last round.
    """

    learner: Any
    weights: Array | None
    classes: Array
    features: Array
    labels: Array
    mistakes: Array
    expected_mistakes: Array
    why_no_bound: str | None
    scores: Array | None = None
    losses: Array | None = None
    gaps: Array | None = None

    def comparator_losses(self, U: ArrayLike, loss: str | Surrogate | None = None) -> Array:
        """The ordinary loss of the fixed weights U in each round. Default: Gaptron's loss."""
        if loss is None and not isinstance(self.learner, Gaptron):
            raise BadInput("This learner has no surrogate of its own. Name one with loss=.")
        charged, U = self.learner.loss if loss is None else surrogate(loss), self._comparator(U)
        parts = blocks(self.features, len(U))
        return np.concatenate(
            [charged.ordinary_value(x @ U.T, self.labels[now]) for now, x in parts]
        )

    def surrogate_regret(self, U: ArrayLike, loss: str | Surrogate | None = None) -> Array:
        """Expected mistakes so far minus U's loss so far, after each round."""
        return np.cumsum(self.expected_mistakes - self.comparator_losses(U, loss), -1)

    def bound(self, U: ArrayLike) -> float | None:
        """The theorem's bound on expected surrogate regret against U, or None: see `why_no_bound`."""
        if self.why_no_bound:
            return None
        K, T = len(self.classes), len(self.labels)
        start_up = np.sum(self._comparator(U) ** 2) / (2 * self.learner.eta)
        return float(start_up + self.learner.gamma * T * (K - 1) / K)

    def best_comparator(self) -> Array:
        """Fitted offline: the U for which loss plus bound, the promise on mistakes, is least."""
        if self.why_no_bound:
            raise BadInput(self.why_no_bound)
        loss, eta, K = self.learner.loss, self.learner.eta, len(self.classes)
        if isinstance(loss, Hinge):
            return self._support_vector_machine()

        def promise(flat: Array, blur: float) -> tuple[float, Array]:
            U = np.sqrt(eta) * flat.reshape(K, -1)  # in these units the data's scale drops out
            total, gradient = flat @ flat / 2, np.zeros_like(U)
            for now, x in blocks(self.features, K):
                values, slopes = _without_corners(loss, x @ U.T, self.labels[now], blur)
                total, gradient = total + values.sum(), gradient + slopes.T @ x
            return total, flat + np.sqrt(eta) * gradient.ravel()

        flat, exact = np.zeros(K * self.features.shape[1]), {"ftol": 1e-8}
        for blur in (0.1, 0.01, 0.001):
            flat = minimize(promise, flat, (blur,), "L-BFGS-B", jac=True, options=exact).x
        return np.sqrt(eta) * flat.reshape(K, -1)

    def _support_vector_machine(self) -> Array:
        """The hinge has corners, at which a general optimizer stalls. Its problem has a name."""
        scale = np.sqrt(self.learner.eta)
        svm = LinearSVC(multi_class="crammer_singer", fit_intercept=False, random_state=0)
        rows = svm.fit(scale * self.features, self.labels).coef_
        U = np.zeros((len(self.classes), self.features.shape[1]))
        U[svm.classes_] = rows if len(rows) > 1 else np.r_[-rows, rows] / 2
        return scale * U

    def _comparator(self, U: ArrayLike) -> Array:
        matrix, shape = np.asarray(U, float), (len(self.classes), self.features.shape[1])
        if matrix.shape != shape or not np.isfinite(matrix).all():
            raise BadInput(f"U must be finite, with one row per class: shape {shape}.")
        return matrix

    def __repr__(self) -> str:
        made, expected = (it.sum(-1).mean() for it in (self.mistakes, self.expected_mistakes))
        each = f", as a mean of {len(self.mistakes)} runs" if self.mistakes.ndim > 1 else ""
        return (
            f"{type(self.learner).__name__}: {made:,.0f} mistakes in {len(self.labels):,} rounds "
            f"({expected:,.1f} expected{each}).\n{self.why_no_bound or 'The run is inside its theorem.'}"
        )
