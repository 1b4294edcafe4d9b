"""`grade`: hand in an answer, and see whether it is right."""

import re
from dataclasses import dataclass, replace
from typing import Any

from .. import chapters
from ..proving.errors import Slip
from ..proving.markdown import coloured, text
from ..proving.proof import Proof
from .checks import Check, NotAttempted, filled

COLOURED_AS = {"right": "proved", "not yet": "refuted"}


@dataclass(frozen=True, repr=False)
class Grade:
    exercise: str
    status: str  # "right", "not yet" or "not attempted"
    comment: str = ""
    proof: Proof | None = None

    def __repr__(self) -> str:
        return f"Exercise {self.exercise}: {self.status}. {self.comment}".strip()

    def _repr_markdown_(self) -> str:
        verdict = f"<b>Exercise {self.exercise}: {self.status}.</b>"
        working = f"{self.proof.markdown()}\n\n" if self.proof else ""
        return f"{working}{coloured(verdict, COLOURED_AS.get(self.status))} {text(self.comment)}"


def _check_of(exercise: str) -> Check:
    if not isinstance(exercise, str) or not (numbers := re.fullmatch(r"([0-9]+)\..+", exercise)):
        raise Slip(f'There is no exercise {exercise!r}. Write its number as text, like "8.1".')
    chapter = int(numbers[1])
    found = chapters.modules("exercises", chapter)
    checks = {number: check for module in found for number, check in module.CHECKS.items()}
    if exercise in checks:
        return checks[exercise]
    instead = f"Chapter {chapter} has {', '.join(checks)}."
    if not checks:
        instead = f"gapviz has no checks in chapters/c{chapter:02}_*/exercises.py."
    raise Slip(f"There is no exercise {exercise}. {instead}")


def grade(exercise: str, answer: Any) -> Grade:
    """Judge the answer to an exercise, such as "8.1". A wrong answer raises nothing."""
    check = _check_of(exercise)
    # "Its conclusion still holds" would read as partial credit.
    proof = replace(answer, footer="") if isinstance(answer, Proof) else None
    try:
        complaint = check(filled(answer))
    except NotAttempted:
        return Grade(exercise, "not attempted", "Replace each ... and run the cell.", proof)
    except Slip as slip:
        complaint = str(slip)
    except Exception as error:
        complaint = f"Your answer fails with {type(error).__name__}: {error}"
    return Grade(exercise, "not yet" if complaint else "right", complaint or "", proof)
