"""Regression with absolute loss, over a ball or the simplex."""

import numpy as np

from ..arrays import Array
from ..domains import Domain, Simplex
from .cutting_planes import Planes


def _unit_columns(x: Array) -> tuple[Array, Array]:
    norms = np.linalg.norm(x, axis=0)
    norms[norms == 0] = 1
    return x / norms, norms


def _whitening(x: Array) -> Array:
    """A basis whose images under x are orthonormal, so that timestamps or powers do no harm."""
    columns, norms = _unit_columns(x)
    _, singular_values, directions = np.linalg.svd(columns, full_matrices=False)
    singular_values[singular_values < 1e-14] = 1  # equal columns differ only by rounding
    return directions.T / singular_values / norms[:, None]


def least_absolute_deviations(x: Array, y: Array, S: Domain) -> Array:
    """The w in S with the least Σ|⟨w, x_t⟩ - y_t|, to eleven digits, or seven if it is hard."""
    n, d = x.shape
    # No prediction reaches a target beyond this, so only the side that it lies on matters.
    farthest = 2 * S.radius * (np.linalg.norm(x, axis=1) + 1e-300)
    y = np.clip(y, -farthest, farthest)
    total = lambda w: abs(x @ w - y).sum()
    columns, norms = _unit_columns(x)
    starts = [S.project(np.linalg.lstsq(columns, y)[0] / norms), S.project(np.zeros(d))]
    if isinstance(S, Simplex):
        starts += list(np.eye(d))
    planes = Planes(S, d, floor=0)

    def visit(w: Array) -> None:
        # On the simplex, projecting would add to the weight of a huge column.
        w = np.maximum(w, 0) / np.maximum(w, 0).sum() if isinstance(S, Simplex) else S.project(w)
        planes.add(w, total(w), np.sign(x @ w - y) @ x)

    def is_done() -> bool:
        rounding = 1e-15 * np.sqrt(n) * norms @ abs(planes.best)
        has_stalled = len(planes.values) > 100 + 20 * d
        return planes.gap <= (1e-7 if has_stalled else 1e-11) * planes.floor + rounding

    visit(min(starts, key=total))
    while not is_done():
        # A basis suits totals of about one size, so a far lower total gets a new one.
        scale = planes.best_value
        basis = _whitening(np.vstack([x * np.sqrt(n) / scale, np.eye(d) / S.radius]))
        for w in planes.trials(is_done, basis, reach=2 * np.sqrt(n + 1)):
            visit(w)
            if planes.best_value < scale / 100:
                break
    return planes.best
