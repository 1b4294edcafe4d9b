"""Interval arithmetic for NumPy's arrays of objects, so that rounding decides no comparison."""

import math
import numbers
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from mpmath.ctx_iv import MPIntervalContext

from gapproof import as_typed

CONTEXT = MPIntervalContext()
LARGEST_EXPONENT = 10**400


def _enclosure(number: Any) -> Any:
    if isinstance(number, Interval):
        return number.bounds
    if isinstance(number, int | np.integer | np.bool_):
        return CONTEXT.mpf(int(number))
    if isinstance(number, float):
        number = as_typed(number)
    if not isinstance(number, numbers.Rational):
        raise TypeError("This number may have been rounded already.")
    return CONTEXT.mpf(number.numerator) / number.denominator


def _sign(bounds: Any) -> int:
    """An interval that holds 0 counts as 0, for that is how a tie comes out."""
    return bool(bounds.a > CONTEXT.zero) - bool(bounds.b < CONTEXT.zero)


def _divide(a: Any, b: Any) -> Any:
    if not _sign(b):
        raise ZeroDivisionError
    return a / b


def _log(a: Any) -> Any:
    if _sign(a) <= 0:
        raise ArithmeticError
    return CONTEXT.log(a)


def _exp(a: Any) -> Any:
    if abs(a).b > LARGEST_EXPONENT:
        raise OverflowError
    return CONTEXT.exp(a)


def _power(a: Any, b: Any) -> Any:
    if not CONTEXT.isint(b):
        return _exp(b * _log(a))
    return a ** int(b) if b >= 0 else _divide(1, a ** int(-b))


def _sqrt(a: Any) -> Any:
    if _sign(a) < 0:
        raise ArithmeticError
    return CONTEXT.sqrt(abs(a))


def _method(operation: Callable[..., Any]) -> Callable[..., Any]:
    """A method of Interval, from a function of the operands' bounds."""

    def method(*operands: Any) -> Any:
        if isinstance(operands[-1], np.ndarray):
            return NotImplemented
        result = operation(*map(_enclosure, operands))
        return np.bool_(result) if isinstance(result, bool) else Interval(result)

    return method


class Interval:
    """A real number between two bounds. NumPy's exp, log, log2 and sqrt call its methods.

    It has no `__float__`, so that `math` raises a TypeError and does not round it unnoticed.
    """

    def __init__(self, bounds: Any) -> None:
        self.bounds = bounds

    __add__ = __radd__ = _method(operator.add)
    __mul__ = __rmul__ = _method(operator.mul)
    __sub__ = _method(operator.sub)
    __rsub__ = _method(lambda a, b: b - a)
    __truediv__ = _method(_divide)
    __rtruediv__ = _method(lambda a, b: _divide(b, a))
    __pow__ = _method(_power)
    __rpow__ = _method(lambda a, b: _power(b, a))
    __neg__ = _method(operator.neg)
    __abs__ = _method(abs)
    exp = _method(_exp)
    log = _method(_log)
    log2 = _method(lambda a: _log(a) / CONTEXT.ln2)
    sqrt = _method(_sqrt)
    __lt__ = _method(lambda a, b: _sign(a - b) < 0)
    __le__ = _method(lambda a, b: _sign(a - b) <= 0)
    __gt__ = _method(lambda a, b: _sign(a - b) > 0)
    __ge__ = _method(lambda a, b: _sign(a - b) >= 0)
    __eq__ = _method(lambda a, b: _sign(a - b) == 0)
    __ne__ = _method(lambda a, b: _sign(a - b) != 0)

    def __bool__(self) -> bool:
        return bool(_sign(self.bounds))

    def __int__(self) -> int:
        return int(self.bounds.b if self > 0 else self.bounds.a)  # a tie reaches its integer

    def __mod__(self, modulus: Any) -> "Interval":
        quotient = self / modulus
        floor = int(quotient) - int(quotient < int(quotient))
        return self - floor * modulus


def interval(values: Any) -> Any:
    """A number as an Interval, or an array as an array of them."""
    return np.frompyfunc(lambda number: Interval(_enclosure(number)), 1, 1)(values)


def as_float(number: Any) -> float:
    if not isinstance(number, Interval):
        return float(number)
    return float(number.bounds.mid) if number else 0.0


def as_intervals(values: dict[str, Any]) -> dict[str, Any]:
    """A reader's values as they were typed. This sets the precision of what is computed next."""
    sizes = (abs(number) for value in values.values() for number in np.ravel(value))
    scale = max((abs(math.log10(size)) for size in sizes if size), default=0)
    # A flaw may be a product of tiny values, beside a huge one.
    CONTEXT.dps = 100 + math.ceil(6 * scale)
    typed = np.frompyfunc(lambda number: as_typed(number) or Fraction(str(number)), 1, 1)
    return {name: interval(typed(value)) for name, value in values.items()}
