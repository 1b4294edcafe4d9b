"""Read the numbers in an answer, whatever their form, and show them."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..learning.arrays import Array

Check = Callable[[Any], str | None]
# Room for a small guard against dividing by zero, or for a constant of four digits.
RELATIVE_ERROR = 1e-3
ABSOLUTE_ERROR = 1e-5


class NotAttempted(Exception):
    """The answer still has its `...`."""


def filled(value: Any) -> Any:
    if value is ...:
        raise NotAttempted
    for part in value if isinstance(value, tuple | list) else ():
        filled(part)
    return value


def as_numbers(value: Any) -> Array | None:
    """Fractions, lists and the like, as floats. None for text, or for what has no numbers."""
    try:
        array = np.asarray(filled(value))
        return None if value is None or array.dtype.kind in "USc" else array.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None


def close(got: Array, wanted: Array) -> bool:
    """One number may stand for equal entries, as 0 does for a vector, and a column for a row."""
    fits = got.size == 1 or got.squeeze().shape == wanted.squeeze().shape
    return fits and np.allclose(got.squeeze(), wanted.squeeze(), RELATIVE_ERROR, ABSOLUTE_ERROR)


def shown(value: Any) -> str:
    """With enough digits to tell apart any two numbers that are not `close`."""
    if isinstance(value, bool | np.bool_ | str):
        return str(value)
    return f"[{', '.join(map(shown, value))}]" if np.ndim(value) else f"{float(value):z.7g}"


def at(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} = {shown(value)}" for name, value in values.items())


def failure(error: BaseException) -> str:
    """Our own errors are sentences already."""
    is_ours = hasattr(error, "_render_traceback_")
    return str(error) if is_ours else f"{type(error).__name__}: {error}"
