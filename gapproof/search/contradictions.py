"""Look for a proof that nothing satisfies some givens about every round."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from ..kernel.effort import Effort
from ..kernel.terms import (
    FALSE,
    INTEGER,
    NUMBER,
    ONE,
    OPERATORS,
    VECTOR,
    Role,
    Term,
    Undecided,
    WrongKind,
    conjuncts,
    make,
    make_variable,
    number,
    parts,
    stripped,
    variables_in,
)
from ..kernel.theorems import Given, assume, instance
from ..syntax.notation import Notation
from .game_proofs import ORDERS, WORK_FOR_A_TRY, GameProofs
from .instances import uses
from .proof_search import ProofSearch

FIRST_ROUNDS = 48  # for a given about numbers alone
TINY = Fraction(1, 10**12)
ROUND = make_variable("any round", INTEGER, Role.AUXILIARY)

Test = Callable[[Sequence[Given]], bool]  # whether these of the givens are still contradictory


def _proves(claim: Term, givens: Sequence[Given]) -> bool:
    with suppress(Undecided, WrongKind):
        named = [assume(given) for given in (*givens, Given(ROUND >= 1))]
        return bool(GameProofs(claim, named, []).quickly(Effort(WORK_FOR_A_TRY)))
    return False


def _is_about_indices(given: Given) -> bool:
    return bool(given.variables) and all(variable.kind == INTEGER for variable in given.variables)


def _at(given: Given, time: Term, notation: Notation) -> Term:
    """In that round, for the first expert or class."""
    values = {index: ONE if index in notation.limits else time for index in given.variables}
    return instance(assume(given), values).statement


def _named_rounds(givens: Sequence[Given]) -> Iterator[Term]:
    """Those at which a condition on the round changes, or that a variable counts; and their neighbours."""
    for given in givens:
        counts = (name for name in variables_in(given.statement) if name.kind == INTEGER)
        for count in counts:
            if given.variables and count not in given.variables:
                yield from (count, count + 1, count + 2)
        for comparison in (part for part in parts(given.statement) if part.op in ORDERS):
            for index, other in comparison.args, comparison.args[::-1]:
                is_fixed = other.kind == INTEGER and set(variables_in(other)).isdisjoint(
                    given.variables
                )
                if index in given.variables and is_fixed and other != ONE:
                    yield from (other - 1, other, other + 1)


def _at_the_start(givens: Sequence[Given], notation: Notation) -> bool:
    """The falsehood brings the first entries to mind, at which the search then tries each given."""
    mentioned = variables_in(*(given.statement for given in givens))
    sequences = [name for name in notation.parameters if name in mentioned and not name.shape.takes]
    entries = (
        make("apply", name, *[n] * len(name.shape.limits)) for name in sequences for n in (1, 2)
    )
    falsehood = make("or", *(make("!=", entry, entry) for entry in entries))
    with suppress(Undecided, WrongKind):
        search = GameProofs(falsehood, [assume(given) for given in givens], []).ground()
        return bool(search.quickly(Effort(WORK_FOR_A_TRY)))
    return False


def _about_numbers(givens: Sequence[Given]) -> list[Given]:
    """With no vector, function or sum. Only these are cheap enough to try at length."""
    is_a_number = lambda name: not name.shape.takes and VECTOR not in (name.kind, name.shape.gives)
    return [
        given
        for given in givens
        if all(map(is_a_number, variables_in(given.statement)))
        and all(part.op not in OPERATORS for part in parts(given.statement))
    ]


def _after_a_while(givens: Sequence[Given], notation: Notation) -> bool:
    """In the first rounds, and in those that the givens name."""
    simple = _about_numbers(givens)
    times = [*map(number, range(1, FIRST_ROUNDS + 1)), *dict.fromkeys(_named_rounds(simple))]
    with suppress(Undecided, WrongKind):
        running = filter(_is_about_indices, simple)
        instances = [Given(_at(given, time, notation)) for given in running for time in times]
        using = [assume(given) for given in (*simple, *instances) if not given.variables]
        return bool(ProofSearch(FALSE, using).by_algebra(Effort(WORK_FOR_A_TRY)))
    return False


def _against_the_others(givens: Sequence[Given], notation: Notation) -> Iterator[Test]:
    """The others may add up to something else than a given says of a sum."""
    is_a_number = lambda side: side.kind in (NUMBER, INTEGER)
    for given in (given for given in givens if _is_about_indices(given) or not given.variables):
        first = _at(given, ONE, notation)
        for claim in conjuncts(stripped(first)):
            is_about_a_sum = any(side.op == "sum" for side in claim.args)
            if claim.op in ORDERS and is_about_a_sum and all(map(is_a_number, claim.args)):
                yield _denied(given, claim, first)


def _denied(given: Given, claim: Term, whole: Term) -> Test:
    opposites = {"==": "<>", "<=": ">", ">=": "<", "<": [">="], ">": ["<="]}[claim.op]
    applies = whole.args[0] if whole.op == "implies" else make("and")

    def test(some: Sequence[Given]) -> bool:
        others = [other for other in _about_numbers(some) if other != given]
        denials = (_proves(make(op, *claim.args), others) for op in opposites)
        return given in some and any(denials) and _proves(applies, others)

    return test


def _keeps_drifting(claim: Term, givens: Sequence[Given]) -> bool:
    return _proves(claim, _about_numbers(givens))


def _drifts(givens: Sequence[Given], notation: Notation) -> Iterator[Test]:
    """A sequence cannot move the same way by some least step in every round, and stay bounded."""
    running = filter(_is_about_indices, _about_numbers(givens))
    said = [stripped(_at(given, ROUND, notation)) for given in running]
    comparisons = [part for part in parts(*said) if part.op in ORDERS]
    for name in notation.parameters:
        if name.shape.takes or name.shape.gives not in (NUMBER, INTEGER) or name.shape.limits[0]:
            continue
        rest = [ONE] * (len(name.shape.limits) - 1)
        now, later = (make("apply", name, time, *rest) for time in (ROUND, ROUND + 1))
        about = [comparison for comparison in comparisons if name in variables_in(comparison)]
        sides = (side for comparison in about for side in comparison.args)
        bounds = [
            side
            for side in sides
            if ROUND not in variables_in(side) and side.kind in (NUMBER, INTEGER)
        ]
        scales = [
            variable
            for variable in variables_in(*about)
            if variable.kind in (NUMBER, INTEGER) and variable != ROUND
        ]
        steps = [
            number(TINY),
            *(scale * TINY for scale in scales),
            *(ONE / scale * TINY for scale in scales),
        ]
        far = make("+", ONE, *(make("abs", bound) for bound in dict.fromkeys(bounds)))
        indices = {
            use.args[0] for comparison in about for use in uses(comparison) if use.name == name
        }
        for sign, step in itertools.product((1, -1), steps) if bounds and len(indices) > 1 else ():
            claim = make("and", step > 0, (now - later) * sign >= step, now * sign >= -far)
            yield partial(_keeps_drifting, claim)


def contradiction(givens: Sequence[Given], notation: Notation) -> Test | None:
    """A test that these givens fail, if one was found."""
    tests: Iterator[Test] = itertools.chain(
        (partial(test, notation=notation) for test in (_at_the_start, _after_a_while)),
        _drifts(givens, notation),
        _against_the_others(givens, notation),
    )
    with suppress(Undecided):
        return next((test for test in tests if test(givens)), None)
    return None
