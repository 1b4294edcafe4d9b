"""What all checks share: read the numbers in an answer, compare them, and say what is wrong."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from gapproof import InputError

from ..learning.arrays import Array

Check = Callable[[Any], str | None]
# Room for a small guard against dividing by zero, or for a constant of four digits.
RELATIVE_ERROR = 1e-3
ABSOLUTE_ERROR = 1e-5


class NotAttempted(Exception):
    """The answer still has its `...`."""


class NotChecked(Exception):
    """The check is with the lecturer, for it would give the answer away."""


class BrokenCheck(InputError):
    """The fault is the author's, and not the reader's."""


def failure(error: BaseException) -> str:
    """Our own errors are sentences already."""
    is_ours = hasattr(error, "_render_traceback_")
    return str(error) if is_ours else f"{type(error).__name__}: {error}"


def complaint_of(test: Callable[..., object], *arguments: Any, if_it_raises: str) -> str | None:
    """What the test says is wrong. An error in it is a complaint too."""
    try:
        result = test(*arguments)
    except (BrokenCheck, NotAttempted, NotChecked):
        raise
    except Exception as error:
        return f"{if_it_raises} {failure(error)}"
    if result is None or (isinstance(result, str) and result):  # a bool could mean either verdict
        return result
    raise BrokenCheck("A check, or its test, must return None, or a sentence on what is wrong.")


def filled(value: Any) -> Any:
    if value is ...:
        raise NotAttempted
    for part in value if isinstance(value, tuple | list) else ():
        filled(part)
    return value


def as_numbers(value: Any) -> Array | None:
    """Fractions, lists and the like, as an array. None for text, or for what has no numbers."""
    try:
        array = np.asarray(filled(value))
        if value is None or array.dtype.kind in "USc":
            return None
        return array if array.dtype.kind in "biu" else array.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None


def close(got: Array, wanted: Array) -> bool:
    """One number may stand for equal entries, as 0 does for a vector, and a column for a row."""
    fits = got.size == 1 or got.squeeze().shape == wanted.squeeze().shape
    relative = RELATIVE_ERROR if wanted.dtype.kind == "f" else 0  # a count must be exact
    return fits and np.allclose(
        1.0 * got.squeeze(), 1.0 * wanted.squeeze(), relative, ABSOLUTE_ERROR
    )


def shown(value: Any) -> str:
    """With enough digits to tell apart any two numbers that are not `close`."""
    if (array := as_numbers(value)) is None:
        return str(value)
    if array.ndim:
        return f"[{', '.join(map(shown, array))}]"
    return f"{array.item():z.7g}" if array.dtype.kind == "f" else str(array)


def at(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} = {shown(value)}" for name, value in values.items())


def first_difference(got: Array, wanted: Array) -> str | None:
    """Between two learners' predictions, with a row for each round."""
    for t, (ours, theirs) in enumerate(zip(wanted, got, strict=True), 1):
        if not close(theirs, ours):
            return f"in round {t} you predict {shown(theirs)}, but it should be {shown(ours)}."
    return None
