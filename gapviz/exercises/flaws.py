"""Judge a flaw: the answer names a line of an argument, and values at which that line is false."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .answers import Check, as_numbers, at, filled, shown

Argument = Iterator[Any]  # the opening formula's value, then each line's relation and value
LONGEST_LIST = 1000
SIGNS = {"=": "=", "<=": "≤", ">=": "≥"}
TOO_EXTREME = "These values are too extreme to compute with. Choose simpler ones."


def _holds(left: float, relation: str, right: float, rounding: float) -> bool:
    excess = {"<=": left - right, ">=": right - left, "=": abs(left - right)}[relation]
    return excess <= rounding


def flaw(
    argument: Callable[..., Argument], scope: str, allowed: Callable[..., Any], lists: str = ""
) -> Check:
    """`scope` says in words which values are `allowed`. The letters in `lists` are sequences."""
    letters = list(inspect.signature(argument).parameters)

    def check(answer: Any) -> str | None:
        if not isinstance(answer, dict) or set(answer) != {"line", *letters}:
            return f"Hand in a dictionary with the keys {', '.join(['line', *letters])}."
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
        line = values.pop("line")
        try:
            with np.errstate(all="raise", under="ignore"):
                if not np.all(allowed(**values)):
                    return f"The argument is only about {scope}, and you chose {at(values)}."
                opening, *lines = argument(**values)
        except ArithmeticError:
            return TOO_EXTREME
        if line not in range(1, len(lines) + 1):
            return f"Give the line as a number from 1 to {len(lines)}."
        sides = [opening, *(value for _, value in lines)]
        if not np.isfinite(np.array(sides, float)).all():  # in a browser, no overflow raises
            return TOO_EXTREME
        relation, right = lines[int(line) - 1]
        left = sides[int(line) - 1]
        if not _holds(left, relation, right, 1e-9 * max(map(abs, sides)) + 1e-12):
            return None
        said = f"{shown(left)} {SIGNS[relation]} {shown(right)}"
        return f"Line {line:g} is true at {at(values)}. There it says {said}."

    return check
