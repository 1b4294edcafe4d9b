"""SymPy's formulas as trees, and trees as SymPy's. No verdict is asked of SymPy."""

import operator
from fractions import Fraction
from functools import partial, reduce
from typing import Any

import sympy as sp

from ..kernel.definitions import definition
from ..kernel.terms import (
    FALSE,
    INTEGER,
    NUMBER,
    ONE,
    STATEMENT,
    TRUE,
    PastLimit,
    Term,
    Undecided,
    make,
    make_variable,
    number,
    parts,
)

SHORT_DECIMAL = 10  # significant digits; a rounded float has so few once in a million times
OPERATIONS = {
    sp.Add: "+",
    sp.Pow: "**",
    sp.exp: "exp",
    sp.log: "ln",
    sp.Abs: "abs",
    sp.Max: "max",
    sp.Min: "min",
    sp.Eq: "==",
    sp.Ne: "!=",
    sp.Le: "<=",
    sp.Lt: "<",
    sp.Ge: ">=",
    sp.Gt: ">",
    sp.And: "and",
    sp.Or: "or",
    sp.Not: "not",
    sp.Implies: "implies",
    sp.ITE: "if",
}
CONSTANTS = {sp.true: TRUE, sp.false: FALSE, sp.pi: make("pi"), sp.E: make("exp", 1)}
SIGNS = {"positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<=", "zero": "=="}


def _decimal(value: Any) -> Fraction:
    """Read 0.1 as one tenth. A float that is no short decimal has been rounded from something."""
    if value and not 1e-300 < abs(value) < 1e300:
        raise PastLimit("a float is too extreme: the limit is 300 digits")
    text = f"{float(value):.{SHORT_DECIMAL}g}"
    if sp.Rational(sp.Float(text, precision=max(53, value._prec))) != sp.Rational(value):
        raise Undecided(
            f"{float(value)!r} may be a rounded number: use sympy.Rational, or write the claim as text"
        )
    return Fraction(text)


class FromSymPy:
    """Call it on a formula. `assumptions` collects what the symbols say of themselves."""

    def __init__(self) -> None:
        self.variables: dict[Any, Term] = {}
        self.assumptions: list[Term] = []

    def __call__(self, formula: Any) -> Term:
        if formula.is_Rational:
            return number(Fraction(formula.p, formula.q))
        if formula.is_Float:
            return number(_decimal(formula))
        if formula.is_Symbol:
            return self.variables.get(formula) or self._new(formula)
        if formula in CONSTANTS:
            return CONSTANTS[formula]
        if isinstance(formula, sp.Piecewise):
            result = ONE / 0  # where no branch applies, it is not defined
            for branch, condition in reversed(formula.args):
                result = make("if", self(condition), self(branch), result)
            return result
        if formula.func not in (*OPERATIONS, sp.Mul, sp.Xor, sp.Equivalent):
            raise Undecided(
                f"{formula.func.__name__ if formula.args else formula} is not supported"
            )
        first, *rest = args = [self(arg) for arg in formula.args]
        match formula.func:
            case sp.Mul:
                return reduce(operator.mul, args)
            case sp.Xor:
                return reduce(lambda p, q: ~make("iff", p, q), args)
            case sp.Equivalent:
                return make("and", *(make("iff", first, other) for other in rest))
            case sp.log if rest:
                return make("ln", first) / make("ln", *rest)
        return make(OPERATIONS[formula.func], *args)

    def _new(self, symbol: Any) -> Term:
        if symbol.is_real is False or not symbol.is_commutative:
            raise Undecided(f"{symbol} is not a real number")
        name = symbol.name
        while any(variable.name == name for variable in self.variables.values()):
            name += "'"  # two symbols of one name, with different assumptions
        term = self.variables[symbol] = make_variable(
            name, INTEGER if symbol.is_integer else NUMBER
        )
        for word, relation in SIGNS.items():
            if (holds := getattr(symbol, f"is_{word}")) is not None:
                sign = make(relation, term, 0)
                self.assumptions.append(sign if holds else ~sign)
        if symbol.is_even or symbol.is_odd:
            half = make_variable(f"half of {name}", INTEGER)
            self.assumptions.append(term.equals(half * 2 + int(bool(symbol.is_odd))))
        return term


def _built(term: Term) -> Any:
    if term.op in ("number", "variable"):
        return sp.Symbol(term.name) if term.name else sp.Rational(*term.value.as_integer_ratio())
    builders = {op: function for function, op in OPERATIONS.items()} | {
        "*": sp.Mul,
        "neg": lambda a: sp.Mul(-1, a),
        "pi": lambda: sp.pi,
        "coordinates": lambda *entries: entries,
        "if": lambda condition, a, b: sp.Piecewise((a, condition), (b, True)),
    }
    if term.op not in builders:
        return _built(definition(term) or term.args[0])
    return builders[term.op](*map(_built, term.args))


def to_sympy(term: Term) -> Any:
    """For showing a value or a condition. A vector is a tuple, and a flag's value a bool."""
    if term in (TRUE, FALSE):
        return term == TRUE
    # SymPy would work out a high power exactly, for minutes, and would decide a condition.
    is_high = lambda part: (
        part.op == "**" and not (part.args[1].op == "number" and abs(part.args[1].value) < 9)
    )
    as_it_stands = term.kind == STATEMENT or any(
        part.op == "exp" or is_high(part) for part in parts(term)
    )
    with sp.evaluate(not as_it_stands):
        return _built(term)


def as_text(condition: Term) -> str:
    relation = to_sympy(condition)
    text = partial(sp.sstr, order="none")  # to sort its terms, SymPy would evaluate them
    if isinstance(relation, sp.Ne):
        return f"{text(relation.lhs)} != {text(relation.rhs)}"
    return text(relation)
