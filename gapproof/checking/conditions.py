"""Refuse a given whose condition was written as a claim, as in `for t: t >= 2 and ...`.

It would deny that the other rounds, numbers or vectors exist.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from ..counterexamples.definitions import Values
from ..counterexamples.example_search import find
from ..errors import InputError, quoted
from ..kernel.definitions import substitute
from ..kernel.domains import defined
from ..kernel.effort import Effort
from ..kernel.terms import (
    INTEGER,
    NUMBER,
    ONE,
    TRUE,
    VECTOR,
    Role,
    Term,
    Undecided,
    conjuncts,
    is_plain,
    make,
    make_variable,
    number,
    parts,
    stripped,
    variables_in,
)
from ..kernel.theorems import Given, assume
from ..search.proof_search import related

MOST_GUESSES = 4  # at constants for which a condition always holds
HUGE = Fraction(10**12)


def _mentions(term: Term, names: Collection[Term]) -> bool:
    return any(variable in names for variable in variables_in(term))


def _of_a_comparison(claim: Term, indices: set[Term], endless: set[Term]) -> Term:
    if is_plain(claim):
        is_whole = all(variable.kind == INTEGER for variable in variables_in(claim))
        has_a_fixed_vector = any(
            variable.kind == VECTOR and variable not in indices for variable in variables_in(claim)
        )
        is_asked = _mentions(claim, indices if is_whole else endless) and not has_a_fixed_vector
        return claim if is_asked else TRUE
    if claim.op in ("==", "!="):
        for index, other in claim.args, claim.args[::-1]:
            if (
                index in indices
                and index.kind == other.kind == INTEGER
                and not _mentions(other, [index])
            ):
                # In `i == y[t]`, the entry stays the same as i runs.
                return make(claim.op, index, make_variable(other.text, INTEGER, Role.AUXILIARY))
    return TRUE


def _asked(statement: Term, indices: set[Term], endless: set[Term]) -> Term:
    """What the statement asks of its variables. No condition ties the `endless` ones to a variable."""
    if statement.op in ("and", "or"):
        asked = [_asked(part, indices, endless) for part in statement.args]
        if statement.op == "or" and TRUE in asked:
            return TRUE
        asked = [demand for demand in asked if demand != TRUE]
        return make(statement.op, *asked) if asked else TRUE
    if statement.op == "implies":
        condition = [part for part in conjuncts(statement.args[0]) if _mentions(part, indices)]
        tied = variables_in(*(part for part in condition if len(variables_in(part)) > 1))
        then = _asked(statement.args[1], indices, endless.difference(tied))
        if then == TRUE or not is_plain(*condition):
            return TRUE
        return make("and", *condition).implies(then)
    return _of_a_comparison(statement, indices, endless)


def _bounds_an_index(asked: Term, variables: Collection[Term]) -> bool:
    """As `t <= T` does. It is meant as a condition, even if some T would let it hold."""
    sides = (side for part in conjuncts(stripped(asked)) for side in part.args)
    is_whole = all(name.kind == INTEGER for name in variables_in(asked))
    return is_whole or any(side in variables and side.kind == INTEGER for side in sides)


def related_facts(asked: Term, known: Sequence[Term]) -> list[Term]:
    return [
        theorem.statement for theorem in related([asked], [assume(Given(fact)) for fact in known])
    ]


def _extreme_guesses(
    asked: Term, constants: Sequence[Term], known: Sequence[Term]
) -> Iterator[Values]:
    """A claim that some constants meet is mostly met by huge or tiny ones, or by its own numbers."""
    sizes = [name for name in constants if name.kind in (NUMBER, INTEGER)]
    own = (part for part in parts(asked) if part.op == "number")
    for value in dict.fromkeys([*map(number, (HUGE, 1 / HUGE, -HUGE)), *own]):
        for chosen in dict.fromkeys([tuple(sizes), *((name,) for name in sizes)]):
            pinned = [name.equals(value) for name in chosen]
            if (guess := find([*known, *pinned], Effort(), tidy=False)) is not None:
                yield guess


def can_always_hold(asked: Term, variables: Collection[Term], bearing: Sequence[Term]) -> bool:
    """Guess the constants, look for a value that breaks it there, and guess again."""
    constants = [name for name in variables_in(asked) if name not in variables]
    at = lambda names, values: substitute(
        asked, {variable: values.get(variable, ONE) for variable in names}
    )
    if (broken := find([~asked, *bearing], Effort())) is None:
        return True
    if not constants:
        return False
    instances: list[Term] = []
    for _ in range(MOST_GUESSES):
        instances.append(at(variables, broken))
        if (guess := find([*bearing, *instances], Effort())) is None:
            break
        if (broken := find([~at(constants, guess)], Effort())) is None:
            return True
    guesses = _extreme_guesses(asked, constants, [*bearing, *instances])
    return any(find([~at(constants, guess)], Effort(), tidy=False) is None for guess in guesses)


def _is_meant_as_a_condition(
    asked: Term, variables: Collection[Term], known: Sequence[Term]
) -> bool:
    bearing = related_facts(asked, known)
    if _bounds_an_index(asked, variables):
        return find([~asked, *bearing], Effort()) is not None
    if any(variable.kind == INTEGER for variable in variables):
        # With c > 0, c*t <= 1 limits t, and that is what a reader means by it.
        constants = (name for name in variables_in(asked) if name not in variables)
        positive = [*bearing, *(name > 0 for name in constants if name.kind in (NUMBER, INTEGER))]
        bearing = bearing if find(positive, Effort(), tidy=False) is None else positive
    return not can_always_hold(asked, variables, bearing)


def _demands(given: Given) -> Iterator[tuple[Term, str]]:
    """What it asks of its variables, each with what to say if that is too much."""
    indices = {variable for variable in given.variables if variable.kind == INTEGER}
    yield (
        _asked(given.statement, indices, indices),
        "puts a limit on its own index, so it denies that the other rounds or indices exist. Put"
        " that condition in the heading, as in `for t: t >= 2`, and the statement on the next line."
        " A condition on constants belongs in assume=[...].",
    )
    others = set(given.variables) - indices
    advice = (
        "Put the condition in the heading, as in `for q: q > 0`, and the rest on the next line."
        " A variable that indexes no sequence takes every real value."
    )
    is_guarded = given.statement.op == "implies"
    condition, then = given.statement.args if is_guarded else (TRUE, given.statement)
    for part in conjuncts(then) if others else ():
        yield (
            _asked(condition.implies(part), others, others),
            f"is false at some values of its own variables, so it contradicts itself. {advice}",
        )
    if others and is_plain(then):
        yield (
            _asked(condition.implies(defined(then)), others, others),
            f"is about all values, but at some of them it is not defined. {advice}",
        )


@lru_cache(maxsize=2**10)
def _fault(given: Given, known: tuple[Term, ...]) -> str:
    for asked, fault in _demands(given):
        own = [variable for variable in given.variables if variable in variables_in(asked)]
        with suppress(Undecided):
            if own and _is_meant_as_a_condition(asked, own, known):
                return fault
    return ""


def require_every_value(givens: Sequence[Given]) -> None:
    known = tuple(
        given.statement for given in givens if not given.variables and is_plain(given.statement)
    )
    for given in (given for given in givens if given.variables):
        if fault := _fault(given, known):
            which = f"given {given.name!r}" if given.name else f"assumption {quoted(given.source)}"
            raise InputError(f"The {which} {fault}")
