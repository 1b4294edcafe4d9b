"""`grade`: hand in an answer, and see whether it is right."""

import html
from dataclasses import dataclass, replace
from typing import Any

from ..proving.proof import MARKS, Proof
from . import foundations, gaptron, research
from .judges import Judge, NotAttempted, filled

JUDGES: dict[str, Judge] = foundations.JUDGES | gaptron.JUDGES | research.JUDGES
COLOURS = {"right": MARKS["proved"][1], "not yet": MARKS["refuted"][1], "not attempted": "#888888"}


@dataclass(frozen=True, repr=False)
class Grade:
    exercise: str
    status: str  # "right", "not yet" or "not attempted"
    comment: str = ""
    proof: Proof | None = None

    def __repr__(self) -> str:
        return f"Exercise {self.exercise}: {self.status}. {self.comment}".strip()

    def _repr_html_(self) -> str:
        verdict = (
            f'<b style="color: {COLOURS[self.status]}">Exercise {self.exercise}: {self.status}.</b>'
        )
        working = self.proof.html() if self.proof else ""
        return f"{working}<p>{verdict} {html.escape(self.comment)}</p>"


def grade(exercise: str, answer: Any) -> Grade:
    """Judge the answer to an exercise, such as "8.1". A wrong answer raises nothing."""
    if exercise not in JUDGES:
        raise ValueError(
            f'There is no exercise {exercise!r}. Write its number as text, like "8.1".'
        )
    # "Its conclusion still holds" would read as partial credit.
    proof = replace(answer, footer="") if isinstance(answer, Proof) else None
    try:
        complaint = JUDGES[exercise](filled(answer))
    except NotAttempted:
        return Grade(exercise, "not attempted", "Replace each ... and run the cell.", proof)
    except Exception as error:
        complaint = f"Your answer fails with {type(error).__name__}: {error}"
    return Grade(exercise, "not yet" if complaint else "right", complaint or "", proof)
