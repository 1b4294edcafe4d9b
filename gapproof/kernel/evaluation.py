"""Evaluate at given values: in fractions where possible, and otherwise between two bounds."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache, reduce
from typing import Any

from mpmath.ctx_iv import MPIntervalContext
from mpmath.libmp import to_rational

from .definitions import core, substitute
from .polynomials import HIGHEST_POWER, expand
from .terms import (
    MOST_DIGITS,
    OPERATORS,
    TOO_EXTREME,
    PastLimit,
    Term,
    Undecided,
    make,
    variables_in,
    within_limits,
)

PRECISIONS = (64, 512, 4096)  # bits, tried in turn
LARGEST_EXPONENT = 2300  # its exponential has as many digits as a number may have
SIGNS = {"<": (-1,), "<=": (-1, 0), "==": (0,)}  # of left minus right

Value = Any  # a Fraction, or an interval of mpmath


class Undefined(Undecided):
    """A formula leaves its domain at these values."""


class _TooCoarse(Undecided):
    """More bits may settle it."""


@cache
def _intervals(bits: int) -> Any:
    context = MPIntervalContext()
    context.prec = bits
    return context


@lru_cache(maxsize=2**12)
def _slack(comparison: Term) -> Term:
    return comparison.args[0] - comparison.args[1]


def _interval(value: Value, iv: Any) -> Any:
    return iv.mpf(value.numerator) / value.denominator if isinstance(value, Fraction) else value


def _exact_root(value: Fraction, degree: int) -> Fraction | None:
    """Floats only guess it."""
    with suppress(OverflowError):
        root = Fraction(*(round(part ** (1 / degree)) for part in value.as_integer_ratio()))
        if root**degree == value:
            return root
    return None


class Evaluation:
    """`values` gives each variable a term in earlier variables. Vectors must be in coordinates already.

    An interval that holds zero decides nothing. `is_zero` may then prove that the number is zero.
    """

    def __init__(
        self, values: Mapping[Term, Term], is_zero: Callable[[Term], bool] = lambda _: False
    ) -> None:
        self._values = values
        self._is_zero = is_zero
        self._known: dict[tuple[Term, int], Value] = {}

    def holds(self, statement: Term) -> bool:
        term = core(statement)
        match term.op, term.args:
            case "variable", _:
                return self.holds(self._values[term])
            case "and", args:
                return all(map(self.holds, args))
            case "or", args:
                return any(map(self.holds, args))
            case "not", (p,):
                return not self.holds(p)
            case "==", (name, meaning) if self._values.get(name) == meaning:
                return True
        return self.sign(_slack(term)) in SIGNS[term.op]

    def sign(self, number: Term) -> int:
        term = core(number)
        for bits in PRECISIONS:
            with suppress(_TooCoarse):
                value = self._value(term, bits)
                if isinstance(value, Fraction):
                    return (value > 0) - (value < 0)
                if 0 not in value:
                    return 1 if value.a > 0 else -1
                if bits == PRECISIONS[0] and not expand(self._closed(term)).coefficients:
                    return 0
        if self._is_zero(self._closed(term)):
            return 0
        raise Undecided("two numbers are too close to compare")

    def bounds(self, number: Term, bits: int) -> tuple[Fraction, Fraction]:
        value = self._value(core(number), bits)
        if isinstance(value, Fraction):
            return value, value
        if any(abs(shift + size) > 4 * MOST_DIGITS for _, _, shift, size in value._mpi_):
            raise PastLimit(TOO_EXTREME)
        low, high = (Fraction(*map(int, to_rational(end))) for end in value._mpi_)
        return low, high

    def _closed(self, term: Term) -> Term:
        while variables_in(term):
            term = substitute(term, {name: self._values[name] for name in variables_in(term)})
        return core(term)

    def _value(self, term: Term, bits: int) -> Value:
        if (term, bits) not in self._known:
            self._known[term, bits] = self._compute(term, bits)
        return self._known[term, bits]

    def _compute(self, term: Term, bits: int) -> Value:
        iv = _intervals(bits)
        match term.op, term.args:
            case "number", _:
                return term.value
            case "pi", _:
                return +iv.pi
            case "variable", _:
                return self._value(core(self._values[term]), bits)
            case "bracket", (a,):
                return self._value(a, bits)
            case "if", (condition, a, b):
                return self._value(a if self.holds(condition) else b, bits)
            case "**", (base, exponent):
                return self._power(base, exponent, bits)
            case "ln", (a,) if self.sign(a) <= 0:
                raise Undefined("a logarithm is taken of a number that is not positive")
            case op, _ if op in OPERATORS:
                raise Undecided("a long sum is not added up")
        args = [self._value(arg, bits) for arg in term.args]
        exact = all(isinstance(arg, Fraction) for arg in args)
        if not exact:
            args = [_interval(arg, iv) for arg in args]
        match term.op, args:
            case "+", _:
                result = reduce(lambda a, b: a + b, args)
            case "*", (a, b):
                result = a * b
            case "max", (a, b):
                result = max(a, b) if exact else iv.mpf([max(a.a, b.a), max(a.b, b.b)])
            case "ln", (a,):
                return Fraction(0) if exact and a == 1 else _logarithm(_interval(a, iv), iv)
            case "exp", (a,):
                return Fraction(1) if exact and a == 0 else _exponential(_interval(a, iv), iv)
            case _:
                raise TypeError(f"{term} has no value")
        return within_limits(result) if exact else result

    def _power(self, base: Term, exponent: Term, bits: int) -> Value:
        a = self._value(base, bits)
        n = self._value(exponent, bits)
        small = isinstance(n, Fraction) and max(abs(n.numerator), n.denominator) <= HIGHEST_POWER
        if small and n.denominator == 1 and (n >= 0 or self.sign(base) != 0):
            if isinstance(a, Fraction):
                return within_limits(a**n.numerator)
            if n < 0 and 0 in a:
                raise _TooCoarse("a divisor is too close to zero")
            return a**n.numerator
        if self.sign(base) == 0 and self.sign(exponent) > 0:
            return Fraction(0)
        if self.sign(base) <= 0:
            raise Undefined("it divides by zero, or takes a root of a negative number")
        if small and isinstance(a, Fraction) and (root := _exact_root(a, n.denominator)):
            return within_limits(root**n.numerator)
        return self._value(make("exp", exponent * make("ln", base)), bits)


def _widened(value: Any, iv: Any) -> Any:
    """mpmath does not promise the last bit of a logarithm or an exponential."""
    return value * (1 + iv.mpf([-1, 1]) / 2 ** (iv.prec - 4))


def _logarithm(value: Any, iv: Any) -> Any:
    if not value.a > 0:
        raise _TooCoarse("a logarithm is taken too close to zero")
    return _widened(iv.log(value), iv)


def _exponential(value: Any, iv: Any) -> Any:
    if abs(value).a > LARGEST_EXPONENT:
        raise PastLimit(TOO_EXTREME)
    if abs(value).b > 2 * LARGEST_EXPONENT:
        raise _TooCoarse("an exponent is known too roughly")
    return _widened(iv.exp(value), iv)
