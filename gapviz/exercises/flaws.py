"""Judge a flaw: the answer names a line of an argument, and values at which that line is false."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from .answers import Check, as_numbers, at, filled, shown
from .intervals import as_float, as_intervals, interval

Argument = Iterator[Any]  # the opening formula's value, then each line's relation and value
LONGEST_LIST = 1000
SIGNS = {"=": "=", "<=": "≤", ">=": "≥"}
TOO_EXTREME = "These values are too extreme to compute with. Choose simpler ones."
NOT_FOR_INTERVALS = (ArithmeticError, AttributeError, TypeError, ValueError)


def _excess(left: Any, relation: str, right: Any) -> Any:
    """Positive if the line is false."""
    return {"<=": left - right, ">=": right - left, "=": abs(left - right)}[relation]


def _float_tolerance(sides: list[Any]) -> float:
    if not np.isfinite(np.array(sides, float)).all():  # in a browser, no overflow raises
        raise OverflowError
    return 1e-9 * max(map(abs, sides)) + 1e-12


@dataclass(frozen=True)
class FlawCheck:
    """It works out any line at any values, and does not know which line is false."""

    check: Check

    def __call__(self, answer: Any) -> str | None:
        return self.check(answer)


def flaw(
    argument: Callable[..., Argument], scope: str, allowed: Callable[..., Any], lists: str = ""
) -> Check:
    """`scope` says in words which values are `allowed`. The variables in `lists` are sequences.

    Both functions get intervals. If they cannot compute with those, they get floats.
    """
    variables = list(inspect.signature(argument).parameters)

    def verdict(line: float, values: dict[str, Any], in_intervals: bool) -> str | None:
        numbers = as_intervals(values) if in_intervals else values
        if not np.all(allowed(**numbers)):
            return f"The argument is only about {scope}, and you chose {at(values)}."
        opening, *lines = argument(**numbers)
        if line not in range(1, len(lines) + 1):
            return f"Give the line as a number from 1 to {len(lines)}."
        sides = [opening, *(value for _, value in lines)]
        if in_intervals:
            sides = [interval(side) for side in sides]
        tolerance = 0 if in_intervals else _float_tolerance(sides)
        relation, _ = lines[int(line) - 1]
        left, right = sides[int(line) - 1 : int(line) + 1]
        if _excess(left, relation, right) > tolerance:
            return None
        rounded = [as_float(left), as_float(right)]
        if not np.isfinite(rounded).all():
            return f"Line {line:g} is true at {at(values)}."
        said = f" {SIGNS[relation]} ".join(map(shown, rounded))
        return f"Line {line:g} is true at {at(values)}. There it says {said}."

    def check(answer: Any) -> str | None:
        if not isinstance(answer, dict) or set(answer) != {"line", *variables}:
            return f"Hand in a dictionary with the keys {', '.join(['line', *variables])}."
        filled(list(answer.values()))
        values = {}
        for name, given in answer.items():
            value = as_numbers(given)
            is_list = name in lists.split()
            if value is None or value.ndim != is_list or not 0 < value.size <= LONGEST_LIST:
                wanted = f"a list of 1 to {LONGEST_LIST} numbers" if is_list else "one number"
                return f"Give {name} as {wanted}, without quotes."
            if not np.isfinite(value).all():
                return TOO_EXTREME
            values[name] = value.astype(float)[()]
        line = float(values.pop("line"))
        with np.errstate(all="ignore"), suppress(*NOT_FOR_INTERVALS):
            return verdict(line, values, in_intervals=True)
        with np.errstate(all="raise", under="ignore"), suppress(ArithmeticError):
            return verdict(line, values, in_intervals=False)
        return TOO_EXTREME

    return FlawCheck(check)
