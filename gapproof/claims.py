"""`check`: is a claim true for all the values that its assumptions allow?"""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from .checking.context import Context
from .kernel.effort import Effort
from .kernel.terms import Term, Undecided, variables_in
from .kernel.theorems import Given
from .rendering.wording import plain_reason
from .syntax.notation import Notation


@dataclass(frozen=True, repr=False)
class Verdict:
    """`status` is "proved", "refuted" (see `counterexample`) or "unknown" (see `reason`)."""

    status: str
    counterexample: dict[Any, Any] | None = None
    reason: str = ""

    def __bool__(self) -> bool:
        return self.status == "proved"

    def __repr__(self) -> str:
        values = ", ".join(f"{name} = {v}" for name, v in (self.counterexample or {}).items())
        return ": ".join(filter(None, (self.status, values, self.reason)))


def decide(
    claim: Term, given: Sequence[Term], notation: Notation | None = None, typed: Sequence[str] = ()
) -> Verdict:
    """For trees, which may have been `typed`. The counterexample's keys are the variables' names."""
    sources = itertools.chain(typed, itertools.repeat(""))
    givens = [
        Given(statement, kind="condition", source=text)
        for statement, text in zip(given, sources, strict=False)
    ]
    decision = Context(givens, notation=notation).decide(claim, [], Effort())
    if not isinstance(values := decision.example, dict):
        return Verdict(decision.mark, reason="" if decision.theorem else plain_reason(decision.why))
    from .syntax.sympy_bridge import to_sympy  # SymPy is slow to load

    variables = sorted(values.keys() & variables_in(claim, *given), key=lambda term: term.name)
    return Verdict("refuted", {variable.name: to_sympy(values[variable]) for variable in variables})


def check(claim: Any, given: Iterable[Any] = ()) -> Verdict:
    """Decide a claim for all the real values that `given` and SymPy's symbols themselves allow.

    Each is text, which is read exactly, or a SymPy relation.
    """
    from .syntax.sympy_claims import Question  # SymPy is slow to load

    try:
        question = Question(claim, given)
        verdict = decide(question.claim, question.assumed, question.notation, question.typed)
        if verdict.counterexample is None:
            return verdict
        return Verdict("refuted", question.under_their_keys(verdict.counterexample))
    except Undecided as why:
        return Verdict("unknown", reason=str(why))
