"""Cite a result of an earlier chapter: say what its letters mean here, and prove its givens.

`results.json` is the index of the chapters' results. `make notebooks` writes it.
"""

import json
from collections.abc import Container, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from . import methods
from .declarations import DECLARATION, FACTS, declare, entries, given, listed, state, words
from .errors import Slip, naming, quoted, unknown_name
from .games.instances import stripped
from .givens import Givens
from .kernel import theorems
from .kernel.definitions import substitute
from .kernel.effort import Effort
from .kernel.substitution import Function, Value
from .kernel.terms import (
    FUNCTION,
    STATEMENT,
    TRUE,
    Term,
    WrongKind,
    conjuncts,
    letter,
    letters,
    make,
)
from .kernel.theorems import Given, Theorem
from .line_checker import LineChecker
from .notation import Notation
from .parser import parse, usage
from .proof import Line
from .reruns import require_citable
from .statements import simplified
from .steps import Citation, Draft, Step, is_heading, read_heading, rows_of
from .typesetting import typeset

INDEX = Path(__file__).with_name("results.json")


@cache
def results() -> dict[str, dict[str, Any]]:
    return json.loads(INDEX.read_text(encoding="utf-8"))


def result(name: str) -> dict[str, Any]:
    if not isinstance(name, str) or name not in results():
        raise unknown_name("result", str(name), results())
    if any("draw" in it for it in results()[name]["letters"]):
        raise Slip(f"{name!r} is about draws, and such a result cannot be cited.")
    return results()[name]


def entry(givens: Givens, draft: Draft, used: frozenset[Given]) -> dict[str, Any]:
    """All that the index needs to state a result again, with just the givens that it rests on."""
    source = lambda it: givens.drafts[it].source
    facts = {
        what: {
            name: source(it) for name, it in givens.facts.items() if it in used and it.kind == kind
        }
        for what, (kind, _) in FACTS.items()
    }
    return {
        "statement": draft.source,
        "assume": [source(it) for it in givens.assumptions if it in used],
        **facts,
        "earlier": sorted(it.name for it in used if it.kind == "earlier"),
        "letters": givens.declared,
    }


def recall(givens: Givens, name: str, replaced: Container[str]) -> list[Given]:
    """Take over a result's letters, assumptions and definitions, unless we have our own."""
    earlier = result(name)
    for declared in earlier["letters"]:
        declare(givens, declared, only_new=True)
    kept = {it: source for it, source in earlier["definitions"].items() if it not in replaced}
    return state(givens, {"assume": earlier["assume"], "definitions": kept}, only_new=True)


class Citing:
    """`where` may have a heading, and then has a row `their letter = our formula` for some."""

    def __init__(self, name: str, where: str, by: Mapping[str, Any] | None) -> None:
        self.name = name
        self.rows = [text for text, _ in rows_of(str(where).replace(";", "\n"))]
        self.heading = self.rows.pop(0) if self.rows and is_heading(self.rows[0]) else ""
        self.by = {theirs: listed(ours) for theirs, ours in entries("by", by)}
        self.theirs = Givens()
        for declared in result(name)["letters"]:
            declare(self.theirs, declared, only_new=True)
        state(self.theirs, result(name))
        self.result = given(self.theirs, result(name)["statement"], name)
        for unknown in self.by.keys() - self.theirs.facts.keys():
            raise unknown_name("given", unknown, self.theirs.facts)

    def draft(self, givens: Givens) -> Draft:
        draft = Draft(givens.notation.copy())
        if self.heading:
            with naming(f"In the heading {quoted(self.heading)}"):
                read_heading(draft, self.heading)
        return draft

    def _row(self, row: str, ours: Notation) -> tuple[Term, Value, str]:
        """Their letter, its meaning, and both in LaTeX."""
        left, _, right = (it.strip() for it in row.partition("="))
        theirs = self.theirs.drafts[self.result].notation
        if not (found := DECLARATION.fullmatch(left)) or not found[1] or not right:
            raise Slip("write their letter, then =, and then what it means here.")
        name = theirs.find(found[1])
        if name.shape.gives == STATEMENT and right == "everything":
            return (
                name,
                Function(theirs.parameters[name], TRUE),
                rf"{theirs.latex[name]}=\text{{everything}}",
            )
        if name.kind != FUNCTION:
            meaning = parse(right, ours)
            return name, meaning, f"{typeset(name, theirs)}={typeset(meaning, ours)}"
        typed = [*words(found[2] or ""), *words(found[3] or "")]
        if len(typed) != len(theirs.parameters[name]):
            raise Slip(f"write {usage(name, theirs.parameters[name])} on the left.")
        parameters = tuple(
            letter(word, it.kind) for word, it in zip(typed, theirs.parameters[name], strict=True)
        )
        inside = ours.copy()
        inside.letters |= {it.name: it for it in parameters}
        meaning = parse(right, inside)
        shown = typeset(make("apply", name, *parameters), theirs)
        return name, Function(parameters, meaning), f"{shown}={typeset(meaning, ours)}"

    def _complete(self, name: Term, values: dict[Term, Value], ours: Notation) -> None:
        """A letter means ours of the same name. If we have none, its definition is put in."""
        if name in values:
            return
        parameters = self.theirs.notation.parameters.get(name, ())
        if name.name in ours:
            own = ours.find(name.name)
            values[name] = (
                Function(parameters, make("apply", own, *parameters)) if parameters else own
            )
            return
        for fact in self.theirs.facts.values():
            left, *right = stripped(fact.statement).args or [TRUE]
            is_everywhere = set(left.args[1:]) == set(fact.variables) and len(
                fact.variables
            ) == len(parameters)
            if (
                fact.kind == "definition"
                and stripped(fact.statement).op == "=="
                and (*left.args, left)[0] == name
                and is_everywhere
                and name not in letters(*right)
            ):
                for other in fact.letters - {name}:
                    self._complete(other, values, ours)
                meanings = {it: values[it] for it in fact.letters - {name}}
                body = substitute(right[0], meanings)
                values[name] = Function(left.args[1:], body) if parameters else body
                return
        wanted = (
            usage(name, parameters) if parameters and name.shape.gives != STATEMENT else name.name
        )
        raise Slip(f"Say what {name.name} is here, in a row such as `{wanted} = ...`.")

    def _hypothesis(self, checker: LineChecker, wanted: Given) -> tuple[Line, Theorem | None]:
        names = self.by.get(wanted.name, [wanted.name] * (wanted.name in checker.givens))
        require_citable(checker.givens, list(names), checker.name)
        checker.givens.refresh(names)
        named = [checker.givens.theorem(it) for it in names]
        own = {it.statement: it for it in (*checker.context.standing, *named)}
        theorem = own.get(wanted.statement) or checker.context.follows(
            wanted.statement, named, Effort()
        )
        reason = f"it needs {wanted.name}" if wanted.name else "it assumes this"
        reason += ": " * bool(names) + ", ".join(f"[{it}]" for it in names)
        claim = wanted.statement
        step = Step(
            0, "", simplified(stripped(claim)), claim, reason, [Citation(it) for it in names]
        )
        if not theorem:
            line, decision = checker.check(step)
            return line, decision.theorem if line.mark in methods.HOLDS else None
        line = checker.unchecked(step, theorems.weakest(it.mark for it in theorem.rests_on))
        return line, theorem if line.mark in methods.HOLDS else None

    def __call__(self, checker: LineChecker, draft: Draft) -> methods.Argument:
        values: dict[Term, Value] = {}
        shown = []
        for row in self.rows:
            with naming(f"In {quoted(row)}"):
                name, values[name], latex = self._row(row, draft.notation)
            shown.append(f"${latex}$")
        chosen = {it: values.pop(it) for it in self.result.variables if it in values}
        hypotheses = self.theirs.everything
        taken = {
            *draft.variables,
            *(name for it in checker.givens.everything for name in it.letters),
        }
        try:
            for name in letters(*(it.statement for it in (self.result, *hypotheses))):
                if any(name in it.letters for it in (self.result, *hypotheses)):
                    self._complete(name, values, draft.notation)
            claim, *wanted = (
                theorems.specialised(it, values, taken) for it in (self.result, *hypotheses)
            )
            pairs = zip(self.result.variables, claim.variables, strict=True)
            at = {ours: chosen.get(theirs, ours) for theirs, ours in pairs}
            statement = substitute(claim.statement, at)
        except WrongKind as why:
            raise Slip(f"A letter of {self.name!r} is of another kind here: see {why}.") from None
        checked = [self._hypothesis(checker, it) for it in wanted]
        proofs = [theorem for _, theorem in checked if theorem]
        theorem = None
        if len(proofs) == len(checked):
            cited = theorems.cite(self.result, hypotheses, values, taken, proofs)
            theorem = theorems.instance(cited, at)  # type: ignore[arg-type]
        lines = [line for line, _ in checked]
        condition = statement.args[0] if self.theirs.drafts[self.result].premise != TRUE else TRUE
        conclusion = simplified(
            statement.args[1] if self.theirs.drafts[self.result].premise != TRUE else statement
        )
        draft.variables += tuple(
            it
            for it in at.values()
            if isinstance(it, Term) and it.op == "letter" and it not in taken
        )
        ranges = draft.ranges.args
        extra = [it for it in conjuncts(condition) if it not in ranges]
        draft.condition = simplified(make("and", draft.condition, *extra))
        draft.steps = [Step(0, "", conclusion, conclusion)]
        draft.origin = (
            f"From chapter {result(self.name)['chapter']}"
            + f", with {', '.join(shown)}" * bool(shown)
            + "."
        )
        names = ", ".join(it.name for it in wanted if it.name)
        last = methods.therefore(
            checker,
            conclusion,
            lines,
            f"its givens hold here: {names}" if names and theorem else "",
        )
        last.cites = [name for line in lines for name in line.cites]
        is_news = lambda line: (
            line.mark not in methods.HOLDS or any(it in checker.givens.lemmas for it in line.cites)
        )
        lines = list(filter(is_news, lines))
        last.relation = "=>" * bool(lines)
        return [*lines, last], theorem
