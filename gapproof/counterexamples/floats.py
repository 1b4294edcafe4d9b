"""A formula's values on NumPy arrays, for pictures and searches. No verdict rests on them."""

import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np

from ..kernel.definitions import core
from ..kernel.terms import Term, conjuncts

MOST_TYPED_DIGITS = 10
LARGEST_DENOMINATOR = 10_000
OPERATIONS: dict[str, Any] = {
    "+": lambda *args: reduce(operator.add, args),
    "*": operator.mul,
    "**": np.float_power,
    "exp": np.exp,
    "ln": np.log,
    "max": np.maximum,
    "if": np.where,
    "<": operator.lt,
    "<=": operator.le,
    "==": np.equal,
    "and": lambda *args: reduce(np.logical_and, args, np.True_),
    "or": lambda *args: reduce(np.logical_or, args, np.False_),
    "not": np.logical_not,
}


def as_typed(number: float) -> Fraction | None:
    """The short decimal or simple fraction that a float stands for, such as 0.1 or 1/3."""
    if float(decimal := f"{number:.{MOST_TYPED_DIGITS}g}") == number:
        return Fraction(decimal)
    simple = Fraction(number).limit_denominator(LARGEST_DENOMINATOR)
    return simple if float(simple) == number else None


def as_float(value: Fraction) -> np.float64:
    """Infinite, and no error, past the largest float."""
    return np.float64(Decimal(value.numerator) / value.denominator)


def as_function(formula: Term) -> Callable[[Mapping[Term, Any]], Any]:
    """From the variables' values to the formula's. The tree is walked once, for games call this in every round."""
    slots: dict[Term, int] = {}
    constants: list[Any] = []
    steps: list[tuple[int, Any, list[int]]] = []

    def slot(term: Term) -> int:
        if term not in slots:
            args = [slot(arg) for arg in term.args]
            slots[term] = len(constants)
            constants.append(as_float(term.value) if term.op == "number" else None)
            if term.op not in ("variable", "number"):
                steps.append((slots[term], OPERATIONS[term.op], args))
        return slots[term]

    result = slot(core(formula))
    variables = {term: place for term, place in slots.items() if term.op == "variable"}

    @np.errstate(all="ignore")  # NumPy evaluates the branches that are not taken too
    def evaluate(values: Mapping[Term, Any]) -> Any:
        known = constants.copy()
        for variable, place in variables.items():
            known[place] = values[variable]
        for place, operation, args in steps:
            known[place] = operation(*[known[arg] for arg in args])
        return known[result]

    return evaluate


def in_floats(formula: Term, values: Mapping[Term, Any], slack: float = 0) -> Any:
    """`slack` is for a statement made of ≤ and `and`: each may miss by that much, or overflow."""
    if not slack:
        return as_function(formula)(values)
    sides = ([in_floats(side, values) for side in it.args] for it in conjuncts(core(formula)))
    return OPERATIONS["and"](*(~np.greater(left, right + slack) for left, right in sides))
