"""Propose how a claim about sums might follow from one about a single term.

What stands outside the sums must be shared out among the terms: all of it to one term, or as a
telescope, or evenly. Each way is a running total, whose growth bounds a term.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from ..kernel.definitions import core, substitute
from ..kernel.laws import Law
from ..kernel.linearity import products
from ..kernel.polynomials import expand, rational
from ..kernel.substitution import Function, at, fresh
from ..kernel.terms import INTEGER, ZERO, Role, Term, contains, make, number, parts, variables_in
from .instances import normal, uses


class Proposal(NamedTuple):
    summand: Term
    total: Function
    first: Term
    last: Term
    laws: Sequence[Law] = ()


def _multiplied_out(slack: Term) -> Iterator[tuple[Fraction, list[Term]]]:
    """With each power of a sum as so many factors. A sum is not cancelled against itself."""
    polynomial = expand(slack)
    rows = (
        (coefficient, [atom if n == 1 else atom**n for atom, n in monomial])
        for monomial, coefficient in polynomial.coefficients.items()
    )
    divides_by_a_sum = any(divisor.op == "sum" for divisor in polynomial.divisors)
    is_power = lambda factor: (
        factor.op == "**" and factor.args[0].op == "sum" and factor.args[1].value in (2, 3)
    )
    for coefficient, factors in products(slack) if divides_by_a_sum else rows:
        repeated = (
            [factor.args[0]] * int(factor.args[1].value) if is_power(factor) else [factor]
            for factor in factors
        )
        yield coefficient, [factor for some in repeated for factor in some]


def _split(slack: Term, sums: Sequence[Term], index: Term) -> tuple[Term, list[Term]]:
    """One term of these sums, which have the same limits, and the summands that have none of them."""
    inside = []
    outside = []
    for coefficient, factors in _multiplied_out(slack):
        if own := [factor for factor in factors if factor in sums]:
            factors.remove(own[-1])
            inside.append(reduce(Term.__mul__, factors, at(own[-1], index) * coefficient))
        else:
            outside.append(reduce(Term.__mul__, factors, number(coefficient)))
    return make("+", ZERO, *inside), outside


def _singled_out(summand: Term, index: Term, last: Term, outside: Sequence[Term]) -> list[Term]:
    """Values of the index at which the rest of the claim looks."""
    equations = (part.args for part in parts(summand) if part.op == "==" and index in part.args)
    found = [side for sides in equations for side in sides if index not in variables_in(side)]
    places = {
        (*use.place, place)
        for use in uses(summand)
        for place, arg in enumerate(use.args)
        if arg == index
    }
    for use in (found for term in outside for found in uses(term) if found.role != "limits"):
        for place, arg in enumerate(use.args):
            if arg and ((*use.place, place) in places or use.last_value(place) == last):
                found.append(arg)
    return [value for value in dict.fromkeys(map(normal, found)) if value.kind == INTEGER]


def loose_ends(summand: Term, index: Term) -> list[Term]:
    """The parts of one term that the next term cancels. The claim need not show the last of them."""
    own = {core(term): coefficient for coefficient, term in expand(core(summand)).summands()}
    ends = []
    for term, coefficient in own.items():
        later = expand(core(substitute(term, {index: index + 1}))).summands()
        if len(later) == 1 and own.get(core(later[0][1])) == -coefficient:
            ends.append(later[0][1] * -coefficient)
    return ends


def _proposals(
    summand: Term, outside: list[Term], index: Term, first: Term, last: Term
) -> Iterator[Proposal]:
    n = fresh(summand, *outside, first, last)
    propose = lambda total, laws=(): Proposal(summand, Function((n,), total), first, last, laws)
    rest = -make("+", ZERO, *outside)
    ways = []
    if outside and (chosen := _singled_out(summand, index, last, outside)):
        owner = lambda term: max(
            (value for value in chosen if contains(term, value)),
            key=lambda value: value.depth,
            default=chosen[0],
        )
        apart = [Law("integers are apart", (value, index - 1)) for value in chosen]
        shared = (-term * make("ind", owner(term) <= n) for term in outside)
        ways.append(propose(make("+", *shared), apart))
        if chosen[1:]:  # or one of them takes it all
            ways += [propose(rest * make("ind", value <= n), apart) for value in chosen]
    for length in set(variables_in(last)) & set(variables_in(rest)):
        # Not along an index of our own, or a telescope could follow a telescope for ever.
        if length.kind != INTEGER or length.role is Role.AUXILIARY:
            continue
        if (shift := rational(core(last - length))) is not None:
            indices = (arg for use in uses(rest) if use.role == "apply" for arg in use.args if arg)
            telescope = propose(substitute(rest, {length: n - shift}))
            ways.insert(0 if length in variables_in(*indices) else len(ways), telescope)
    yield from ways
    if outside:
        yield propose(rest * n / (last - first + 1))
    yield propose(ZERO)
    if ends := loose_ends(summand, index):
        yield propose(substitute(make("+", *ends), {index: n}))


def proposals(slack: Term, index: Term) -> Iterator[Proposal]:
    """For comparing `slack` with 0."""
    factors = (factor for _, some in _multiplied_out(core(slack)) for factor in some)
    sums = [factor for factor in factors if factor.op == "sum"]
    for limits in dict.fromkeys(total.args[2:] for total in sums):
        alike = [total for total in sums if total.args[2:] == limits]
        # A sum whose terms mention the last round may be the end of a telescope.
        steady = [
            total
            for total in alike
            if set(variables_in(total.args[0])).isdisjoint(variables_in(limits[1]))
        ]
        has_sums_inside = any(part.op == "sum" for total in steady for part in parts(total.args[0]))
        for chosen in [steady, alike] if has_sums_inside and steady != alike else [alike]:
            yield from _proposals(*_split(core(slack), chosen, index), index, *limits)
