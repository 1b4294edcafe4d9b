"""A formula's values on NumPy arrays, for pictures and searches. No verdict rests on them."""

from collections.abc import Mapping
from decimal import Decimal
from functools import cache, reduce
from typing import Any

import numpy as np

from .kernel.definitions import core
from .kernel.terms import Term, conjuncts

OPERATIONS: dict[str, Any] = {
    "+": lambda *args: reduce(np.add, args),
    "*": np.multiply,
    "**": np.float_power,
    "exp": np.exp,
    "ln": np.log,
    "max": np.maximum,
    "if": np.where,
    "<": np.less,
    "<=": np.less_equal,
    "==": np.equal,
    "and": lambda *args: reduce(np.logical_and, args, np.True_),
    "or": lambda *args: reduce(np.logical_or, args, np.False_),
    "not": np.logical_not,
}


def in_floats(formula: Term, values: Mapping[Term, Any], slack: float = 0) -> Any:
    """`slack` is for a statement made of ≤ and `and`: each may miss by that much, or overflow."""

    @cache
    def value(term: Term) -> Any:
        if term.op in ("letter", "number"):
            return (
                values[term]
                if term.name
                else float(Decimal(term.value.numerator) / term.value.denominator)
            )
        return OPERATIONS[term.op](*map(value, term.args))

    with np.errstate(all="ignore"):  # NumPy evaluates the branches that are not taken too
        if not slack:
            return value(core(formula))
        sides = (map(value, it.args) for it in conjuncts(core(formula)))
        return OPERATIONS["and"](*(~np.greater(left, right + slack) for left, right in sides))
