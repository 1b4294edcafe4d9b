"""Evaluate SymPy formulas at given values, without trusting a rounded number."""

from collections.abc import Iterator
from typing import Any

import sympy as sp
from sympy.core.evalf import PrecisionExhausted
from sympy.logic.boolalg import Boolean

Values = dict[Any, Any]
LARGEST_EXPONENT = 10_000


class Undecided(Exception):
    """The checker cannot tell. The message says why."""


def sign(number: Any) -> int:
    if number.is_Rational:
        return int(sp.sign(number))
    try:
        return 1 if number.evalf(30, strict=True) > 0 else -1
    except PrecisionExhausted:
        # No digit survives the cancellation: the number is zero, or too near it to tell.
        if sp.count_ops(number) < 60 and (sp.expand(number) == 0 or sp.simplify(number) == 0):
            return 0
        raise Undecided("two numbers are too close to compare") from None


def evaluate(formula: Any, values: Values) -> Any:
    """An exact number, or a SymPy truth value. A branch that is not taken is not evaluated."""
    if not formula.args or isinstance(formula, sp.CRootOf):
        return values.get(formula, formula)
    if isinstance(formula, sp.Piecewise):
        for branch, condition in formula.args:
            if evaluate(condition, values):
                return evaluate(branch, values)
        raise Undecided("no branch of a Piecewise applies")
    if isinstance(formula, sp.Implies) and not evaluate(formula.args[0], values):
        return sp.true
    if isinstance(formula, sp.ITE):
        return evaluate(formula.args[1 if evaluate(formula.args[0], values) else 2], values)
    parts = [evaluate(part, values) for part in formula.args]
    if isinstance(formula, sp.Rel):
        return formula.func(sign(parts[0] - parts[1]), 0)
    if isinstance(formula, sp.Abs):
        return sign(parts[0]) * parts[0]
    if isinstance(formula, sp.Max | sp.Min):
        best, better = parts[0], 1 if isinstance(formula, sp.Max) else -1
        for part in parts[1:]:
            best = part if sign(part - best) == better else best
        return best
    if isinstance(formula, sp.Pow | sp.exp) and abs(parts[-1].evalf()) > LARGEST_EXPONENT:
        raise Undecided("a number is too large to evaluate")
    result = formula.func(*parts)
    if not isinstance(result, Boolean) and result.is_real is False or result is sp.nan:
        raise Undecided("a formula is not defined at these values")
    return result


def power_condition(base: Any, exponent: Any) -> Any:
    """When base**exponent is a real number."""
    if exponent.is_Integer:
        return sp.Ne(base, 0) if exponent < 0 else sp.true
    return base >= 0 if exponent.is_Rational and exponent > 0 else base > 0


def domain(formula: Any) -> Iterator[Any]:
    """The conditions under which every part of the formula is defined."""
    if isinstance(formula, sp.Piecewise):
        reached = sp.true
        for branch, condition in formula.args:
            yield from (sp.Implies(reached, need) for need in domain(condition))
            yield from (sp.Implies(reached & condition, need) for need in domain(branch))
            reached &= ~condition
        yield ~reached
        return
    for part in formula.args:
        yield from domain(part)
    if isinstance(formula, sp.Pow):
        yield power_condition(*formula.args)
    elif isinstance(formula, sp.log):
        yield formula.args[0] > 0
