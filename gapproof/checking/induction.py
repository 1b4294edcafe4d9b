"""Induction: the base, the hypothesis and the step are all made from the one statement."""

import bisect
from collections import ChainMap
from dataclasses import replace
from functools import cache

from ..errors import InputError, naming, quoted
from ..findings import AboutOneValue, NotDerived, Obstacle, Refutation, Remark
from ..kernel import theorems
from ..kernel.definitions import core, substitute
from ..kernel.effort import Effort
from ..kernel.terms import INTEGER, TRUE, Term, conjuncts, number, variables_in
from ..kernel.theorems import Given, Theorem
from ..proof import Line
from ..rendering.statements import simplified
from ..search.game_proofs import repeats
from ..search.instances import stripped
from ..syntax.steps import Citation, Draft, Step, read_draft
from . import methods
from .givens import Givens
from .line_checker import HYPOTHESIS, LineChecker

FURTHEST = 1000  # that the base may be from 0


def _counter(goal: Term, on: object) -> Term:
    counters = (it for it in variables_in(goal) if it.kind == INTEGER and it.name == on)
    if not (counter := next(counters, None)):
        raise InputError(
            f'on={quoted(on)} must name a whole number in the statement, as in on="T".'
        )
    return counter


def _least(checker: LineChecker, n: Term) -> int:
    """The least value that the assumptions allow."""

    @cache
    def may_be_below(bound: int) -> bool:
        search = checker.context.search(n > bound - 1, [])
        return not search.quickly(Effort())

    for usual in 1, 0:
        if not may_be_below(usual) and may_be_below(usual + 1):
            return usual
    if may_be_below(-FURTHEST):
        raise InputError(f'An induction needs a start. Assume one, such as "{n.name} >= 1".')
    return bisect.bisect(range(-FURTHEST, FURTHEST), False, key=may_be_below) - FURTHEST - 1


def _is_a_start(statement: Term, n: Term) -> bool:
    bound = core(statement)
    return bound.op in ("<", "<=") and bound.args[1] == n and not variables_in(bound.args[0])


def _along(givens: Givens, n: Term) -> Givens:
    """What mentions n holds for that n only, and not along the induction."""
    is_free = lambda *some: all(n not in it.free_variables for it in some)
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
        examples=[it for it in givens.examples if n not in variables_in(it)],
        facts={name: it for name, it in givens.facts.items() if is_free(it)},
        lemmas=ChainMap(lemmas),
    )


def _read_step(source: str, draft: Draft, givens: Givens) -> list[Step]:
    with naming("In step="):
        chain = read_draft(source, draft.notation, {*givens.facts, *givens.lemmas, HYPOTHESIS})
        if chain.heading or not chain.is_chain:
            raise InputError(
                "write a chain with no heading, from one side of the claim to the other."
            )
    return [replace(it, number=it.number + 2) for it in chain.steps]  # as the page numbers them


class _Induction:
    def __init__(self, checker: LineChecker, draft: Draft, on: str, step: str | None) -> None:
        self.checker = checker
        self.draft = draft
        self.goal = methods.only_statement(draft)
        self.stated = draft.steps[0]
        self.chain = [] if step is None else _read_step(step, draft, checker.givens)
        self.n = _counter(self.goal, on)
        self.least = _least(checker, self.n)
        self.others = tuple(it for it in draft.variables if it != self.n)
        claim = self.goal if draft.premise == TRUE else draft.premise.implies(self.goal)
        self.claim = Given(claim, HYPOTHESIS, variables=self.others)
        cited = (it.name for one in (self.stated, *self.chain) for it in one.citations)
        checker.givens.refresh(it for it in cited if it != checker.name)
        self.givens = _along(checker.givens, self.n)
        kept = self.givens.everything
        gone = (it for it in checker.givens.everything if it not in kept)
        self.set_aside = [it for it in gone if not _is_a_start(it.statement, self.n)]
        # A condition on n changes along the induction, so the heading cannot speak for each row.
        self.shown = self.goal
        if self.n in variables_in(draft.condition):
            self.shown = draft.condition.implies(self.goal)

    def _at(self, term: Term, value: Term) -> Term:
        return substitute(term, {self.n: value})

    def _reason(self, part: str) -> str:
        return f"{part}: {self.stated.reason}" if self.stated.reason else part

    def _checker(self, givens: Givens, draft: Draft) -> LineChecker:
        return LineChecker(givens, draft, self.checker.name, in_induction=True)

    def _checked(
        self, checker: LineChecker, step: Step, *at_the_base: Given
    ) -> tuple[Line, Theorem | None]:
        cited = (it.name for it in step.citations)
        barred = [it for it in cited if it in self.checker.givens and it not in checker.givens]
        kept = [it for it in step.citations if it.name not in barred]
        line, decision = checker.check(replace(step, citations=kept))
        is_in_doubt = bool(barred) and not decision.theorem
        # A game that breaks the line may break what was set aside, too.
        if self.set_aside and line.mark == "refuted" and step.claim:
            kept_too = [*checker.givens.assumptions, *self.set_aside, *at_the_base]
            wider = self._checker(replace(checker.givens, assumptions=kept_too), checker.draft)
            if (found := wider.counterexample(step.claim)) is not None:
                line.findings = [Refutation(step.claim, found)]
            is_in_doubt = found is None
        if is_in_doubt:
            given = barred[0] if barred else stripped(self.set_aside[0].statement)
            line.mark = "unknown"
            line.findings = [AboutOneValue(given, self.n)]
        line.cites += barred
        return line, decision.theorem if line.mark in methods.HOLDS else None

    def _as_claim(self, checker: LineChecker, theorem: Theorem | None, at: Term) -> Theorem | None:
        """With the claim's own conditions in front, in the place of the heading."""
        if not theorem:
            return None
        bare = self._checker(checker.givens, Draft(self.draft.notation))
        named = [theorems.discharge(theorem, checker.heading)]
        return bare.context.follows(self._at(self.claim.statement, at), named, Effort())

    def base(self) -> tuple[Line, Theorem | None]:
        start = number(self.least)
        checker = self._checker(self.givens, Draft(self.draft.notation, self.others))
        citations = [it for it in self.stated.citations if it.name != HYPOTHESIS]
        reason = self._reason(f"the base, ${checker.latex(self.n.equals(start))}$")
        shown = simplified(self._at(self.shown, start))
        claim = self._at(self.claim.statement, start)
        line, theorem = self._checked(
            checker, Step(0, "", shown, claim, reason, citations), Given(self.n.equals(start))
        )
        return line, self._as_claim(checker, theorem, start)

    def hypothesis(self) -> Line:
        latex = self.checker.latex
        sets = {it.args[1]: it for it in conjuncts(self.draft.condition) if it.op == "apply"}
        others = "".join(f" and all ${latex(sets.get(it, it))}$" for it in self.others)
        reason = f"suppose this, for some ${latex(self.n >= self.least)}${others}"
        line = self.checker.line("", self.shown, f"{reason}: the [{HYPOTHESIS}] hypothesis")
        line.cites = [HYPOTHESIS]
        return line

    def step(self) -> tuple[list[Line], Theorem | None]:
        givens = replace(
            self.givens,
            assumptions=[*self.givens.assumptions, Given(self.n >= self.least)],
            facts=self.givens.facts | {HYPOTHESIS: self.claim},
        )
        later = replace(self.draft, condition=self._at(self.draft.condition, self.n + 1))
        checker = self._checker(givens, later)
        goal = self._at(self.goal, self.n + 1)
        if self.chain:
            lines, theorem = self._along_the_chain(checker, goal)
        else:
            citations = [*self.stated.citations, Citation(HYPOTHESIS)]
            reason = self._reason("the step")
            line, theorem = self._checked(
                checker, Step(2, "", simplified(goal), goal, reason, citations)
            )
            lines = [line]
        if self.shown != self.goal:
            lines[0].reason += f", when ${checker.latex(simplified(later.condition))}$"
        return lines, self._as_claim(checker, theorem, self.n + 1)

    def _along_the_chain(
        self, checker: LineChecker, goal: Term
    ) -> tuple[list[Line], Theorem | None]:
        opening, *steps = self.chain
        results = [self._checked(checker, step) for step in steps]
        lines = [checker.unchecked(opening), *(line for line, _ in results)]
        lines[0].reason = lines[0].reason or f"the step, to ${checker.latex(self.n + 1)}$"
        links = [theorem for _, theorem in results if theorem]
        if len(links) < len(results):
            return lines, None
        whole = theorems.chain(links)
        theorem = checker.context.follows(goal, [whole], Effort())
        if not (theorem and repeats(goal, [whole])):
            mark = theorems.mark(whole) if theorem else "unknown"
            lines.append(checker.line("=>", simplified(goal), "the claim, one further", mark))
            if not theorem:
                lines[-1].findings = [Remark.CHAIN_MISSES_THE_CLAIM]
        return lines, theorem

    def conclusion(self, base: Theorem | None, step: Theorem | None) -> tuple[Line, Theorem | None]:
        line = self.checker.line("=>", self.goal, mark="unknown")
        if not (base and step):
            if refutation := self.checker.refutation(self.goal):
                line.mark = "refuted"
                line.findings = [refutation]
            return line, None
        whole = theorems.induction(self.claim, self.n, self.least, base, step)
        here = theorems.instance(whole, {it: it for it in whole.variables})
        decision = self.checker.context.decide(self.goal, [here], Effort())
        line.mark = decision.mark
        if decision.mark == "unknown" and not decision.theorem:
            line.findings = [Obstacle(decision.why) if decision.why else NotDerived(None)]
        return line, decision.theorem


def by_induction(checker: LineChecker, draft: Draft, on: str, step: str | None) -> methods.Argument:
    induction = _Induction(checker, draft, on, step)
    base_line, base = induction.base()
    step_lines, stepped = induction.step()
    last, theorem = induction.conclusion(base, stepped)
    last.reason = f"by induction on ${checker.latex(induction.n)}$"
    for line in [base_line] if induction.chain else [base_line, *step_lines]:
        if line.mark == "refuted" and last.mark != "refuted":
            line.mark = "unknown"
            line.findings.append(Remark.STOPS_THE_INDUCTION)
    return [base_line, induction.hypothesis(), *step_lines, last], theorem
