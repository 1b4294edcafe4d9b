"""`diff(f, q)` holds the other variables of f fixed. So the givens must leave q free to move alone."""

from collections.abc import Iterator, Sequence

from ..counterexamples.example_search import find
from ..kernel.definitions import core, has_a_derivative
from ..kernel.effort import Effort
from ..kernel.polynomials import difference
from ..kernel.terms import (
    NUMBER,
    STATEMENT,
    Term,
    Undecided,
    conjuncts,
    is_plain,
    make,
    parts,
    variables_in,
)
from ..search.proof_search import linked
from ..syntax.notation import Notation

STRICT = {"<": "<", "<=": "<", ">": ">", ">=": ">", "!=": "!="}


def _conditions(term: Term) -> Iterator[Term]:
    """The statements inside a claim, under which its derivatives may stand."""
    if term.kind == STATEMENT and not has_a_derivative(term):
        yield term
    else:
        for arg in term.args:
            yield from _conditions(arg)


def _is_identity(statement: Term) -> bool:
    return statement.op == "==" and not difference(core(statement)).coefficients


def _without_definitions(links: list[Term], kept: set[Term]) -> list[Term]:
    """An equation ties nothing together if it only names a quantity that no other link has."""
    for link in (link for link in links if link.op == "=="):
        others = [other for other in links if other != link]
        for name, meaning in (link.args, link.args[::-1]):
            taken = {*kept, *variables_in(meaning, *others)}
            if name.op == "variable" and name.kind == NUMBER and name not in taken:
                return _without_definitions(others, kept)
    return links


def require_independent(
    claim: Term, givens: Sequence[Term], notation: Notation, effort: Effort
) -> None:
    """An equation ties its variables. Inequalities do so only if they leave no room between them."""
    for f, q in (part.args for part in parts(claim) if part.op == "diff"):
        if not is_plain(f):
            raise Undecided(
                "there is no rule for the derivative of a sequence, a function or a sum"
            )
        statements = list(dict.fromkeys(conjuncts(*givens, *_conditions(claim))))
        fixed = [variable for variable in variables_in(f) if variable != q]
        links = [
            statement
            for statement in statements
            if statement.op not in STRICT and not _is_identity(statement)
        ]
        tied = linked([q], _without_definitions(links, {q, *fixed}))
        tied |= {
            variable
            for variable in fixed
            if notation.mentions(variable, q) or notation.mentions(q, variable)
        }
        near = linked([q], statements)
        if tied.isdisjoint(fixed) and not near.isdisjoint(fixed):
            around = (given for given in conjuncts(*givens) if near.issuperset(variables_in(given)))
            roomy = [
                make(STRICT[bound.op], *bound.args) if bound.op in STRICT else bound
                for bound in around
            ]
            has_room = is_plain(*roomy) and find(roomy, effort, tidy=False) is not None
            tied = tied if has_room else near
        for other in fixed:
            if other in tied:
                raise Undecided(
                    f"{other.name} may depend on {q.name} here: write it out before differentiating"
                )
