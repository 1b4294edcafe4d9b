"""Each operation, in terms of a small core.

The core has numbers, variables, pi, +, *, **, exp, ln, the max of two, if, and the dot of two
variables; then <, <=, ==, and, or and not. A `bracket` is its contents, not multiplied out.
It also has applications, argmax, and the sum or expectation of a single product.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, reduce

from .derivatives import derivative
from .linearity import averaged, summed, tidy
from .polynomials import rational
from .substitution import Value, at, canonical, fresh, replaced
from .terms import INTEGER, ONE, STATEMENT, VECTOR, ZERO, Term, WrongKind, make, number, parts

LONGEST_WRITTEN_OUT = 12  # terms of a sum


def components(vector: Term) -> list[tuple[Term, Term]]:
    """The vector as a sum of multiples: each a number, and a vector that is no such sum."""
    match vector.op, vector.args:
        case "+", summands:
            return [component for summand in summands for component in components(summand)]
        case "neg", (v,):
            factor = number(-1)
        case "/", (v, divisor):
            factor = divisor**-1
        case "*", (a, b):
            factor, v = (a, b) if b.kind == VECTOR else (b, a)
        case "sum", _ if meaning := definition(vector):
            return components(meaning)
        case "outer", (k, x, rows):
            return [(multiple, make("outer", k, row, rows)) for multiple, row in components(x)]
        case _:
            return [(ONE, vector)]
    return [(factor * multiple, direction) for multiple, direction in components(v)]


def _inner_product(u: Term, v: Term) -> Term | None:
    if u.op == v.op == "coordinates":
        return make("+", *(a * b for a, b in zip(u.args, v.args, strict=True)))
    if u.op == v.op == "outer":
        return make("ind", u.args[0].equals(v.args[0])) * make("dot", u.args[1], v.args[1])
    if any(components(vector) != [(ONE, vector)] for vector in (u, v)):
        products = (a * b * make("dot", x, y) for a, x in components(u) for b, y in components(v))
        return make("+", *products)
    if "sum" in (u.op, v.op):
        total, other = sorted((u, v), key=lambda vector: (vector.op != "sum", core(vector).text))
        index = fresh(total, other)
        return make("sum", make("dot", at(total, index), other), index, *total.args[2:])
    if "coordinates" in (u.op, v.op):
        raise WrongKind("dot")
    return None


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
        case "sum", (body, _, first, last):
            more = rational(core(last - first))
            if more is not None and 0 <= more < LONGEST_WRITTEN_OUT:
                return make("+", *(at(term, first + n) for n in range(int(more) + 1)))
            if more is not None and more < 0 and body.kind != VECTOR:
                return ZERO
        case "largest", args:
            return at(term, make("argmax", *args))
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


def _argument(term: Term) -> Term:
    """So that w[t + 1 - 1] is w[t]."""
    return tidy(core(term)) if term.kind == INTEGER else core(term)


@lru_cache(maxsize=2**16)
def core(term: Term) -> Term:
    """The same number or statement, in the core language."""
    while meaning := definition(term):
        term = meaning
    match term.op, term.args:
        case (("apply" | "outer"), args):
            return make(term.op, *map(_argument, args))
        case "dot", args:
            return make("dot", *sorted(map(core, args), key=repr))
        case "E", (body, time):
            return averaged(core(body), _argument(time), core)
        case (("sum" | "argmax"), (body, _, *limits)):
            index = fresh(term)
            inside = core(at(term, index))
            if term.op == "sum" and body.kind != VECTOR:
                return summed(inside, index, *map(_argument, limits))
            return canonical(term.op, inside, index, *map(_argument, limits))
    return make(term.op, *map(core, term.args)) if term.args else term


@lru_cache(maxsize=2**14)
def has_a_derivative(term: Term) -> bool:
    return any(part.op == "diff" for part in parts(term))


def _without_derivatives(term: Term) -> Term:
    if not has_a_derivative(term):
        return term
    return core(term) if term.op == "diff" else make(term.op, *map(_without_derivatives, term.args))


def substitute(term: Term, values: Mapping[Term, Value]) -> Term:
    """All the variables at once. A derivative is worked out first, so that it captures none."""
    return replaced(_without_derivatives(term), values)
