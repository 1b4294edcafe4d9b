"""When a formula is well defined. A branch need be defined only where it is reached."""

from collections.abc import Iterator
from functools import lru_cache

from .definitions import core, definition
from .polynomials import rational
from .terms import TRUE, Term, contains, make


def _power_needs(base: Term, exponent: Term, smooth: bool) -> Term:
    fraction = rational(core(exponent))
    if fraction is not None and fraction.denominator == 1:
        return TRUE if fraction >= 0 else make("!=", base, 0)
    if smooth:
        return base > 0
    if fraction is None:
        return (base > 0) | (base.equals(0) & (exponent > 0))
    return base >= 0 if fraction > 0 else base > 0


def _only_if(condition: Term, inner: Iterator[Term]) -> Iterator[Term]:
    return (condition.implies(need) for need in inner)


def needs(term: Term, moving: frozenset[Term] = frozenset()) -> Iterator[Term]:
    """What must hold for the term to be defined, and to be smooth in the `moving` letters."""
    if term.op == "diff":
        yield from needs(term.args[0], moving | {term.args[1]})
        return
    if meaning := definition(term):
        yield from needs(meaning, moving)
        return
    match term.op, term.args:
        case "if", (condition, a, b):
            yield from needs(condition, moving)
            yield from _only_if(condition, needs(a, moving))
            yield from _only_if(~condition, needs(b, moving))
        case (("and" | "or"), args):
            for place, arg in enumerate(args):
                before = make(term.op, *args[:place])
                inner = needs(arg, moving)
                reached = before if term.op == "and" else ~before
                yield from _only_if(reached, inner) if place else inner
        case _, args:
            for arg in args:
                yield from needs(arg, moving)
    smooth = any(contains(term, name) for name in moving)
    match term.op, term.args:
        case "ln", (a,):
            yield a > 0
        case "**", (base, exponent) if (need := _power_needs(base, exponent, smooth)) != TRUE:
            yield need
        case (("max" | "<" | "<=" | "=="), (a, b)) if smooth:
            yield make("!=", a, b)  # not at a corner, nor where one case meets another


@lru_cache(maxsize=2**10)
def defined(*terms: Term) -> Term:
    return make("and", *dict.fromkeys(need for term in terms for need in needs(term)))
