"""Induction: the base, the hypothesis and the step are all made from the one statement."""

import bisect
from collections import ChainMap
from dataclasses import replace

from . import methods
from .errors import Slip, naming, quoted
from .games.game_proofs import repeats
from .givens import Givens
from .kernel import theorems
from .kernel.definitions import substitute
from .kernel.effort import Effort
from .kernel.terms import INTEGER, TRUE, Term, letters, number
from .kernel.theorems import Given, Theorem
from .line_checker import LineChecker
from .proof import Line
from .statements import simplified
from .steps import Citation, Draft, Step, read_draft

HYPOTHESIS = "induction"
FURTHEST = 1000  # that the base may be from 0


def _counter(checker: LineChecker, goal: Term, on: object) -> Term:
    counters = (it for it in letters(goal) if it.kind == INTEGER and it.name == on)
    if not (counter := next(counters, None)):
        raise Slip(f'on={quoted(on)} must name a whole number in the statement, as in on="T".')
    return counter


def _least(checker: LineChecker, n: Term) -> int:
    """The least value that the assumptions allow."""
    may_be_below = lambda bound: not checker.context.follows(n > bound - 1, [], Effort())
    if not may_be_below(1) and may_be_below(2):
        return 1
    if may_be_below(-FURTHEST):
        raise Slip(f'An induction needs a start. Assume one, such as "{n.name} >= 1".')
    return bisect.bisect(range(-FURTHEST, FURTHEST), False, key=may_be_below) - FURTHEST - 1


def _along(givens: Givens, n: Term) -> Givens:
    """What mentions n holds for that n only, and not along the induction."""
    is_free = lambda *some: all(n not in it.letters for it in some)
    lemmas = {
        name: it
        for name, it in givens.lemmas.items()
        if is_free(
            *it.theorem.rests_on, Given(it.theorem.statement, variables=it.theorem.variables)
        )
    }
    return replace(
        givens,
        assumptions=[it for it in givens.assumptions if is_free(it)],
        examples=[it for it in givens.examples if n not in letters(it)],
        facts={name: it for name, it in givens.facts.items() if is_free(it)},
        lemmas=ChainMap(lemmas),
    )


class _Induction:
    def __init__(self, checker: LineChecker, draft: Draft, on: str) -> None:
        self.checker = checker
        self.draft = draft
        self.goal = methods.only_statement(draft)
        self.n = _counter(checker, self.goal, on)
        self.least = _least(checker, self.n)
        self.others = tuple(it for it in draft.variables if it != self.n)
        claim = self.goal if draft.premise == TRUE else draft.premise.implies(self.goal)
        self.claim = Given(claim, HYPOTHESIS, variables=self.others)
        checker.givens.refresh(checker.givens.lemmas)
        self.givens = _along(checker.givens, self.n)

    def at(self, term: Term, value: Term) -> Term:
        return substitute(term, {self.n: value})

    def _checked(self, checker: LineChecker, step: Step) -> tuple[Line, Theorem | None]:
        is_barred = lambda it: it.name in self.checker.givens and it.name not in checker.givens
        barred = [it.name for it in step.citations if is_barred(it)]
        line, decision = checker.check(
            replace(step, citations=[it for it in step.citations if not is_barred(it)])
        )
        line.cites += barred
        if barred and not decision.theorem:
            n = checker.latex(self.n)
            line.mark = "unknown"
            line.game = []
            line.counterexample = None
            line.note = f"[{barred[0]}] is about one ${n}$, so an induction on ${n}$ cannot use it."
        return line, decision.theorem if line.mark in methods.HOLDS else None

    def base(self) -> tuple[Line, Theorem | None]:
        stated = self.draft.steps[0]
        start = number(self.least)
        checker = LineChecker(
            self.givens, Draft(self.draft.notation, self.others), self.checker.name, True
        )
        citations = [it for it in stated.citations if it.name != HYPOTHESIS]
        reason = f"the base, ${checker.latex(self.n.equals(start))}$"
        shown = simplified(self.at(self.goal, start))
        claim = self.at(self.claim.statement, start)
        line, theorem = self._checked(checker, Step(0, "", shown, claim, reason, citations))
        return line, self._without_heading(checker, theorem, claim)

    def _without_heading(
        self, checker: LineChecker, theorem: Theorem | None, claim: Term
    ) -> Theorem | None:
        """The claim has its own conditions in front, which imply the heading."""
        if not theorem or checker.heading not in theorem.rests_on:
            return (
                theorem
                if theorem and theorem.statement == claim
                else self._again(checker, theorem, claim)
            )
        return self._again(checker, theorems.discharge(theorem, checker.heading), claim)

    def _again(self, checker: LineChecker, theorem: Theorem | None, claim: Term) -> Theorem | None:
        bare = LineChecker(checker.givens, Draft(self.draft.notation), self.checker.name, True)
        return theorem and bare.context.follows(claim, [theorem], Effort())

    def step(self, source: str | None) -> tuple[list[Line], Theorem | None]:
        givens = replace(
            self.givens,
            assumptions=[*self.givens.assumptions, Given(self.n >= self.least)],
            facts=self.givens.facts | {HYPOTHESIS: self.claim},
        )
        later = replace(self.draft, condition=self.at(self.draft.condition, self.n + 1))
        checker = LineChecker(givens, later, self.checker.name, True)
        goal = self.at(self.goal, self.n + 1)
        stated = self.draft.steps[0]
        if source is None:
            citations = [*stated.citations, Citation(HYPOTHESIS)]
            line, theorem = self._checked(
                checker, Step(2, "", simplified(goal), goal, "the step", citations)
            )
            lines = [line]
        else:
            lines, theorem = self._chain(checker, source, goal)
        return lines, self._without_heading(
            checker, theorem, self.at(self.claim.statement, self.n + 1)
        )

    def _chain(
        self, checker: LineChecker, source: str, goal: Term
    ) -> tuple[list[Line], Theorem | None]:
        with naming("In step="):
            chain = read_draft(source, self.draft.notation, checker.givens)
            if chain.heading or not chain.is_chain:
                raise Slip(
                    "write a chain with no heading, from one side of the claim to the other."
                )
        opening, *steps = (replace(it, number=it.number + 2) for it in chain.steps)
        results = [self._checked(checker, step) for step in steps]
        lines = [checker.unchecked(opening), *(line for line, _ in results)]
        lines[0].reason = lines[0].reason or "the step"
        links = [theorem for _, theorem in results if theorem]
        if len(links) < len(results):
            return lines, None
        decision = checker.context.decide(goal, [whole := theorems.chain(links)], Effort())
        if not repeats(goal, [whole]):
            note = "" if decision.theorem else "The chain must lead to this."
            mark = decision.mark if decision.theorem else "unknown"
            lines.append(
                Line("=>", checker.latex(simplified(goal)), "the claim, one further", mark, note)
            )
        return lines, decision.theorem


def by_induction(checker: LineChecker, draft: Draft, on: str, step: str | None) -> methods.Argument:
    induction = _Induction(checker, draft, on)
    n = induction.n
    base_line, base = induction.base()
    step_lines, stepped = induction.step(step)
    stated = draft.steps[0]
    for line in [base_line, *step_lines * (step is None)]:
        line.reason += f": {stated.reason}" * bool(stated.reason)
    others = "".join(f" and all ${checker.latex(it)}$" for it in induction.others)
    supposed = f"the hypothesis of the [{HYPOTHESIS}], for some ${checker.latex(n >= induction.least)}${others}"
    hypothesis = Line("", checker.latex(induction.goal), supposed, cites=[HYPOTHESIS])
    lines = [base_line, hypothesis, *step_lines]
    reason = f"by induction on ${checker.latex(n)}$"
    if base and stepped:
        whole = theorems.induction(induction.claim, n, induction.least, base, stepped)
        here = theorems.instance(whole, {it: it for it in whole.variables})
        decision = checker.context.decide(induction.goal, [here], Effort())
        return [
            *lines,
            Line("=>", checker.latex(induction.goal), reason, decision.mark),
        ], decision.theorem
    last = checker.broken(induction.goal) or Line(
        "=>", checker.latex(induction.goal), mark="unknown"
    )
    last.reason = reason
    for line in [base_line, *step_lines * (step is None)]:
        if line.mark == "refuted" and last.mark != "refuted":
            line.mark = "unknown"
            line.counterexample = None
            line.note += " That stops this induction, but it does not refute the claim."
    return [*lines, last], None
