"""Ways to check an answer by what it does. A check returns None, or says where the answer fails."""

import inspect
import itertools
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from ..proving.errors import Slip
from ..proving.kernel.terms import TRUE
from ..proving.parser import parse
from ..proving.proof import Proof
from ..proving.steps import Draft

Check = Callable[[Any], str | None]


class NotAttempted(Exception):
    """The answer still has its `...`."""


def filled(value: Any) -> Any:
    if value is ... or (isinstance(value, tuple | list) and any(part is ... for part in value)):
        raise NotAttempted
    return value


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return str(value)
    return re.sub(r"\.0\b", "", str((np.round(value, 4) + 0).tolist()))


def agrees(reference: Callable[..., Any], *inputs: tuple[Any, ...]) -> Check:
    """For computing and coding: the answer is a function that returns what the reference does."""

    def check(answer: Callable[..., Any]) -> str | None:
        for given in inputs:
            names = inspect.signature(reference).parameters
            where = ", ".join(f"{name} = {shown(v)}" for name, v in zip(names, given, strict=True))
            fresh = lambda given=given: [np.array(v) if isinstance(v, list) else v for v in given]
            wanted = np.asarray(reference(*fresh()), float)
            try:
                result = filled(answer(*fresh()))
                if result is None:
                    return f"For {where}, your function returns nothing. Is `return` missing?"
                got = np.asarray(result, float)
            except NotAttempted:
                raise
            except Exception as error:
                return f"For {where}, your function fails with {type(error).__name__}: {error}"
            if got.shape != wanted.shape or not np.allclose(got, wanted, rtol=1e-6, atol=1e-9):
                return f"For {where}, you return {shown(got)}, but it should be {shown(wanted)}."
        return None

    return check


def proves(conclusion: str, case: str | None = None) -> Check:
    """For completing a proof: the same claim, every line checked, and no line a leap."""

    def has_the_aim(draft: Draft) -> bool:
        try:
            heading = parse(case, draft.notation) if case else TRUE
            aim = parse(conclusion, draft.notation)
            return draft.conclusion == aim and draft.condition == heading
        except Slip:  # the proof's setting has other letters
            return False

    def check(proof: Proof) -> str | None:
        if not isinstance(proof, Proof):
            return "Hand in the proof itself: the result of prove(...)."
        if proof.draft.has_blanks:
            raise NotAttempted
        if not has_the_aim(proof.draft):
            return f"Keep the heading, the first line and the last: the aim is {conclusion}."
        for step, line in zip(proof.draft.steps, proof.lines, strict=True):
            if line.mark not in (None, "proved", "cited"):
                return f"Step {step.number} is marked {line.mark}. The note under it says why."
            if len(step.citations) > 1:
                return f"Step {step.number} uses several facts at once. Make one move to a line."
        for last, step in itertools.pairwise(proof.draft.steps):
            if last.term == step.term:
                return (
                    f"Every line is true, but step {step.number} has nothing left to do. "
                    "In each blank, make only the move that its reason names."
                )
        return None

    return check


def flaw(allowed: Callable[..., Any], scope: str, *lines: Callable[..., Any]) -> Check:
    """For finding a flaw: the answer names a line, and values at which that line is false."""
    letters = list(inspect.signature(allowed).parameters)

    def check(answer: dict[str, Any]) -> str | None:
        if not isinstance(answer, dict) or set(answer) != {"line", *letters}:
            return f"Hand in a dictionary with the keys {', '.join(['line', *letters])}."
        line, *values = filled([answer[key] for key in ("line", *letters)])
        where = ", ".join(f"{name} = {v}" for name, v in zip(letters, values, strict=True))
        if line not in range(1, len(lines) + 1):
            return f"Give the line as a plain number from 1 to {len(lines)}, without quotes."
        if not allowed(*values):
            return f"The argument is only about {scope}, and you chose {where}."
        return f"Line {line} is true at {where}." if lines[int(line) - 1](*values) else None

    return check


def at_most(left: Any, right: Any) -> bool:
    """≤, but a rounding error is no counterexample."""
    return bool(left <= right + 1e-12)


def by_definition(*_: Any) -> bool:
    """A line that only restates a definition, and so holds at any values."""
    return True


def same(left: Any, right: Any) -> bool:
    return bool(np.allclose(left, right, rtol=1e-9, atol=1e-12))
