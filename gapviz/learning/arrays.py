"""Array types, and small operations over the last axis that the learners share."""

import math
import numbers
from functools import lru_cache
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import BadInput

Array = NDArray[Any]


@lru_cache(maxsize=8)
def _identity(K: int) -> Array:
    matrix = np.eye(K)
    matrix.flags.writeable = False  # its rows are handed out as views
    return matrix


def unit(label: ArrayLike, K: int) -> Array:
    """The vector e_label: 1 at that label, 0 at the other K - 1."""
    return _identity(K)[cast(Any, label)]


def top_label(s: Array) -> Array:
    """The first label with the top score. Rounding, which varies by processor, settles no tie."""
    level = s.max(-1, keepdims=True) - 1e-9 * abs(s).max(-1, keepdims=True)
    return (s >= level).argmax(-1)


def outer(column: Array, row: Array, times: Any = 1) -> Array:
    """The matrix whose k-th row is times * column[k] * row. `times` may differ between runs."""
    return np.einsum("...k,d->...kd", (column.T * times).T, row)


def number_in(name: str, value: object, low: float, high: float = math.inf) -> float:
    """The value as a float, or an error unless it is a finite number from low to high."""
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise BadInput(f"{name} must be a finite number, not {value!r}.")
    if not low <= float(value) <= high:
        allowed = f"between {low:g} and {high:g}" if high < math.inf else f"at least {low:g}"
        negative = ", which is negative" if float(value) < 0 <= low else ""
        raise BadInput(f"{name} must be {allowed}, not {value}{negative}.")
    return float(value)


def positive(name: str, value: object) -> float:
    if (number := number_in(name, value, 0)) == 0:
        raise BadInput(f"{name} must be above 0.")
    return number
