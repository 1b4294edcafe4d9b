"""Online regression with absolute loss. It has no running sum, so a solver finds its best point."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from ..data.labels import refuse_if_out_of_step
from ..domains import Domain, Simplex
from ..errors import InputError
from ..games.adversary import Adversary
from ..games.validation import table
from ..solvers import conic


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
        refuse_if_out_of_step(features, targets)

    def reveal(self, t: int, w: Array) -> Miss:
        return Miss(self.features[t], self.adversary.move(t, w).item())

    def values(self, points: Array) -> Array:
        return abs(np.vecdot(self.features, points) - self.adversary.moves[:, 0])

    def best_point(self, S: Domain, rounds: int) -> Array:
        x = self.features[:rounds]
        # No prediction reaches a target beyond this, so only the side that it lies on matters.
        reach = 2 * S.radius * (np.linalg.norm(x, axis=1) + 1e-300)
        y = np.clip(self.adversary.moves[:rounds, 0], -reach, reach)
        sizes = np.linalg.norm(x, axis=0)
        sizes[sizes == 0] = 1
        total = lambda w: abs(x @ w - y).sum()
        least_squares = np.linalg.lstsq(x / sizes, y)[0] / sizes
        start = min(map(S.project, (least_squares, np.zeros(self.d))), key=total)
        if total(start) <= 1e-13 * abs(y).sum():
            return start
        return min(start, _improved(x, y, S, start, sizes), key=total)

    def least_totals(self, S: Domain, rounds: Array) -> Array:
        return np.array([self.values(self.best_point(S, t + 1))[: t + 1].sum() for t in rounds])


def _improved(x: Array, y: Array, S: Domain, start: Array, sizes: Array) -> Array:
    """The best point, sought in units in which the misses, the columns and the set are all near 1.

    Without those, a solver fails on powers of one input, or on a column of timestamps.
    """
    from scipy import linalg, sparse

    n, d = x.shape
    misses = y - x @ start
    scale = abs(misses).mean()
    widths = np.maximum(1 / S.radius, 1e-9 * sizes / scale)
    orthonormal, triangle = np.linalg.qr(np.vstack([x / scale, np.diag(widths)]))
    basis = linalg.solve_triangular(triangle, np.eye(d))
    # After z come n numbers, each at least its round's miss, whichever the sign. No better point
    # has a z past `far`; that limit keeps rounding from passing for a difference of equal columns.
    far = np.full(2 * d, 2 * n + 2)
    each = sparse.eye_array(n)
    fit = orthonormal[:n]
    rows = sparse.block_array([[fit, -each], [-fit, -each], [np.eye(d), None], [-np.eye(d), None]])
    cost = np.r_[np.zeros(d), np.ones(n)]
    found = conic.solve(S, start, basis, cost, rows, np.r_[misses / scale, -misses / scale, far])
    if not found.is_optimal:
        raise InputError(
            f"The best point for the first {n} rounds was not found, for the numbers differ too "
            "much in size. Give the columns of the features and the targets similar sizes."
        )
    w = start + basis @ found.point[:d]
    if isinstance(S, Simplex):  # projecting would add to the weight of a huge column
        return np.maximum(w, 0) / np.maximum(w, 0).sum()
    return S.project(w)
