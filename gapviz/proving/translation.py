"""SymPy to Z3. Inverses, roots, logarithms and exponentials become variables with true axioms.

Z3 sees a weaker problem than the real one. So its "no solution" is final, and a solution is
only a candidate.
"""

import functools
import itertools
import math
import operator
from typing import Any

import sympy as sp
import z3

from .exact import Undecided

LARGEST_POWER = 64
RELATIONS = {
    sp.Eq: operator.eq,
    sp.Ne: operator.ne,
    sp.Le: operator.le,
    sp.Lt: operator.lt,
    sp.Ge: operator.ge,
    sp.Gt: operator.gt,
}
FOLDED = {
    sp.Add: operator.add,
    sp.Mul: operator.mul,
    sp.Max: lambda a, b: z3.If(a >= b, a, b),
    sp.Min: lambda a, b: z3.If(a <= b, a, b),
    sp.Xor: z3.Xor,
}
DIRECT = {
    **RELATIONS,
    sp.And: z3.And,
    sp.Or: z3.Or,
    sp.Not: z3.Not,
    sp.Implies: z3.Implies,
    sp.ITE: z3.If,
    sp.Abs: lambda a: z3.If(a >= 0, a, -a),
    sp.Equivalent: lambda first, *rest: z3.And([first == other for other in rest]),
}
SIGNS = {
    "positive": sp.Gt,
    "negative": sp.Lt,
    "nonnegative": sp.Ge,
    "nonpositive": sp.Le,
    "nonzero": sp.Ne,
    "zero": sp.Eq,
}


def enclosure(number: Any) -> tuple[Any, Any]:
    """Two fractions with the number between them."""
    scaled = sp.floor(number.evalf(40, strict=True) * 10**12)
    slack = 1 + abs(scaled) // 10**30
    return (scaled - slack) / 10**12, (scaled + 1 + slack) / 10**12


class Translation:
    """Call it on a SymPy formula to get Z3's. `axioms` collects what the new variables obey."""

    def __init__(self) -> None:
        self.axioms: list[Any] = []
        self.whole: list[Any] = []  # terms that must be integers
        self.logs: list[tuple[Any, Any]] = []  # (P, Q) with Q = ln P, when P > 0
        self.constant_logs: list[tuple[Any, Any]] = []
        self._done: dict[Any, Any] = {}
        self._count = itertools.count()

    def __call__(self, formula: Any) -> Any:
        if formula not in self._done:
            self._done[formula] = self._translate(formula)
        return self._done[formula]

    def _fresh(self) -> Any:
        return z3.Real(f"v{next(self._count)}")

    def _variable(self, term: Any) -> Any:
        """A variable equal to the term, so that a model reports its value."""
        name = self._fresh()
        self.axioms.append(name == term)
        return name

    def _translate(self, formula: Any) -> Any:
        if formula in (sp.true, sp.false):
            return z3.BoolVal(bool(formula))
        if formula.is_Rational:
            return z3.RealVal(str(formula))
        if formula.is_Symbol:
            return self._symbol(formula)
        if formula.func in FOLDED:
            return functools.reduce(FOLDED[formula.func], map(self, formula.args))
        if formula.func in DIRECT:
            return DIRECT[formula.func](*map(self, formula.args))
        if isinstance(formula, sp.Piecewise):
            result = self._fresh()
            for branch, condition in reversed(formula.args):
                result = z3.If(self(condition), self(branch), result)
            return result
        if isinstance(formula, sp.Pow):
            return self._power(formula)
        if isinstance(formula, sp.log) and len(formula.args) == 1:
            return self._log(formula)
        if isinstance(formula, sp.exp) or formula is sp.E:
            return self._exp(formula, formula.as_base_exp()[1])
        if isinstance(formula, sp.NumberSymbol):
            return self._named(formula)
        name = formula.func.__name__ if formula.args else formula
        raise Undecided(f"{name} is not supported")

    def _named(self, formula: Any) -> Any:
        name = self._done[formula] = self._fresh()
        if formula.is_number and formula.is_real:
            low, high = enclosure(formula)
            self.axioms += [self(low) < name, name < self(high)]
        return name

    def _symbol(self, symbol: Any) -> Any:
        if symbol.is_real is False or not symbol.is_commutative:
            raise Undecided(f"{symbol} is not a real number")
        name = self._fresh()
        for word, relation in SIGNS.items():
            if (holds := getattr(symbol, f"is_{word}")) is not None:
                self.axioms.append(RELATIONS[relation](name, 0) == holds)
        if symbol.is_integer:
            self.whole.append(
                self._variable(
                    name / 2 if symbol.is_even else (name - 1) / 2 if symbol.is_odd else name
                )
            )
        return name

    def _power(self, formula: Any) -> Any:
        base, exponent = formula.args
        if not exponent.is_Rational:
            return self._exp(formula, exponent * sp.log(base))
        if max(abs(exponent.p), exponent.q) > LARGEST_POWER:
            raise Undecided(
                f"the exponent {exponent} is not supported: it needs more than degree 64"
            )
        if exponent == -1:
            inverse = self._fresh()
            self.axioms.append(z3.Implies(self(base) != 0, inverse * self(base) == 1))
            return inverse
        if exponent < 0:
            inverse = self(sp.Pow(sp.Pow(base, sp.S.One / exponent.q), -1, evaluate=False))
            return math.prod([inverse] * (-exponent.p - 1), start=inverse)
        if exponent.p == 1 and exponent.q > 1:
            root = self._fresh()
            solves = math.prod([root] * (exponent.q - 1), start=root) == self(base)
            self.axioms.append(z3.Implies(self(base) >= 0, z3.And(root >= 0, solves)))
            return root
        factor = self(
            base if exponent.q == 1 else sp.Pow(base, sp.S.One / exponent.q, evaluate=False)
        )
        return math.prod([factor] * (exponent.p - 1), start=factor) if exponent else self(sp.S.One)

    def _log(self, formula: Any) -> Any:
        (inside,), name = formula.args, self._named(formula)
        self._relate(self(inside), name, formula.is_number)
        if inside.is_Rational and inside > 0:  # SymPy writes ln ½ as -ln 2
            self._relate(self(1 / inside), -name, constant=True)
        if inside.is_Rational and 0 < inside.p < 10**12 and inside.q < 10**12:
            factors = [(sp.Integer(prime), n) for prime, n in sp.factorrat(inside).items()]
        else:
            factors = [factor.as_base_exp() for factor in sp.Mul.make_args(inside)]
        if factors != [(inside, 1)] and not any(base.is_nonpositive for base, _ in factors):
            split = sp.Add(*(power * sp.log(base) for base, power in factors))
            positive = z3.And(*(self(base) > 0 for base, _ in factors))
            self.axioms.append(z3.Implies(positive, name == self(split)))
        return name

    def _exp(self, formula: Any, exponent: Any) -> Any:
        logarithm = self(exponent)
        if formula.is_number and abs(exponent.evalf()) > 500:
            raise Undecided(f"the number {formula} is too extreme")
        name = self._named(formula)
        self.axioms.append(name > 0)
        self._relate(name, logarithm, formula.is_number)
        exponent = sp.expand_mul(exponent)
        multiple, rest = exponent.as_coeff_Mul()
        if isinstance(exponent, sp.Add):
            self.axioms.append(name == math.prod(self(sp.exp(term)) for term in exponent.args))
        elif multiple.is_Integer and 1 < abs(multiple) <= 8 or multiple == -1:
            power = math.prod([self(sp.exp(rest))] * int(abs(multiple)))
            self.axioms.append(name == power if multiple > 0 else name * power == 1)
        return name

    def _relate(self, P: Any, Q: Any, constant: bool) -> None:
        """Q = ln P, and the logarithm is strictly increasing."""
        for other_P, other_Q in [(1, 0), *self.logs, *self.constant_logs]:
            same_order = z3.And((other_P > P) == (other_Q > Q), (other_P < P) == (other_Q < Q))
            self.axioms.append(z3.Implies(z3.And(P > 0, other_P > 0), same_order))
        if constant:
            self.constant_logs.append((P, Q))
        else:
            self.logs.append((self._variable(P), self._variable(Q)))

    def tangents(self, P: Any, Q: Any, point: Any) -> Any:
        """ln p + 1 - p/P ≤ ln P ≤ ln p + P/p - 1: both sides are tight at P = p."""
        low, high = (sp.S.Zero,) * 2 if point == 1 else enclosure(sp.log(point))
        p = self(point)
        between = z3.And(P * (self(low) + 1) - p < P * Q, self(high) + P / p - 1 > Q)
        return z3.Implies(P > 0, z3.If(p == P, z3.And(self(low) <= Q, self(high) >= Q), between))
