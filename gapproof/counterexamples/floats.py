"""A formula's values on NumPy arrays, for pictures and searches. No verdict rests on them."""

import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import partial, reduce
from typing import Any

import numpy as np

from ..kernel.definitions import core
from ..kernel.terms import Term, number

MOST_TYPED_DIGITS = 10
LARGEST_DENOMINATOR = 10_000
OPERATIONS: dict[str, Any] = {
    "+": lambda *summands: reduce(operator.add, summands),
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
QUICK_POWERS: dict[Term, Any] = {
    number(2): np.square,
    number(-1): partial(np.divide, 1.0),
    number(Fraction(1, 2)): np.sqrt,
}


def as_typed(value: float) -> Fraction | None:
    """The short decimal or simple fraction that a float stands for, such as 0.1 or 1/3."""
    if float(decimal := f"{value:.{MOST_TYPED_DIGITS}g}") == value:
        return Fraction(decimal)
    simple = Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
    return simple if float(simple) == value else None


def as_float(value: Fraction) -> np.float64:
    """Infinite, and no error, past the largest float."""
    return np.float64(Decimal(value.numerator) / value.denominator)


class Program:
    """A list of NumPy operations, made once from some trees and then run many times.

    Each value has a slot. A part that several trees share is worked out once.
    """

    def __init__(self) -> None:
        self.slots: dict[Term, int] = {}
        self._constants: list[Any] = []
        self._inputs: dict[Term, int] = {}
        self._steps: list[tuple[int, Callable[..., Any], tuple[int, ...]]] = []
        self._last_use: dict[int, int] = {}

    def constant(self, value: Any) -> int:
        self._constants.append(value)
        return len(self._constants) - 1

    def apply(self, operation: Callable[..., Any], *arguments: int) -> int:
        result = self.constant(None)
        self._steps.append((result, operation, arguments))
        self._last_use |= dict.fromkeys(arguments, result)
        return result

    def slot(self, term: Term) -> int:
        """For a term of the core language."""
        if term not in self.slots:
            self.slots[term] = self._new_slot(term)
        return self.slots[term]

    def _new_slot(self, term: Term) -> int:
        if term.op == "number":
            return self.constant(as_float(term.value))
        if term.op == "variable":
            return self._inputs.setdefault(term, self.constant(None))
        if term.op == "**" and (power := QUICK_POWERS.get(term.args[1])):
            return self.apply(power, self.slot(term.args[0]))
        return self.apply(OPERATIONS[term.op], *map(self.slot, term.args))

    @np.errstate(all="ignore")  # NumPy evaluates the branches that are not taken too
    def run(self, values: Mapping[Term, Any], wanted: int) -> Any:
        known = self._constants.copy()
        last_use = self._last_use
        for variable, slot in self._inputs.items():
            known[slot] = values[variable]
        for result, operation, arguments in self._steps:
            known[result] = operation(*[known[slot] for slot in arguments])
            for slot in arguments:
                if last_use[slot] == result:  # all of them at once would fill a browser's memory
                    known[slot] = None
        return known[wanted]


def as_function(formula: Term) -> Callable[[Mapping[Term, Any]], Any]:
    """From the variables' values to the formula's."""
    program = Program()
    return partial(program.run, wanted=program.slot(core(formula)))


def in_floats(formula: Term, values: Mapping[Term, Any]) -> Any:
    return as_function(formula)(values)
