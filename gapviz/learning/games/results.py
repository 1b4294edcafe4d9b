"""The record of a classification game, and what its theorem promises about it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..data.features import blocks, row_norms
from ..errors import InputError
from ..learners.classifiers import AdaptiveGaptron, Gaptron, Sizes, SoftmaxDecoding
from ..losses.surrogates import Hinge, Logistic, SmoothHinge, Surrogate, surrogate
from ..solvers.comparator import fit_comparator, fit_in_a_ball
from .validation import positive


def why_no_bound(learner: Any, sizes: Sizes) -> str | None:
    is_gaptron = type(learner) in (Gaptron, AdaptiveGaptron)
    covered = is_gaptron and type(learner.loss) in (Logistic, Hinge, SmoothHinge)
    if is_gaptron and not covered:
        return "No bound is claimed for a loss or gap map of your own: its proof is up to you."
    if not (covered or type(learner) is SoftmaxDecoding and not sizes.bandit):
        return "No bound: none of the surrogate-gap theorems covers this learner."
    if isinstance(learner, AdaptiveGaptron):
        return "No bound: this learner's theorem is for full information." if sizes.bandit else None
    if learner.eta == 0:
        return "No bound: with η = 0 the weights never move."
    largest = learner.largest_eta(sizes)
    if learner.eta > largest * (1 + 1e-12):  # rows scaled to norm 1 miss it by a rounding error
        return (
            f"No bound: η = {learner.eta:.8g} is above the theorem's {largest:.8g} "
            f"for rows of norm up to X = {sizes.X:.8g}."
        )
    return None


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
            raise InputError("This learner has no surrogate of its own. Name one with loss=.")
        comparator_loss = self.learner.loss if loss is None else surrogate(loss)
        U = self._comparator(U)
        parts = blocks(self.features, len(U))
        return np.concatenate(
            [comparator_loss.ordinary_value(x @ U.T, self.labels[now]) for now, x in parts]
        )

    def surrogate_regret(self, U: ArrayLike, loss: str | Surrogate | None = None) -> Array:
        """Expected mistakes so far minus U's loss so far, after each round."""
        return np.cumsum(self.expected_mistakes - self.comparator_losses(U, loss), -1)

    def bound(self, U: ArrayLike) -> float | None:
        """The theorem's bound on expected surrogate regret against U, or None: see `why_no_bound`."""
        if self.why_no_bound:
            return None
        K = len(self.classes)
        T = len(self.labels)
        if isinstance(self.learner, AdaptiveGaptron):
            D = self.learner.D
            if (length := np.linalg.norm(self._comparator(U))) > D * (1 + 1e-9):
                raise InputError(
                    f"This learner's bound is for ‖U‖ ≤ {D:g}, and ‖U‖ is {length:.4g}."
                )
            return float((2 * D) ** 2 / self.learner.loss.eta(K, row_norms(self.features).max()))
        distance_term = np.sum(self._comparator(U) ** 2) / (2 * self.learner.eta)
        return float(distance_term + self.learner.gamma * T * (K - 1) / K)

    def best_comparator(
        self, loss: str | Surrogate | None = None, eta: float | None = None
    ) -> Array:
        """Fitted offline: the U whose loss plus ‖U‖²/(2η), the theorem's bound on mistakes, is least.

        The loss and η are Gaptron's own. For another learner they are the hinge and its theorem's η.
        """
        K = len(self.classes)
        own = self.learner.loss if isinstance(self.learner, Gaptron) else None
        comparator_loss = (own or Hinge()) if loss is None else surrogate(loss)
        if eta is None and isinstance(self.learner, AdaptiveGaptron):
            # Its bound is the same for every U in its ball.
            return fit_in_a_ball(comparator_loss, self.learner.D, self.features, self.labels, K)
        if eta is None:
            own_rate = self.learner.eta if comparator_loss == own else 0
            eta = own_rate or comparator_loss.eta(K, row_norms(self.features).max())
            if not eta:
                raise InputError(f"This loss has no rate for K = {K}. Give best_comparator an eta.")
        return fit_comparator(comparator_loss, positive("eta", eta), self.features, self.labels, K)

    def _comparator(self, U: ArrayLike) -> Array:
        matrix = np.asarray(U, float)
        shape = (len(self.classes), self.features.shape[1])
        if matrix.shape != shape or not np.isfinite(matrix).all():
            raise InputError(f"U must be finite, with one row per class: shape {shape}.")
        return matrix

    def __repr__(self) -> str:
        made = self.mistakes.sum(-1).mean()
        expected = self.expected_mistakes.sum(-1).mean()
        each = f", as a mean of {len(self.mistakes)} runs" if self.mistakes.ndim > 1 else ""
        theorem = self.why_no_bound or "The theorem's conditions hold for this run."
        return (
            f"{type(self.learner).__name__}: {made:,.0f} mistakes in {len(self.labels):,} rounds "
            f"({expected:,.1f} expected{each}).\n{theorem}"
        )
