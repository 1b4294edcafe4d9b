"""Where the solver's candidate bends a law, tell it more of the truth just there."""

import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Context
from fractions import Fraction

from ..kernel.effort import Candidate
from ..kernel.evaluation import Evaluation
from ..kernel.laws import Law
from ..kernel.polynomials import expand
from ..kernel.terms import INTEGER, Term, Undecided, make, number, variables_in
from .law_choice import law
from .vector_laws import negative_square, vectors_in

LONGEST_NUMBER = 1000  # characters
FURTHEST = Fraction(50)  # a tangent is taken between e^-50 and e^50


def candidate_value(candidate: Candidate, atom: Term) -> Fraction:
    """The atom's value, or a fraction close to it."""
    text = candidate.get(atom, ["1"])[0]
    if len(text) > LONGEST_NUMBER:
        raise Undecided("the solver's numbers grew too long")
    return Fraction(text)


def rounded(value: Fraction, digits: int) -> Fraction:
    return Fraction(Context(prec=digits).divide(value.numerator, value.denominator))


def _tangents(candidate: Candidate, logarithm: Term, digits: int) -> Iterator[Law]:
    """Beside the candidate's point, and above or below it."""
    (inside,) = logarithm.args
    height = max(-FURTHEST, min(FURTHEST, candidate_value(candidate, logarithm)))
    points = [Evaluation({}).bounds(make("exp", height), 48)[0]]
    with suppress(ZeroDivisionError):
        terms = expand(inside).coefficients.items()
        products = (
            c * math.prod(candidate_value(candidate, a) ** n for a, n in monomial)
            for monomial, c in terms
        )
        points.insert(0, sum(products, Fraction(0)))
    for point in (rounded(point, digits) for point in points if point > 0):
        low, high = Evaluation({}).bounds(make("ln", number(point)), 48)
        yield law("ln from above", inside, point, high)
        yield law("ln from below", inside, point, low)


def refinements(statements: Sequence[Term], candidate: Candidate, attempt: int) -> list[Law]:
    whole = [
        atom for atom in candidate if atom.op in ("variable", "apply") and atom.kind == INTEGER
    ]
    values = {unknown: candidate_value(candidate, unknown) for unknown in whole}
    # Were 2n = 2k + 1, then n and k could go on being fractions, further and further out.
    values |= {n - k: values[n] - values[k] for n, k in itertools.combinations(whole[:4], 2)}
    laws = [
        law("integers are apart", n, math.floor(value)) for n, value in values.items() if value % 1
    ]
    for unknown in candidate:
        if unknown.op == "ln" and variables_in(unknown):
            laws += _tangents(candidate, unknown, 2 + attempt // 5)
    products = {atom: candidate_value(candidate, atom) for atom in candidate if atom.op == "dot"}
    return [*laws, *negative_square(vectors_in(*statements), products)]
