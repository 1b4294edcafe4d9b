"""Each operation, in terms of a small core; and putting terms in the place of letters.

The core has numbers, letters, pi, +, *, **, exp, ln, the max of two, if, and the dot of two
letters; then <, <=, ==, and, or and not. A `bracket` is its contents, not multiplied out.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, reduce

from .derivatives import derivative
from .terms import INTEGER, NUMBER, ONE, STATEMENT, VECTOR, ZERO, Term, WrongKind, make, number


def components(vector: Term) -> list[tuple[Term, Term]]:
    """The vector as a sum of multiples: each a number, and a letter or a list of coordinates."""
    match vector.op, vector.args:
        case "+", summands:
            return [component for summand in summands for component in components(summand)]
        case "neg", (v,):
            factor = number(-1)
        case "/", (v, divisor):
            factor = divisor**-1
        case "*", (a, b):
            factor, v = (a, b) if b.kind == VECTOR else (b, a)
        case _:
            return [(ONE, vector)]
    return [(factor * multiple, direction) for multiple, direction in components(v)]


def _inner_product(u: Term, v: Term) -> Term | None:
    if u.op == v.op == "coordinates":
        return make("+", *(a * b for a, b in zip(u.args, v.args, strict=True)))
    if u.op == v.op == "letter":
        return make("dot", v, u) if v.text < u.text else None
    if {u.op, v.op} == {"letter", "coordinates"}:
        raise WrongKind("dot")
    products = (a * b * make("dot", x, y) for a, x in components(u) for b, y in components(v))
    return make("+", *products)


def definition(term: Term) -> Term | None:
    """What the outermost operation means, or None if it belongs to the core."""
    match term.op, term.args:
        case "neg", (a,):
            return a * -1
        case "/", (a, b):
            return a * b**-1
        case "sqrt", (a,):
            return a ** Fraction(1, 2)
        case "log2", (a,):
            return make("ln", a) / make("ln", 2)
        case "abs", (a,):
            return make("max", a, -a)
        case "min", args:
            return -make("max", *(-a for a in args))
        case "max", args if len(args) != 2:
            return reduce(lambda a, b: make("max", a, b), args)
        case "ind", (condition,):
            return make("if", condition, 1, 0)
        case "dot", (u, v):
            return _inner_product(u, v)
        case "norm", (v,):
            return make("sqrt", make("dot", v, v))
        case "**", (Term(op="norm", args=(v,)), Term(op="number", value=n)) if n % 2 == 0:
            return make("dot", v, v) ** (n / 2)
        case "diff", (f, x):
            return derivative(core(f), x)
        case "==", (u, v) if u.kind == VECTOR:
            difference = u if v == ZERO else u - v
            return make("dot", difference, difference).equals(0)
        case "!=", (a, b):
            return ~a.equals(b)
        case ">", (a, b):
            return b < a
        case ">=", (a, b):
            return b <= a
        case "implies", (p, q):
            return ~p | q
        case "iff", (p, q):
            return make("if", p, q, ~q)
        case "if", (condition, p, q) if term.kind == STATEMENT:
            return (condition & p) | (~condition & q)
    return None


@lru_cache(maxsize=2**14)
def core(term: Term) -> Term:
    """The same number or statement, in the core language."""
    while meaning := definition(term):
        term = meaning
    return make(term.op, *map(core, term.args)) if term.args else term


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """All the letters at once. A derivative is worked out first, so that it captures none."""
    if term.op == "letter" and term in values:
        value = values[term]
        if value.kind != term.kind and (value.kind, term.kind) != (INTEGER, NUMBER):
            raise WrongKind(term.name)
        return value
    if term.op == "diff":
        return substitute(core(term), values)
    return make(term.op, *(substitute(arg, values) for arg in term.args)) if term.args else term
