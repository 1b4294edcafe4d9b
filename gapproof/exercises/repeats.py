"""Whether a blank was filled with a copy of another line.

Most lines of a chain are equal by algebra, so this compares how they are written.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import pairwise

from ..kernel.definitions import core
from ..kernel.polynomials import rational
from ..kernel.terms import STATEMENT, Term, make, parts, variables_in
from ..syntax.steps import Step

Product = tuple[Fraction, list[tuple[Hashable, int]]]  # a factor with -1 is a divisor
ONE: Product = (Fraction(1), [])
TWO: Product = (Fraction(2), [])


def _unordered(items: Iterable[Hashable]) -> Hashable:
    return frozenset(Counter(items).items())


def _either_sign(term: Term) -> Hashable:
    return frozenset([spelling(term), spelling(-term)])


def _as_product(term: Term) -> Product:
    products = _products(term)
    if len(products) == 1:
        return products[0]
    return (Fraction(1), [(spelling(term), 1)]) if products else (Fraction(0), [])


def _products(term: Term) -> list[Product]:
    """Its summands. Nothing is cancelled, collected or multiplied out."""
    is_constant = term.kind != STATEMENT and not variables_in(term)
    if is_constant and (value := rational(core(term))) is not None:
        return [(value, [])] if value else []
    factor: Hashable
    match term.op, term.args:
        case "+", summands:
            return [product for summand in summands for product in _products(summand)]
        case "neg", (a,):
            return [(-number, factors) for number, factors in _products(a)]
        case "*", (a, b) if a == b:
            return _products(a**2)
        case "dot", (a, b) if _either_sign(a) == _either_sign(b):
            return _products(make("norm", a) ** 2)
        case "sqrt", (a,):
            return _products(a ** Fraction(1, 2))
        case "**", (a, b) if _products(b) == [ONE]:
            return _products(a)
        case (("*" | "/"), (a, b)):
            return _multiplied(a, b, 1 if term.op == "*" else -1)
        case (("norm" | "abs"), (a,)):
            factor = term.op, _either_sign(a)
        case "**", (a, b) if _products(b) == [TWO]:
            factor = "square", _either_sign(a)
        case (("dot" | "min" | "max"), args):
            factor = term.op, _unordered(map(spelling, args))
        case _:
            factor = (term.op, *map(spelling, term.args)) if term.args else term
    return [(Fraction(1), [(factor, 1)])]


def _multiplied(a: Term, b: Term, power: int) -> list[Product]:
    number, factors = _as_product(a)
    other_number, other_factors = _as_product(b)
    if not number or not other_number:
        return []
    if (other_number, other_factors) == ONE:
        return _products(a)
    if (number, factors) == ONE and power == 1:
        return _products(b)
    factors = factors + [(factor, power * own) for factor, own in other_factors]
    return [(number * other_number**power, factors)]


def spelling(term: Term) -> Hashable:
    """The same for formulas that differ only in order, brackets, a factor 1, a term 0 and the like."""
    return _unordered((number, _unordered(factors)) for number, factors in _products(term))


def first_copy(steps: Sequence[Step], moves: int, simplified_away: Sequence[Term]) -> int | None:
    """The number of a step that copies an earlier line, if the chain makes too few moves.

    A reader may simplify a line early. So one equation may repeat the line above, unless that
    is the opening, or still has a part that should be simplified away.
    """
    spellings = [spelling(step.term) for step in steps]
    copies = [n for n, written in enumerate(spellings) if written in spellings[:n]]
    unfinished = set(map(spelling, simplified_away))
    done_early = [
        step.number
        for above, step in pairwise(steps)
        if step.relation == "=="
        and spellings[step.number] == spellings[above.number] != spellings[0]
        and unfinished.isdisjoint(map(spelling, parts(step.term)))
    ]
    copies = [n for n in copies if n not in done_early[:1]]
    return copies[0] if len(steps) - 1 - len(copies) < moves and copies else None
