"""Judge a proof by checking it again, from its text, among the exercise's own givens."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gapproof import Script, judge

from ..proofs import Setting
from .answers import Check, NotAttempted


@dataclass(frozen=True)
class ProofCheck:
    aim: str
    steps: int
    simplified_away: Sequence[str]
    givens: dict[str, Any]

    def __call__(self, script: Any) -> str | None:
        if not isinstance(script, Script):
            return "Hand in the proof itself: the result of prove(...)."
        if script.has_blanks:
            raise NotAttempted
        if script.fault:
            return f"In this proof, {script.fault}."
        return judge(script, self.aim, Setting(**self.givens), self.steps, self.simplified_away)


def proves(aim: str, steps: int = 0, simplified_away: Sequence[str] = (), **givens: Any) -> Check:
    """Any proof of the aim, one move to a line. `givens` are the arguments of a Setting.

    A chain with blanks must keep its number of `steps`, and no blank may copy another line.
    `simplified_away` lists the parts of a formula that a step of algebra is there to remove.
    """
    return ProofCheck(aim, steps, simplified_away, givens)
