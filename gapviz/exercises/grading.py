"""`grade`: hand in an answer, and see whether it is right."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from gapproof.checking.givens import with_its_lemmas
from gapproof.checking.proof import Proof
from gapproof.errors import InputError
from gapproof.rendering.markdown import coloured, text

from .. import chapters
from .answers import BrokenCheck, Check, NotAttempted, as_complaint, failure, filled
from .proofs import Script

STATUSES = ("not attempted", "not yet", "right")  # from the worst to the best
COLOURED_AS = {"right": "proved", "not yet": "refuted"}
ADDED: dict[str, Check] = {}  # a lecturer's own exercises


@dataclass(frozen=True, repr=False)
class Grade:
    exercise: str
    status: str
    comment: str = ""
    proof: Proof | None = None

    def __repr__(self) -> str:
        return f"Exercise {self.exercise}: {self.status}. {self.comment}".strip()

    def _repr_markdown_(self) -> str:
        verdict = f"<b>Exercise {text(self.exercise)}: {self.status}.</b>"
        proofs = with_its_lemmas(self.proof) if self.proof else []
        # "Its conclusion still holds" would read as partial credit.
        working = "".join(f"{replace(it, footer='', game=[]).markdown()}\n\n" for it in proofs)
        return f"{working}{coloured(verdict, COLOURED_AS.get(self.status))} {text(self.comment)}"


def add_exercise(name: str, check: Check) -> None:
    """Let `grade(name, answer)` use a check of your own."""
    if not (isinstance(name, str) and re.fullmatch(r"[^\W\d][\w. -]*", name)):
        raise InputError('Name your exercise with text that starts with a letter, such as "W1.2".')
    if not callable(check):
        raise InputError("A check is a function of the answer, such as the result of agrees(...).")
    ADDED[name] = check


def checks_of(chapter: int) -> dict[str, Check]:
    found = chapters.modules("exercises", chapter)
    return {number: check for module in found for number, check in module.CHECKS.items()}


def chapter_of(exercise: str) -> int | None:
    found = re.fullmatch(r"([0-9]{1,3})\..+", exercise)
    return int(found[1]) if found else None


def whole_chapters(exercises: Iterable[str]) -> list[str]:
    """Every exercise of the chapters that these are from."""
    numbers = {chapter for it in exercises if (chapter := chapter_of(it)) is not None}
    return [name for chapter in sorted(numbers) for name in checks_of(chapter)]


def _check_of(exercise: str) -> Check:
    if not isinstance(exercise, str):
        raise InputError(
            f'There is no exercise {exercise!r}. Write its number as text, like "8.1".'
        )
    if (chapter := chapter_of(exercise)) is None:
        if exercise not in ADDED:
            advice = 'Run the cell that adds it, or write a number as text, like "8.1".'
            raise InputError(f"There is no exercise {exercise!r}. {advice}")
        return ADDED[exercise]
    if exercise in (checks := checks_of(chapter)):
        return checks[exercise]
    instead = f"Chapter {chapter} has {', '.join(checks)}."
    if not checks:
        instead = f"gapviz has no checks in chapters/c{chapter:02}_*/exercises.py."
    raise InputError(f"There is no exercise {exercise}. {instead}")


def grade(exercise: str, answer: Any) -> Grade:
    """Judge the answer to an exercise, such as "8.1". A wrong answer raises nothing."""
    check = _check_of(exercise)
    proof = answer if isinstance(answer, Proof) else None
    try:
        complaint = as_complaint(check(Script.of(proof) if proof else filled(answer)))
    except NotAttempted:
        return Grade(exercise, "not attempted", "Replace each ... and run the cell.", proof)
    except BrokenCheck:
        raise
    except Exception as error:
        complaint = f"Your answer fails. {failure(error)}"
    return Grade(exercise, "not yet" if complaint else "right", complaint or "", proof)
