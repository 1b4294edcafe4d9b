"""The rules of differentiation. `domains` says where they apply."""

from functools import lru_cache

from .polynomials import rational
from .terms import ONE, ZERO, Term, Undecided, contains, make


@lru_cache(maxsize=2**12)
def derivative(f: Term, x: Term) -> Term:
    """In the variable x, with the others held fixed. At a corner of a maximum, from the right."""
    if not contains(f, x):
        return ZERO
    d = lambda term: derivative(term, x)
    match f.op, f.args:
        case "variable", _:
            return ONE
        case "+", summands:
            return make("+", *map(d, summands))
        case "*", (a, b):
            return d(a) * b + a * d(b)
        case "exp", (a,):
            return f * d(a)
        case "ln", (a,):
            return d(a) * a**-1
        case "**", (_, n) if rational(n) == 0:
            return ZERO
        case "**", (a, n) if not contains(n, x):
            return n * a ** (n + -1) * d(a)
        case "**", (a, n):
            return f * d(n * make("ln", a))
        case "max", (a, b):
            return make("if", b < a, d(a), make("if", a < b, d(b), make("max", d(a), d(b))))
        case "if", (condition, a, b):
            return make("if", condition, d(a), d(b))
    raise Undecided("there is no rule for the derivative of a sequence, a function or a sum")
