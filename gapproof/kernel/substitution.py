"""Put terms in the place of variables. No sum captures an index, and no expectation a draw."""

import itertools
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from .terms import (
    BINDERS,
    INTEGER,
    NUMBER,
    Role,
    Term,
    Undecided,
    WrongKind,
    as_written,
    contains,
    is_random,
    make,
    make_variable,
    variables_in,
)


@dataclass(frozen=True)
class Function:
    """What a sequence or a function may stand for."""

    parameters: tuple[Term, ...]
    body: Term

    def __call__(self, *args: Term) -> Term:
        return replaced(self.body, dict(zip(self.parameters, args, strict=True)))


Value = Term | Function


def free_in(value: Value) -> Sequence[Term]:
    if isinstance(value, Term):
        return variables_in(value)
    return [variable for variable in variables_in(value.body) if variable not in value.parameters]


def primed(name: Term, taken: Container[Term]) -> Term:
    options = (make_variable(name.name + "'" * n, name.kind, name.role) for n in itertools.count(1))
    return next(option for option in options if option not in taken)


@lru_cache(maxsize=2**12)
def fresh(*terms: Term, kind: str = INTEGER) -> Term:
    """A variable that none of the terms has, and that nobody can type."""
    taken = variables_in(*terms)
    options = (make_variable(str(n), kind, Role.AUXILIARY) for n in itertools.count())
    return next(option for option in options if option not in taken)


def at(binder: Term, index: Term) -> Term:
    """One term of a sum."""
    return replaced(binder.args[0], {binder.args[1]: index})


def canonical(op: str, body: Term, index: Term, *limits: Term) -> Term:
    """With an index whose name does not depend on the author's choice."""
    options = (make_variable(str(n), INTEGER, Role.BOUND) for n in itertools.count())
    name = next(option for option in options if not contains(body, option))
    return make(op, replaced(body, {index: name}), name, *limits)


def _checked(value: Value, place: Term) -> Term:
    kinds = (place.kind, INTEGER) if place.kind == NUMBER else (place.kind,)
    if not isinstance(value, Term) or value.kind not in kinds:
        raise WrongKind((*place.args, place)[0].name)
    return value


def _under_binder(term: Term, values: Mapping[Term, Value]) -> list[Term]:
    body, index, *limits = term.args
    inner = {name: value for name, value in values.items() if name != index}
    entering = {variable for value in inner.values() for variable in free_in(value)}
    if index in entering:
        inner[term.args[1]] = index = primed(index, {*entering, *variables_in(body)})
    return [replaced(body, inner), index, *(replaced(limit, values) for limit in limits)]


def replaced(term: Term, values: Mapping[Term, Value]) -> Term:
    """All the variables at once."""
    variables = tuple([variable for variable in variables_in(term) if variable in values])
    if not variables:
        return term
    meanings = tuple([values[variable] for variable in variables])
    # Equal terms may be grouped differently, so the cache must tell them apart by identity.
    return _replaced(term, variables, meanings, id(term), *map(id, meanings))


@lru_cache(maxsize=2**16)
def _replaced(
    term: Term, variables: tuple[Term, ...], meanings: tuple[Value, ...], *_: int
) -> Term:
    values = dict(zip(variables, meanings, strict=True))
    if term.op == "variable":
        return _checked(values[term], term)
    if term.op == "apply" and isinstance(function := values.get(term.args[0]), Function):
        return _checked(function(*(replaced(arg, values) for arg in term.args[1:])), term)
    if term.op in ("E", "diff"):
        for name, value in values.items():
            if term.op == "diff" and term.args[1] in (name, *free_in(value)):
                raise Undecided("a derivative stands under a sum")
            if term.op == "E" and not is_random(name) and any(map(is_random, free_in(value))):
                raise Undecided("what is random cannot replace a fixed variable in an expectation")
    if term.op in BINDERS:
        new = make(term.op, *_under_binder(term, values))
    else:
        new = make(term.op, *[replaced(arg, values) for arg in term.args])
    return as_written(new, term.written) if term.written else new
