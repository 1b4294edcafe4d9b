"""The level method of Lemaréchal, Nemirovskii and Nesterov, over a ball or the simplex.

Each tangent plane lies below a convex function, so the planes give a floor under its least value.
A search ends only when the best value that it has found is near that floor.
"""

from collections.abc import Callable, Iterator

import numpy as np

from ..arrays import Array
from ..domains import Domain, Simplex
from ..errors import InputError


class Planes:
    """The tangent planes at the points tried so far, and the best of those points."""

    def __init__(self, S: Domain, d: int, floor: float = -np.inf) -> None:
        self.S = S
        self.points = np.empty((0, d))
        self.slopes = np.empty((0, d))
        self.values = np.empty(0)
        self.best = np.zeros(d)
        self.best_value = np.inf
        self.floor = floor

    @property
    def gap(self) -> float:
        return self.best_value - self.floor

    def heights(self, w: Array) -> Array:
        return self.values + np.vecdot(self.slopes, w - self.points)

    def add(self, w: Array, value: float, slope: Array) -> None:
        if isinstance(self.S, Simplex):
            slope = slope - slope @ w  # the same plane on the simplex, and far less steep
        self.points = np.concatenate([self.points, [w]])
        self.slopes = np.concatenate([self.slopes, [slope]])
        self.values = np.append(self.values, value)
        if value < self.best_value:
            self.best = w
            self.best_value = value
        if self.S.radius < np.inf:
            self.floor = max(self.floor, value - slope @ w + self.S.lowest_values(slope))

    def _half_spaces(self, level: float) -> tuple[Array, Array]:
        """A point of S whose value is at most the level has rows @ (w - best) ≤ limits."""
        if isinstance(self.S, Simplex):
            walls = -np.eye(len(self.best))
            offsets = np.zeros(len(walls))
        else:
            walls = self.points[np.linalg.norm(self.points, axis=1) > 0.99 * self.S.radius]
            offsets = self.S.radius * np.linalg.norm(walls, axis=1)
        limits = [level - self.heights(self.best), offsets - walls @ self.best]
        return np.concatenate([self.slopes, walls]), np.concatenate(limits)

    def trials(self, is_done: Callable[[], bool], basis: Array, reach: float) -> Iterator[Array]:
        """The points to add next. A minimizer must be at best + basis @ z for some ‖z‖ ≤ reach."""
        from scipy.linalg import null_space
        from scipy.optimize import nnls

        if isinstance(self.S, Simplex):
            basis = basis @ null_space([basis.sum(0)])
        target = np.append(np.zeros(basis.shape[1]), -1)
        share = 0.5
        for _ in range(300 + 50 * len(basis)):
            if is_done():
                return
            level = self.floor + share * self.gap
            rows, limits = self._half_spaces(level)
            rows = rows @ basis
            # Lawson and Hanson's reduction to NNLS finds the shortest z that gets to the level.
            # If none within reach does, the weights prove it. It needs `unit` to be near ‖z‖.
            unit = self.gap / (np.linalg.norm(rows[self.values.argmin()]) + self.gap / reach)
            system = np.concatenate([rows.T, [limits / unit]])
            sizes = np.linalg.norm(system, axis=0) + 1e-300
            weights = nnls(system / sizes, target, maxiter=30 * len(sizes))[0] / sizes
            excess = -weights @ limits - reach * np.linalg.norm(weights @ rows)
            self.floor = max(self.floor, level + excess / weights[: len(self.values)].sum())
            if excess <= 0:
                tight = weights > 0
                z = np.linalg.lstsq((rows / sizes[:, None])[tight], (limits / sizes)[tight])[0]
                yield self.best + basis @ z
            # Where the planes foretold the value exactly, aim lower.
            share = share / 10 if excess <= 0 and self.gap < 1.1 * (level - self.floor) else 0.5
        raise InputError(
            f"The least total loss is between {self.floor:.6g} and {self.best_value:.6g}, and could "
            "not be found more exactly. Give the columns of the data similar sizes, or take a smaller radius."
        )
