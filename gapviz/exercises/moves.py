"""Whether each line of a true proof is one move.

A move uses at most one named fact, with any algebra. It gives away only what that fact does:
if the fact held with equality, so would the line.
"""

from collections import ChainMap
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from ..proving.errors import Slip
from ..proving.kernel.effort import Effort
from ..proving.kernel.terms import Term, Undecided, make
from ..proving.kernel.theorems import Given
from ..proving.line_checker import Inference, LineChecker
from ..proving.proof import Line, Proof

INEQUALITIES = ("<", "<=", ">", ">=")


def _tight(statement: Term) -> Iterator[Term]:
    """Each way to turn one of its inequalities into an equation."""
    if statement.op in INEQUALITIES:
        yield make("==", *statement.args)
    elif statement.op in ("and", "implies"):
        parts = statement.args
        for place in range(statement.op == "implies", len(parts)):
            for part in _tight(parts[place]):
                yield make(statement.op, *parts[:place], part, *parts[place + 1 :])


def _gives_more_away(inference: Inference) -> bool:
    """Only a counterexample says so. What the checker cannot decide counts as one move."""
    checker, claim, named = inference
    equation = make("==", *claim.args)
    for statements in product(*([*_tight(it.statement)] or [it.statement] for it in named)):
        tight = zip(statements, named, strict=True)
        facts = {str(n): Given(it, variables=one.variables) for n, (it, one) in enumerate(tight)}
        givens = replace(checker.givens, facts=facts, lemmas=ChainMap(), examples=[])
        try:
            other = LineChecker(givens, checker.draft, in_induction=True)
            if other.context.decide(equation, [*other.facts.values()], Effort()).mark != "refuted":
                return False
        except Slip:
            return False
    with suppress(Undecided):  # the line may not need the fact at all
        return not checker.context.follows(claim, named[1:], Effort())
    return True


def _leap(line: Line) -> str | None:
    if not line.inference or line.repeats:
        return None
    claim = line.inference.claim
    if len(set(line.cites)) > 1:
        return "names several facts at once. Give each a line of its own."
    if claim.op == "and" and claim.written != "as a chain":
        return "makes several claims at once. Give each a proof of its own."
    if line.cites and claim.op in INEQUALITIES and _gives_more_away(line.inference):
        return (
            f"is two moves: it uses [{line.cites[0]}], and gives something more away. "
            "Put in exactly what that fact says, and do the rest in another line."
        )
    return None


def first_leap(proof: Proof) -> tuple[int, str] | None:
    """The number of a step, and what is wrong with it."""
    steps = list(enumerate(proof.lines))
    match proof.call:
        case {"method": "by_induction", "step": None}:
            return 2, "leaves the induction step to the checker. Write it as a chain, in step=."
        case {"method": "by_induction"}:
            steps = steps[1:]  # the base is only a matter of putting in a number
        case {"method": "by_cases" | "by_calculus" | "cite"}:
            steps = []  # the checker makes these lines
    return next(((n, leap) for n, line in steps if (leap := _leap(line))), None)
