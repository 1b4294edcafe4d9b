"""Refuse a given whose condition was written as a claim, as in `for t: t >= 2 and ...`.

It would deny that the other rounds exist, and a proof could use that without meeting a contradiction.
"""

from collections.abc import Collection, Sequence

from ..errors import Slip
from ..example_search import find
from ..kernel.effort import Effort
from ..kernel.terms import INTEGER, TRUE, Term, conjuncts, is_plain, letter, letters, make
from ..kernel.theorems import Given, assume
from ..proof_search import related


def _mentions(term: Term, names: Collection[Term]) -> bool:
    return any(it in names for it in letters(term))


def _of_a_comparison(claim: Term, indices: set[Term], endless: set[Term]) -> Term:
    if is_plain(claim):
        is_whole = all(it.kind == INTEGER for it in letters(claim))
        return claim if _mentions(claim, indices if is_whole else endless) else TRUE
    if claim.op in ("==", "!="):
        for index, other in claim.args, claim.args[::-1]:
            if index in indices and other.kind == INTEGER and not _mentions(other, [index]):
                # In `i == y[t]`, the entry stays the same as i runs.
                return make(claim.op, index, letter(f"%{other.text}", INTEGER))
    return TRUE


def _asked(statement: Term, indices: set[Term], endless: set[Term]) -> Term:
    """What the statement asks of its indices. No condition ties the `endless` ones to a letter."""
    if statement.op in ("and", "or"):
        asked = [_asked(it, indices, endless) for it in statement.args]
        if statement.op == "or" and TRUE in asked:
            return TRUE
        asked = [it for it in asked if it != TRUE]
        return make(statement.op, *asked) if asked else TRUE
    if statement.op == "implies":
        condition = [it for it in conjuncts(statement.args[0]) if _mentions(it, indices)]
        tied = letters(*(it for it in condition if len(letters(it)) > 1))
        then = _asked(statement.args[1], indices, endless.difference(tied))
        if then == TRUE or not is_plain(*condition):
            return TRUE
        return make("and", *condition).implies(then)
    return _of_a_comparison(statement, indices, endless)


def require_every_index(givens: Sequence[Given], effort: Effort) -> None:
    known = [assume(it) for it in givens if not it.variables and is_plain(it.statement)]
    for given in givens:
        indices = {it for it in given.variables if it.kind == INTEGER}
        if (asked := _asked(given.statement, indices, indices)) == TRUE:
            continue
        bearing = (it.statement for it in related([asked], known))
        if find([~asked, *bearing], effort.afresh()) is not None:
            which = f"The given {given.name!r}" if given.name else "An assumption"
            raise Slip(
                f"{which} puts a limit on its own index, so it denies that the other rounds or"
                " indices exist. Put that condition in the heading, as in `for t: t >= 2`, and the"
                " statement on the next line. A condition on constants belongs in assume=[...]."
            )
