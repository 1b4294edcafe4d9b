"""Refuse a given whose condition was written as a claim, as in `for t: t >= 2 and ...`.

It would deny that the other rounds exist, and so let an induction prove anything.
"""

from collections.abc import Collection, Sequence

from ..errors import Slip
from ..example_search import find
from ..kernel.effort import Effort
from ..kernel.terms import INTEGER, TRUE, Term, conjuncts, is_plain, letters, make
from ..kernel.theorems import Given
from ..proof_search import linked
from ..sympy_bridge import to_sympy


def _mentions(term: Term, names: Collection[Term]) -> bool:
    return any(it in names for it in letters(term))


def _about_indices(statement: Term, indices: Collection[Term]) -> Term:
    """What the statement asks of the indices themselves, whatever the game."""
    if statement.op in ("and", "or"):
        asked = [_about_indices(it, indices) for it in statement.args]
        if statement.op == "or" and TRUE in asked:
            return TRUE
        asked = [it for it in asked if it != TRUE]
        return make(statement.op, *asked) if asked else TRUE
    if statement.op == "implies":
        condition = [it for it in conjuncts(statement.args[0]) if _mentions(it, indices)]
        asked_then = _about_indices(statement.args[1], indices)
        if asked_then == TRUE or not is_plain(*condition):
            return TRUE
        return make("and", *condition).implies(asked_then)
    is_whole = all(it.kind == INTEGER for it in letters(statement))
    is_a_bound = is_whole or any(it in indices for it in statement.args)
    return (
        statement if is_a_bound and is_plain(statement) and _mentions(statement, indices) else TRUE
    )


def require_every_index(givens: Sequence[Given], effort: Effort) -> None:
    known = [it.statement for it in givens if not it.variables and is_plain(it.statement)]
    for given in givens:
        indices = [it for it in given.variables if it.kind == INTEGER]
        if (asked := _about_indices(given.statement, indices)) == TRUE:
            continue
        near = linked([asked], known)
        values = find([~asked, *(it for it in known if _mentions(it, near))], effort.afresh())
        if values is not None:
            where = ", ".join(f"{it.name} = {to_sympy(values[it])}" for it in letters(asked))
            which = f"The given {given.name!r}" if given.name else "An assumption"
            raise Slip(
                f"{which} is false at {where}, whatever the game. To limit it to some rounds, put the"
                " condition in its heading, as in `for t: t >= 2`, and the statement on the next line."
            )
