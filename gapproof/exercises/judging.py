"""Judge a proof by checking it again, from its text, among the exercise's own givens."""

import operator
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..checking.line_checker import LineChecker
from ..errors import InputError
from ..kernel.definitions import core
from ..kernel.effort import Effort
from ..kernel.polynomials import difference
from ..kernel.terms import TRUE, Term, Undecided
from ..proof import Proof
from ..setting import Setting
from ..syntax.declarations import read_given
from ..syntax.parser import parse
from ..syntax.steps import Draft, read_draft
from .moves import first_leap
from .repeats import first_copy
from .script import Script, first_fault, step_of

METHODS = ("prove", "by_cases", "by_calculus", "by_induction", "cite")
STRENGTHS = {"<": {"<"}, "<=": {"<", "<=", "=="}, "==": {"=="}}  # what is as strong as each


def _adopt(name: str, source: str, setting: Setting) -> None:
    """A given under a name of the reader's own must follow from one of the exercise's."""
    for ours in setting.givens.facts:
        with suppress(InputError):
            proof = setting.prove(f"{source} # [{ours}]", name=name)
            if proof.status == "proved" and not first_leap(proof):
                return
    raise InputError(f"[{name}] is not one of them. Undo your changes to the setting.")


def _replay(script: Script, setting: Setting) -> Proof:
    def run(method: str, **arguments: Any) -> Proof:
        if method not in METHODS:
            raise InputError(f"{method} proves nothing.")
        return getattr(setting, method)(**arguments)

    for name, source in script.facts.items():
        if name not in setting.givens:
            _adopt(name, source, setting)
    *lemmas, last = script.calls
    for call in lemmas:
        with suppress(InputError):  # if it is needed, the proof says that it is missing
            run(**call)
    return run(**last)


def _say_the_same(claim: Term, aim: Term) -> bool:
    """Up to algebra, moving terms across, and a positive factor."""
    claim, aim = map(core, (claim, aim))
    if claim.op not in STRENGTHS.get(aim.op, ()):
        return claim == aim
    ours, theirs = (difference(statement).coefficients for statement in (aim, claim))
    if ours.keys() != theirs.keys():
        return False
    factors = {theirs[monomial] / ours[monomial] for monomial in ours}
    return len(factors) <= 1 and (claim.op == "==" or min(factors, default=1) > 0)


def _reaches(draft: Draft, aim: Draft, setting: Setting) -> bool:
    """In every case that the aim covers. An identity may stand between the two conclusions."""
    context = LineChecker(setting.givens, aim).context
    claim, wanted = (core(version.conclusion) for version in (draft, aim))
    conditions = [draft.premise]
    if not _say_the_same(claim, wanted):
        if claim.op not in STRENGTHS.get(wanted.op, ()):
            return False
        conditions.append(operator.sub(*claim.args).equals(operator.sub(*wanted.args)))
    with suppress(Undecided):
        return all(
            condition == TRUE or context.follows(condition, [], Effort())
            for condition in conditions
        )
    return False


def _is_given(aim: Draft, script: Script, setting: Setting) -> bool:
    """By a fact of the reader's own."""
    ours = {draft.source for draft in setting.givens.drafts.values()}
    for source in set(script.facts.values()) - ours:
        with suppress(InputError):  # it has variables of its own
            if _say_the_same(read_given(source, aim.notation).conclusion, aim.conclusion):
                return True
    return False


def _complaint(
    proof: Proof, aim: Draft, setting: Setting, steps: int, simplified_away: list[Term]
) -> str | None:
    used = proof.with_its_lemmas()
    if fault := first_fault(used):
        raise InputError(f"{fault}. Undo your changes to the setting.")
    if not _reaches(proof.draft, aim, setting):
        return f"Every line is true, but this is not yet the aim, which is: {' '.join(aim.source.split())}"
    advice = f"Keep all {steps} steps, and in each blank make the move that its reason names."
    if len(proof.draft.steps) <= steps:
        return advice
    for part in used:
        if leap := first_leap(part):
            return f"Every line is true, but {step_of(part, leap[0])} {leap[1]}"
    if steps and (copy := first_copy(proof.draft.steps, steps, simplified_away)):
        return f"Step {copy} only repeats an earlier line. {advice}"
    return None


def judge(
    script: Script, aim: str, setting: Setting, steps: int = 0, simplified_away: Sequence[str] = ()
) -> str | None:
    """What keeps the script from proving the aim, one move to a line, in this new setting.

    A chain must have its number of `steps`, and none of them may copy another line.
    `simplified_away` lists the parts of a formula that a step of algebra is there to remove.
    """
    if not isinstance(script, Script):
        raise InputError("judge takes a proof as plain data: write Script.of(proof).")
    wanted = read_draft(aim, setting.givens.notation, ())
    if _is_given(wanted, script, setting):
        return "Your setting is given the aim itself. Undo your changes to it."
    unfinished = [parse(part, wanted.notation) for part in simplified_away]
    try:
        return _complaint(_replay(script, setting), wanted, setting, steps, unfinished)
    except InputError as error:
        return f"With the exercise's own givens: {error}"
