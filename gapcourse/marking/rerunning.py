"""Run a student's notebook statement by statement, so that a slip costs only what depends on it."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from gapviz.exercises.grading import chapter_of, check_of
from gapviz.exercises.proofs import ProofCheck

from ..cells.dependencies import names_in
from ..cells.exercises import whole_notebooks
from ..cells.reading import exercises_in
from ..cells.statements import answer_names, is_a, statements_of
from .blanks import Blanks, blanks_in
from .causes import Causes
from .remote import Outcome, Stopped, StudentPython, started
from .sandbox import Launcher
from .students import Mark, Notebook
from .submissions import is_own_work

MOST_STOPS = 20
MOST_ERRORS_NOTED = 3
NO_ANSWER = "Its cell never reaches gapviz's own grade. Is the gv.grade line indented?"
FOUND_APART = "It was found apart from its gv.grade line."
BEGUN = "It is begun, but it still has a blank (...)."


class Rules(NamedTuple):
    launcher: Launcher
    seconds: float
    as_set: Mapping[str, Blanks]  # each exercise's, before any student has touched it
    answer_names: Mapping[str, str]  # by exercise, the variable that its cell hands in
    given_files: Mapping[str, bytes]


def _named(statement: str) -> str:
    """By its beginning. A proof's line breaks are escapes by now."""
    whole = statement.strip()
    start = re.split(r"\n|\\n", whole)[0][:60]
    return f"The code `{start}`" if start == whole else f"The code `{start} …`"


@dataclass
class Rerun:
    """After a statement that hangs or ends Python, the notebook is run again without it."""

    notebook: Notebook
    helpers: dict[str, bytes]
    rules: Rules
    _stops: dict[tuple[int, str], str] = field(default_factory=dict)  # by cell and statement
    _functions: dict[str, str] = field(default_factory=dict)  # the student's, each with its code
    _hanging: set[str] = field(default_factory=set)  # the code of those that a stop has called
    _right: set[str] = field(default_factory=set)
    _defined: set[str] = field(default_factory=set)  # by the student's own cells
    _causes: Causes = field(default_factory=Causes)
    _errors: dict[str, None] = field(default_factory=dict)  # outside the answers
    _out_of_order: list[int] = field(default_factory=list)

    def marks(self) -> Iterator[Mark]:
        while len(self._stops) < MOST_STOPS:
            self._causes = Causes()
            self._functions.clear()
            self._defined.clear()
            self._out_of_order.clear()
            with (
                started(self.rules.launcher, self.helpers, self.notebook.path) as python,
                suppress(Stopped),
            ):
                for mark in self._all_cells(python):
                    if mark.status == "right":
                        self._right.add(mark.exercise)
                    yield mark
                return

    def _all_cells(self, python: StudentPython) -> Iterator[Mark]:
        """The student may have run them in any order, and mended an answer in another cell."""
        for cell, source in enumerate(self.notebook.cells):
            yield from self._cell(python, cell)
            if is_own_work(source):
                names = {name for text in statements_of(source) for name in names_in(text).assigned}
                self._defined |= names
                yield from self._stray_answers(python, cell, names, exercises_in([source]))
        for cell in dict.fromkeys(self._out_of_order):
            yield from self._cell(python, cell)
        yield from self._stray_answers(python, len(self.notebook.cells), self._defined, ())

    @cached_property
    def _answer_names(self) -> dict[str, str]:
        """Without a name that exercises share, for an answer might fit by chance. A proof cannot."""
        of_its_chapter = whole_notebooks(self.notebook.exercises or self.rules.answer_names)
        asked = {
            exercise: name
            for exercise, name in self.rules.answer_names.items()
            if exercise in of_its_chapter or chapter_of(exercise) is None
        }
        uses = Counter(asked.values())
        return {
            exercise: name
            for exercise, name in asked.items()
            if uses[name] == 1 or isinstance(check_of(exercise), ProofCheck)
        }

    def _stray_answers(
        self, python: StudentPython, cell: int, names: set[str], handed_in: Sequence[str]
    ) -> Iterator[Mark]:
        """Hand in what has an answer's name. That counts only if it is right."""
        taken = {self._answer_names.get(exercise) for exercise in handed_in}
        for exercise, name in self._answer_names.items():
            is_open = exercise not in self._right and name not in taken
            if is_open and name in names and not self._uses_what_hangs(name):
                statement = f"gv.grade({exercise!r}, {name})"
                for mark in self._outcome(python, cell, statement).marks:
                    if mark.status == "right":
                        yield replace(mark, comment=FOUND_APART, notebook=self.notebook.path)

    def notes(self) -> Iterator[str]:
        yield from self._stops.values()
        if len(self._stops) == MOST_STOPS:
            yield f"After {MOST_STOPS} such stops, the rest of {self.notebook.path} was not run."
        yield from list(self._errors)[:MOST_ERRORS_NOTED]
        if (others := len(self._errors) - MOST_ERRORS_NOTED) > 0:
            yield f"Other errors: {others}."

    def _functions_in(self, statement: str) -> set[str]:
        return {self._functions[name] for name in names_in(statement).read & self._functions.keys()}

    def _uses_what_hangs(self, statement: str) -> bool:
        return not self._hanging.isdisjoint(self._functions_in(statement))

    def _is_another_try(self, statement: str) -> bool:
        """At a function that has hung. It defines nothing, so no answer needs it."""
        is_scratch = is_a(statement, ast.Expr, ast.Assert, ast.For) and "grade" not in statement
        return is_scratch and self._uses_what_hangs(statement)

    def _outcome(self, python: StudentPython, cell: int, statement: str) -> Outcome:
        if (cell, statement) in self._stops:
            return Outcome(error=self._stops[cell, statement])
        try:
            outcome = python.run(statement, self.rules.seconds)
        except Stopped:
            answers = answer_names(statement).values()
            culprit = f"The answer `{min(answers)}`" if answers else _named(statement)
            self._stops[cell, statement] = f"{culprit} {python.watch.fate}."
            self._hanging |= self._functions_in(statement)
            raise
        if outcome.error:
            full_stop = "" if outcome.error.endswith((".", "?")) else "."
            outcome.error = f"{_named(statement)} fails. {outcome.error}{full_stop}"
        return outcome

    def _cell(self, python: StudentPython, cell: int) -> Iterator[Mark]:
        source = self.notebook.cells[cell]
        missed_a_name = False
        for statement in statements_of(source):
            if self._is_another_try(statement):
                continue
            outcome = self._outcome(python, cell, statement)
            missed_a_name |= outcome.missed_a_name
            reason = self._causes.first(cell, statement, outcome)
            if is_a(statement, ast.FunctionDef, ast.ClassDef):
                self._functions |= dict.fromkeys(names_in(statement).assigned, statement)
            judged = {mark.exercise for mark in outcome.marks}
            unjudged = [name for name in exercises_in([statement]) if name not in judged]
            if outcome.error and reason == outcome.error and not unjudged:
                self._errors[reason] = None
            for mark in [*outcome.marks, *(Mark(name, "not yet", NO_ANSWER) for name in unjudged)]:
                if mark.status != "right" and missed_a_name:
                    self._out_of_order.append(cell)
                yield self._explained(replace(mark, notebook=self.notebook.path), source, reason)

    def _explained(self, mark: Mark, source: str, reason: str) -> Mark:
        if mark.status == "right":
            return mark
        if reason:  # what was judged, if anything, was left over from another exercise
            return replace(mark, status="not yet", comment=reason, working="", fault="")
        blanks = blanks_in([source]).get(mark.exercise)
        as_set = self.rules.as_set.get(mark.exercise)
        if mark.status == "not attempted" and blanks and as_set and blanks.goes_beyond(as_set):
            return replace(mark, status="not yet", comment=BEGUN)
        if blanks and blanks.left and blanks == as_set:  # a lecturer's check may not notice them
            return replace(mark, status="not attempted", comment="")
        return mark
