"""Run a student's notebook statement by statement, so that a slip costs only what depends on it."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..cells.dependencies import names_in
from ..cells.reading import exercises_in
from ..cells.statements import is_a, statements_of
from .blanks import Blanks, blanks_in
from .remote import Outcome, Stopped, StudentPython, started
from .sandbox import Launcher
from .students import Mark, Notebook

MOST_STOPS = 20
MOST_ERRORS_NOTED = 3
NO_ANSWER = "Its cell does not hand an answer to gapviz's own grade."
BEGUN = "It is begun, but it still has a blank (...)."


class Rules(NamedTuple):
    launcher: Launcher
    seconds: float
    as_set: Mapping[str, Blanks]  # each exercise's, before any student has touched it


class Failure(NamedTuple):
    cell: int
    sentence: str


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
    _stops: dict[tuple[int, int], str] = field(default_factory=dict)  # by cell and place in it
    _hanging: set[str] = field(default_factory=set)  # the student's functions that those called
    _functions: set[str] = field(default_factory=set)
    _spoilt: dict[str, Failure] = field(default_factory=dict)  # names that rest on a failure
    # What the cell's failures have used, such as a setting that now lacks a lemma.
    _touched: dict[str, Failure] = field(default_factory=dict)
    _errors: dict[str, None] = field(default_factory=dict)  # outside the answers
    _out_of_order: list[int] = field(default_factory=list)

    def marks(self) -> Iterator[Mark]:
        while len(self._stops) < MOST_STOPS:
            self._spoilt.clear()
            self._out_of_order.clear()
            with (
                started(self.rules.launcher, self.helpers, self.notebook.path) as python,
                suppress(Stopped),
            ):
                for cell in range(len(self.notebook.cells)):
                    yield from self._cell(python, cell)
                # An answer may use what a later cell defines, and have run after it.
                for cell in dict.fromkeys(self._out_of_order):
                    yield from self._cell(python, cell)
                return

    def notes(self) -> Iterator[str]:
        yield from self._stops.values()
        if len(self._stops) == MOST_STOPS:
            yield f"After {MOST_STOPS} such stops, the rest of {self.notebook.path} was not run."
        yield from list(self._errors)[:MOST_ERRORS_NOTED]
        if (others := len(self._errors) - MOST_ERRORS_NOTED) > 0:
            yield f"Other errors: {others}."

    def _is_another_try(self, statement: str) -> bool:
        """At a function that has hung. It defines nothing, so no answer needs it."""
        is_scratch = is_a(statement, ast.Expr, ast.Assert, ast.For) and "grade" not in statement
        return is_scratch and not self._hanging.isdisjoint(names_in(statement).read)

    def _outcome(self, python: StudentPython, place: tuple[int, int], statement: str) -> Outcome:
        if place in self._stops:
            return Outcome(error=self._stops[place])
        try:
            outcome = python.run(statement, self.rules.seconds)
        except Stopped:
            self._stops[place] = f"{_named(statement)} {python.watch.fate}."
            self._hanging |= names_in(statement).read & self._functions
            raise
        if outcome.error:
            full_stop = "" if outcome.error.endswith((".", "?")) else "."
            outcome.error = f"{_named(statement)} fails. {outcome.error}{full_stop}"
        return outcome

    def _cell(self, python: StudentPython, cell: int) -> Iterator[Mark]:
        source = self.notebook.cells[cell]
        missed_a_name = False
        self._touched.clear()
        for number, statement in enumerate(statements_of(source)):
            if self._is_another_try(statement):
                continue
            outcome = self._outcome(python, (cell, number), statement)
            missed_a_name |= outcome.missed_a_name
            reason = self._first_cause(cell, statement, outcome)
            judged = {mark.exercise for mark in outcome.marks}
            unjudged = [name for name in exercises_in([statement]) if name not in judged]
            if outcome.error and reason == outcome.error and not unjudged:
                self._errors[reason] = None
            for mark in [*outcome.marks, *(Mark(name, "not yet", NO_ANSWER) for name in unjudged)]:
                if mark.status != "right" and missed_a_name:
                    self._out_of_order.append(cell)
                yield self._explained(replace(mark, notebook=self.notebook.path), source, reason)

    def _first_cause(self, cell: int, statement: str, outcome: Outcome) -> str:
        """The failure that this statement rests on, or else its own. Its names inherit that."""
        names = names_in(statement)
        read = sorted(names.read)
        inherited = [self._spoilt[name] for name in read if name in self._spoilt]
        # A failure in another cell is to blame only if it has left a name undefined.
        causes = [cause for cause in inherited if cause.cell == cell or outcome.missed_a_name]
        if outcome.error:
            causes += (self._touched[name] for name in read if name in self._touched)
            causes.append(Failure(cell, outcome.error))
            self._touched |= dict.fromkeys(names.touched, causes[0])
        for name in names.assigned:
            self._spoilt.pop(name, None)
            if causes or inherited:
                self._spoilt[name] = (causes or inherited)[0]
        if is_a(statement, ast.FunctionDef, ast.ClassDef):
            self._functions |= names.assigned
        return causes[0].sentence if causes else ""

    def _explained(self, mark: Mark, source: str, reason: str) -> Mark:
        if mark.status == "right":
            return mark
        if reason:  # what was judged, if anything, was left over from another exercise
            return replace(mark, status="not yet", comment=reason, working="", fault="")
        blanks = blanks_in([source]).get(mark.exercise)
        as_set = self.rules.as_set.get(mark.exercise)
        if mark.status == "not attempted" and blanks and as_set and blanks.goes_beyond(as_set):
            return replace(mark, status="not yet", comment=BEGUN)
        return mark
