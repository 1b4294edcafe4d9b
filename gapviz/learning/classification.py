"""The referee of the classification game, and the books that it keeps."""

import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, number_in
from .classifiers import Classifier, Gaptron, Sizes
from .inputs import NORM_RANGE, read_features, read_labels, row_norms
from .surrogates import Hinge, Logistic, SmoothHinge, Surrogate, surrogate, surrogate_gap


@dataclass(frozen=True, repr=False)
class Run:
    """One game. Arrays have one entry per round; labels are positions in `classes`."""

    learner: Any
    classes: Array
    features: Array
    labels: Array
    mistakes: Array
    expected_mistakes: Array
    why_no_bound: str | None
    scores: Array | None = None
    losses: Array | None = None
    gaps: Array | None = None

    @property
    def weights(self) -> Array | None:
        """The learner's W after the last round."""
        return getattr(self.learner, "W", None)

    def comparator_losses(self, U: ArrayLike, loss: str | Surrogate | None = None) -> Array:
        """The ordinary loss of the fixed weights U in each round. Default: Gaptron's loss."""
        if loss is None and not isinstance(self.learner, Gaptron):
            raise ValueError("This learner has no surrogate of its own. Name one with loss=.")
        charged = self.learner.loss if loss is None else surrogate(loss)
        return charged.ordinary_value(self.features @ self._comparator(U).T, self.labels)

    def surrogate_regret(self, U: ArrayLike, loss: str | Surrogate | None = None) -> Array:
        """Expected mistakes so far minus U's loss so far, after each round."""
        return np.cumsum(self.expected_mistakes - self.comparator_losses(U, loss))

    def bound(self, U: ArrayLike) -> float | None:
        """The theorem's bound on surrogate regret against U, or None: see `why_no_bound`."""
        if self.why_no_bound:
            return None
        K, T = len(self.classes), len(self.labels)
        start_up = np.sum(self._comparator(U) ** 2) / (2 * self.learner.eta)
        return float(start_up + self.learner.gamma * T * (K - 1) / K)

    def _comparator(self, U: ArrayLike) -> Array:
        matrix, shape = np.asarray(U, float), (len(self.classes), self.features.shape[1])
        if matrix.shape != shape or not np.isfinite(matrix).all():
            raise ValueError(f"U must be finite, with one row per class: shape {shape}.")
        return matrix

    def __repr__(self) -> str:
        verdict = self.why_no_bound or "The run is inside its theorem."
        return (
            f"{type(self.learner).__name__}: {self.mistakes.sum():,} mistakes in "
            f"{len(self.labels):,} rounds ({self.expected_mistakes.sum():,.1f} expected). {verdict}"
        )


def _why_no_bound(learner: object, K: int, longest_row: float) -> str | None:
    if type(learner) is not Gaptron or type(learner.loss) not in (Logistic, Hinge, SmoothHinge):
        return "No bound: the theorems are about Gaptron with one of its three losses."
    if learner.eta == 0:
        return "No bound: with η = 0 the weights never move."
    largest = learner.loss.eta(K, longest_row)
    if learner.eta > largest * (1 + 1e-12):  # rows scaled to norm 1 miss it by a rounding error
        return (
            f"No bound: η = {learner.eta:.8g} is above the theorem's {largest:.8g} "
            f"for rows of norm up to X = {longest_row:.8g}."
        )
    return None


def _probabilities(answer: Any, K: int, t: int) -> list[float]:
    try:
        P = [float(p) for p in answer]
    except (TypeError, ValueError):
        P = []
    if len(P) != K or not (min(P) >= 0 and abs(sum(P) - 1) < 1e-6):
        raise ValueError(
            f"In round {t + 1}, predict returned {answer!r}, not {K} probabilities that sum to 1."
        )
    return P


def classify(
    learner: Classifier,
    features: Any,
    labels: Any,
    feedback: str = "full",
    seed: int | None = 0,
    *,
    classes: Any = None,
    norm_bound: float | None = None,
) -> Run:
    """Play a copy of the learner against the rows of features and their labels, in order.

    The classes are the labels in sorted order and X is the largest row norm, unless given as
    `classes` and `norm_bound`. The seed fixes the learner's draws.
    """
    if feedback != "full":
        raise ValueError(f"Unknown feedback {feedback!r}. The only kind is 'full'.")
    if isinstance(learner, type):
        raise ValueError(f"Pass a learner, not its class: write {learner.__name__}().")
    rows = read_features(features)
    rows.flags.writeable = False  # a learner must not rewrite the books
    known, y = read_labels(labels, len(rows), classes)
    norms = row_norms(rows)
    X = norms.max() if norm_bound is None else number_in("norm_bound", norm_bound, *NORM_RANGE)
    (T, d), K = rows.shape, len(known)

    learner = copy.deepcopy(learner)
    if hasattr(learner, "start"):
        learner.start(Sizes(T, K, d, float(X)))
    P, scores = np.empty((T, K)), np.empty((T, K))
    for t, (x, label) in enumerate(zip(rows, y.tolist(), strict=True)):
        P[t] = _probabilities(learner.predict(x), K, t)
        if isinstance(learner, Gaptron):
            scores[t] = learner.s
        learner.update(x, label, 1)

    # With full feedback no update depends on a guess, so all are drawn at once.
    thresholds = P.cumsum(-1)
    draws = np.random.default_rng(seed).random((T, 1)) * thresholds[:, -1:]
    guesses = (thresholds <= draws).sum(-1)
    books = {}
    if isinstance(learner, Gaptron):
        gaps = surrogate_gap(learner.loss, scores, y, learner.eta, norms)
        books = {"scores": scores, "losses": learner.loss.value(scores, y), "gaps": gaps}
    why_no_bound = _why_no_bound(learner, K, norms.max())
    mistakes = (guesses != y).astype(int)
    return Run(learner, known, rows, y, mistakes, 1 - P[np.arange(T), y], why_no_bound, **books)
