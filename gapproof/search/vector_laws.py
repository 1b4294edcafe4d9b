"""Which squares, and which cases of Cauchy–Schwarz, to tell the solver about."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce

from ..kernel.definitions import core
from ..kernel.laws import Law
from ..kernel.polynomials import Polynomial, difference, expand, rational
from ..kernel.terms import VECTOR, ZERO, PastLimit, Term, make, parts

HALF = Fraction(1, 2)
LONGEST_ROW = 40  # terms


def vectors_in(*statements: Term) -> list[Term]:
    """With the entries of sequences, and the values of functions."""
    found = (
        part for part in parts(*statements) if part.op in ("variable", "apply", "outer", "sum")
    )
    return list(dict.fromkeys(core(vector) for vector in found if vector.kind == VECTOR))


def _normed(statements: Sequence[Term]) -> list[Term]:
    found = (part for part in parts(*statements) if part.op in ("norm", "dot"))
    return list(dict.fromkeys(part.args[0] for part in found if part.args[0] == part.args[-1]))


def squares(statements: Sequence[Term]) -> list[Law]:
    """Each norm is at least 0, and a vector of norm 0 is orthogonal to all."""
    basis = vectors_in(*statements)
    if not basis:
        return []
    laws = [Law("squared norm", (v,)) for v in _normed(statements)]
    for part in parts(*statements):
        if part.op in ("==", "!=") and part.args[0].kind == VECTOR:
            u, v = part.args
            laws += [Law("zero vector", (u if v == ZERO else u - v, w)) for w in basis]
    return laws


def _completed_squares(comparison: Term) -> list[Law]:
    """Write the difference of the sides, as a form in the vectors, as a sum of squares."""
    basis = vectors_in(comparison)
    slack = difference(core(comparison))

    def entry(u: Term, v: Term) -> Polynomial:
        product = (core(make("dot", u, v)), 1)
        return Polynomial(
            {
                tuple(factor for factor in monomial if factor != product): c if u == v else c / 2
                for monomial, c in slack.coefficients.items()
                if product in monomial
            }
        )

    form = [[entry(u, v) for v in basis] for u in basis]
    minus = Polynomial({(): Fraction(-1)})
    laws = []
    with suppress(PastLimit):
        for place in range(len(basis)):
            if not form[place][place].coefficients:
                continue
            # Cost is counted afresh in each round, so the size of the row must bound it.
            row = [Polynomial(cell.coefficients) for cell in form[place]]
            if sum(len(cell.coefficients) for cell in row) > LONGEST_ROW:
                break
            vector = make("+", *(cell.as_term() * v for cell, v in zip(row, basis, strict=True)))
            laws.append(Law("squared norm", (vector,)))
            form = [
                [
                    row[place] * Polynomial(cell.coefficients) + minus * a * b
                    for cell, b in zip(other, row, strict=True)
                ]
                for other, a in zip(form, row, strict=True)
            ]
    return laws


def _split_sums(vector: Term) -> Iterator[Law]:
    if vector.op == "+" and vector.args[1:]:
        *start, last = vector.args
        yield Law("triangle", (make("+", *start), last))
        yield from _split_sums(make("+", *start))


def _triangles(normed: Sequence[Term]) -> list[Law]:
    """Wherever one of the vectors is the sum or the difference of two others."""
    square = lambda v: expand(core(make("dot", v, v)))
    known = [square(v) for v in normed]
    pairs = ((u, w) for u, v in itertools.combinations(normed, 2) for w in (v, -v))
    return [Law("triangle", (u, v)) for u, v in pairs if square(u + v) in known]


def _has_lengths(statements: Sequence[Term]) -> bool:
    """Whether some norm is not squared."""
    roots = (
        part
        for part in parts(*map(core, statements))
        if part.op == "**" and rational(part.args[1]) == HALF
    )
    return any(part.op == "dot" for part in parts(*roots))


def _cauchy_schwarz(name: str, *pairs: tuple[Term, ...]) -> list[Law]:
    laws = [Law(name, pair) for pair in pairs]
    return laws + [Law("squared norm", (v,)) for pair in pairs for v in pair]


def guesses(statements: Sequence[Term]) -> Iterator[list[Law]]:
    """The first statement is the claim."""
    basis = vectors_in(*statements)
    if not basis:
        return
    normed = _normed(statements)
    products = [
        part.args for part in parts(*statements) if part.op == "dot" and len(set(part.args)) == 2
    ]
    if not _has_lengths(statements[:1]):
        comparisons = (part for part in parts(statements[0]) if part.op in ("<", "<=", ">", ">="))
        yield [law for comparison in comparisons for law in _completed_squares(comparison)]
    for pair in products[:3]:
        yield _cauchy_schwarz("Cauchy-Schwarz", pair)
    if _has_lengths(statements):
        yield _triangles(normed)
        sums = [law for vector in (*normed, *sum(products, ())) for law in _split_sums(vector)]
        yield sums + _cauchy_schwarz("Cauchy-Schwarz in norms", *products)
    elif products[1:]:
        yield _cauchy_schwarz("Cauchy-Schwarz", *products)
    others = [*itertools.combinations(normed, 2), *itertools.combinations(basis, 2)]
    for pair in [
        option for option in dict.fromkeys([*products, *others]) if option not in products[:3]
    ][:8]:
        yield _cauchy_schwarz("Cauchy-Schwarz", pair)


def negative_square(basis: Sequence[Term], products: dict[Term, Fraction]) -> Iterator[Law]:
    """Inner products that no real vectors have give some vector a negative square."""
    size = len(basis)
    gram = [[products.get(core(make("dot", u, v)), Fraction(0)) for v in basis] for u in basis]
    dot = lambda a, b: sum(a[i] * gram[i][j] * b[j] for i in range(size) for j in range(size))
    less = lambda a, b, times: [x - times * y for x, y in zip(a, b, strict=True)]
    rest = [[Fraction(i == j) for j in range(size)] for i in range(size)]
    while rest:  # Gram and Schmidt's process, until it meets such a vector
        a = rest.pop(0)
        if not dot(a, a) and (b := next((vector for vector in rest if dot(a, vector)), None)):
            a = less(b, a, (abs(dot(b, b)) + 1) / dot(a, b))
        if dot(a, a) < 0:
            scaled = [coordinate / max(map(abs, a)) for coordinate in a]
            rounded = (
                [coordinate.limit_denominator(4**n) for coordinate in scaled] for n in range(12)
            )
            simplest = next((option for option in rounded if dot(option, option) < 0), scaled)
            multiples = (v * weight for weight, v in zip(simplest, basis, strict=True) if weight)
            yield Law("squared norm", (reduce(Term.__add__, multiples),))
            return
        if dot(a, a):
            rest = [less(b, a, dot(a, b) / dot(a, a)) for b in rest]
