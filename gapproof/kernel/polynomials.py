"""Multiply out. What is not a sum, a product or a whole power is an *atom*: an unknown number."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, reduce

from .terms import PastLimit, Term, make, number, within_limits

HIGHEST_POWER = 64
MOST_TERMS = 30_000  # that are written down on the way
TOO_MANY_TERMS = f"multiplying it out is past the limit of {MOST_TERMS:,} terms"

Monomial = tuple[tuple[Term, int], ...]  # atoms in order, with their powers, which may be negative
Coefficients = dict[Monomial, Fraction]


@lru_cache(maxsize=2**14)
def _monomial(*factors: tuple[Term, int]) -> Monomial:
    powers: Counter[Term] = Counter()
    for atom, power in factors:
        powers[atom] += power
    if any(abs(power) > 2 * HIGHEST_POWER for power in powers.values()):
        raise PastLimit(f"multiplied out, an exponent is past the limit of {2 * HIGHEST_POWER}")
    return tuple((atom, powers[atom]) for atom in sorted(powers, key=repr) if powers[atom])


@dataclass(frozen=True)
class Polynomial:
    """Equal to the term that it came from, provided that none of `divisors` is zero."""

    coefficients: Coefficients
    divisors: frozenset[Term] = frozenset()
    cost: int = field(default=0, compare=False)

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return _sum([self, other])

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        cost = _affordable(
            self.cost + other.cost + len(self.coefficients) * len(other.coefficients)
        )
        total: Coefficients = {}
        for ours, a in self.coefficients.items():
            for theirs, b in other.coefficients.items():
                monomial = _monomial(*ours, *theirs) if ours and theirs else ours or theirs
                _add(total, monomial, a * b)
        kept = {monomial: coefficient for monomial, coefficient in total.items() if coefficient}
        return Polynomial(kept, self.divisors | other.divisors, cost)

    def __pow__(self, power: int) -> "Polynomial":
        base = self if power >= 0 else self._inverse()
        return math.prod([base] * abs(power), start=Polynomial({(): Fraction(1)}, self.divisors))

    def _inverse(self) -> "Polynomial":
        """Divide by the common factor, and by the rest of the sum as a new atom."""
        common = self.common_factor()
        first = self.coefficients[min(self.coefficients, key=repr)] if self.coefficients else 1
        inverse = Polynomial({tuple((a, -n) for a, n in common): Fraction(1) / first})
        if len(self.coefficients) != 1:
            inverse *= _atom(make("bracket", (self * inverse).as_term()), power=-1)
        return Polynomial(inverse.coefficients, self.divisors | set(inverse.atoms()))

    def atoms(self) -> list[Term]:
        return sorted({atom for monomial in self.coefficients for atom, _ in monomial}, key=repr)

    def common_factor(self) -> Monomial:
        """Each atom, at the lowest power that any monomial has of it."""
        powers = [dict(monomial) for monomial in self.coefficients]
        return _monomial(
            *((a, min(exponents.get(a, 0) for exponents in powers)) for a in self.atoms())
        )

    def summands(self) -> list[tuple[Fraction, Term]]:
        def product(monomial: Monomial) -> Term:
            factors = (atom if power == 1 else atom**power for atom, power in monomial)
            return reduce(Term.__mul__, factors, number(1))

        return [
            (self.coefficients[monomial], product(monomial))
            for monomial in sorted(self.coefficients, key=repr)
        ]

    def as_term(self) -> Term:
        if not self.atoms():
            return number(self.coefficients.get((), 0))
        return make("+", *(product * coefficient for coefficient, product in self.summands()))


def _affordable(cost: int) -> int:
    if cost > MOST_TERMS:
        raise PastLimit(TOO_MANY_TERMS)
    return cost


def _add(total: Coefficients, monomial: Monomial, coefficient: Fraction) -> None:
    known = total.get(monomial)
    total[monomial] = within_limits(coefficient if known is None else known + coefficient)


def _sum(polynomials: Sequence[Polynomial]) -> Polynomial:
    first, *rest = polynomials
    total = dict(first.coefficients)
    cost = first.cost
    for polynomial in rest:
        cost = _affordable(cost + polynomial.cost + len(total) + len(polynomial.coefficients))
        for monomial, coefficient in polynomial.coefficients.items():
            _add(total, monomial, coefficient)
            if not total[monomial]:
                del total[monomial]
    return Polynomial(total, first.divisors.union(*(other.divisors for other in rest)), cost)


def _atom(term: Term, power: int = 1) -> Polynomial:
    return Polynomial({((term, power),): Fraction(1)})


def _applied(op: str, *args: Term) -> Polynomial:
    """Arguments that multiply out alike give the same atom."""
    inner = [expand(arg) for arg in args]
    atom = _atom(make(op, *(polynomial.as_term() for polynomial in inner)))
    divisors = frozenset().union(*(polynomial.divisors for polynomial in inner))
    return Polynomial(atom.coefficients, divisors, sum(polynomial.cost for polynomial in inner))


def rational(term: Term) -> Fraction | None:
    """The value of the term, if it multiplies out to a plain fraction."""
    polynomial = expand(term)
    if polynomial.atoms() or polynomial.divisors:
        return None
    return polynomial.coefficients.get((), Fraction(0))


def _power(base: Term, exponent: Term) -> Polynomial:
    fraction = rational(exponent)
    if fraction is None or max(abs(fraction.numerator), fraction.denominator) > HIGHEST_POWER:
        return _applied("**", base, exponent)
    if fraction.denominator == 1:
        return expand(base) ** fraction.numerator
    return _applied("**", base, number(Fraction(1, fraction.denominator))) ** fraction.numerator


@lru_cache(maxsize=2**14)
def expand(term: Term) -> Polynomial:
    """For a number in the core language of `definitions`."""
    match term.op:
        case "number":
            return Polynomial({(): term.value} if term.value else {})
        case "+":
            return _sum([expand(summand) for summand in term.args])
        case "*":
            return expand(term.args[0]) * expand(term.args[1])
        case "**":
            return _power(*term.args)
        case "ln" | "exp" | "max":
            return _applied(term.op, *term.args)
        case "variable" | "pi" | "if" | "dot" | "bracket" | "apply" | "sum" | "argmax" | "E":
            return _atom(term)
    raise TypeError(f"{term} is not a number of the core language")


@lru_cache(maxsize=2**14)
def difference(comparison: Term) -> Polynomial:
    """The left side minus the right."""
    left, right = comparison.args
    return expand(left) + expand(right * -1)
