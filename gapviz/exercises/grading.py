"""`grade`: hand in an answer, and see whether it is right."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from gapproof import InputError, Proof, Script, coloured, escape_markdown

from .. import chapters
from .answers import Check, NotAttempted, NotChecked, complaint_of, filled

COLOURED_AS = {"right": "proved", "not yet": "refuted"}
ADDED: dict[str, Check] = {}  # a lecturer's own exercises


@dataclass(frozen=True, repr=False)
class Grade:
    exercise: str
    status: str  # "right", "not yet", "not attempted" or, in a handout, "not checked"
    comment: str = ""
    proof: Proof | None = None

    def __repr__(self) -> str:
        return f"Exercise {self.exercise}: {self.status}. {self.comment}".strip()

    def _repr_markdown_(self) -> str:
        verdict = f"<b>Exercise {escape_markdown(self.exercise)}: {self.status}.</b>"
        verdict = coloured(verdict, COLOURED_AS.get(self.status))
        working = self.proof.working() if self.proof else ""
        return f"{working}{verdict} {escape_markdown(self.comment)}"


def add_exercise(name: str, check: Check) -> None:
    """Let `grade(name, answer)` use a check of your own."""
    if not (isinstance(name, str) and re.fullmatch(r"[^\W\d][\w. -]*", name)):
        raise InputError('Name your exercise with text that starts with a letter, such as "W1.2".')
    if not callable(check):
        raise InputError("A check is a function of the answer, such as the result of agrees(...).")
    ADDED[name] = check


def checks_by_notebook(chapter: int) -> dict[str, dict[str, Check]]:
    """By names such as "01-cover". Chapter 0 has two notebooks: the start page and the tour."""
    name = lambda module: module.__name__.split(".")[-2].removeprefix("c").replace("_", "-")
    return {name(module): module.CHECKS for module in chapters.modules("exercises", chapter)}


def checks_of(chapter: int) -> dict[str, Check]:
    found = checks_by_notebook(chapter).values()
    return {number: check for checks in found for number, check in checks.items()}


def chapter_of(exercise: str) -> int | None:
    found = re.fullmatch(r"([0-9]{1,3})\..+", exercise)
    return int(found[1]) if found else None


def check_of(exercise: str) -> Check:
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


def _judge_here(exercise: str, answer: Any) -> Grade:
    check = check_of(exercise)
    proof = answer if isinstance(answer, Proof) else None
    test = lambda: check(Script.of(proof) if proof else filled(answer))
    try:
        complaint = complaint_of(test, if_it_raises="Your answer fails.")
    except NotAttempted:
        return Grade(exercise, "not attempted", "Replace each ... and run the cell.", proof)
    except NotChecked:
        comment = "It is checked in marking, because a check here would give the answer away."
        return Grade(exercise, "not checked", comment, proof)
    if complaint:
        return Grade(exercise, "not yet", complaint, proof)
    return Grade(exercise, "right", getattr(check, "caveat", ""), proof)


_judge: ContextVar[Callable[[str, Any], Grade]] = ContextVar("judge", default=_judge_here)


@contextmanager
def judged_by(judge: Callable[[str, Any], Grade]) -> Iterator[None]:
    """Inside, `grade` hands each answer to this judge. Marking's judge is in another process."""
    token = _judge.set(judge)
    try:
        yield
    finally:
        _judge.reset(token)


def grade(exercise: str, answer: Any) -> Grade:
    """Judge the answer to an exercise, such as "8.1". A wrong answer raises nothing."""
    return _judge.get()(exercise, answer)
