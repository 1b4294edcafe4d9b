"""Array types, and small operations over the last axis that the learners share."""

import math
from bisect import bisect
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@lru_cache(maxsize=8)
def _identity(K: int) -> Array:
    matrix = np.eye(K)
    matrix.flags.writeable = False  # its rows are handed out as views
    return matrix


def unit(label: Any, K: int) -> Array:
    """The vector e_label: 1 at that label, 0 at the other K - 1."""
    if isinstance(label, np.ndarray):
        return _identity(K).take(label, 0)  # four times as fast as an array for an index
    return _identity(K)[label]


@lru_cache(maxsize=8)
def _mean_and_handicap(K: int) -> tuple[Array, Array]:
    return np.full((K, 1), 1 / K), 1e-11 * np.arange(K)[None] / K


def break_ties(s: Array) -> Array:
    """Scores in which a tie goes to the first label. Rounding, which varies by processor, settles none."""
    mean, handicap = _mean_and_handicap(s.shape[-1])
    return s - abs(s).dot(mean).dot(handicap)


def top_label(s: Array) -> Array:
    """y*: the first label with the top score."""
    return break_ties(s).argmax(-1)


def largest(values: Array) -> Array:
    """The largest entry of each run, shaped so that it combines with that run's entries."""
    if values.ndim == 1:
        return values[values.argmax()]  # on a few numbers, five times as fast as max()
    return np.maximum.reduce(values, -1, keepdims=True)


def norm(vector: Any) -> float:
    """The Euclidean norm, with no overflow."""
    return math.hypot(*np.asarray(vector).tolist())


def softmax(s: Array) -> Array:
    v = np.exp(s - largest(s))
    return v / np.add.reduce(v, -1, keepdims=v.ndim > 1)


def log_sum_exp(s: Array) -> Array:
    top = largest(s)
    return top + np.log(np.exp(s - top).sum(-1, keepdims=True))


def outer(column: Array, row: Array) -> Array:
    """The matrix whose k-th row is column[k] * row."""
    return column.reshape(-1, 1).dot(np.asarray(row)[None]).reshape(*column.shape, -1)


def draw(P: Array, uniform: Any) -> Any:
    """The index that a uniform number in [0, 1) picks from the probabilities on the last axis."""
    thresholds = np.add.accumulate(P, -1)
    if P.ndim == 1:
        return bisect(thresholds, uniform * thresholds[-1])
    return (thresholds > (uniform * thresholds[..., -1])[..., None]).argmax(-1)
