"""How hard the checker may try. Work is counted, so a slow or busy machine gives the same marks."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from .solver import Answer, Solver, SolverInABrowser
from .terms import Term, Undecided
from .to_z3 import Problem

# Z3's two engines are strong on different problems, so they take turns: (complete, work).
TURNS = ((True, 30_000), (False, 100_000), (True, 400_000))
WORK = 700_000  # for one way to prove a line, to refute it, or to give a hint
WORK_FOR_A_LINE = 12_000_000  # for all those ways together, and for our own search
FEE = 5_000  # the least that a question costs, so that easy ones run out too
FEE_FOR_A_CHARACTER = 10  # of a question, which we had to put together
STALLED_AFTER = 5.0  # seconds of Z3's own processor time
OUT_OF_WORK = "the search reached its limit of work"
STALLED = "the solver stalled, and was stopped"

Candidate = dict[Term, Any]  # for each unknown, its entry in Z3's model

_solver = SolverInABrowser() if sys.platform == "emscripten" else Solver()


class _Stalled(Exception):
    """Unlike an answer, this is not kept: the next try may fare better."""


@lru_cache(maxsize=2**11)
def _ask(problem: str, complete: bool, work: int) -> Answer:
    """No answer depends on earlier questions, so one that comes again has the same answer."""
    answer = _solver.ask(problem, complete, work, STALLED_AFTER)
    if answer.verdict == "stalled":
        raise _Stalled
    return answer


@dataclass
class Budget:
    left: int = WORK_FOR_A_LINE


@dataclass
class Effort:
    """The work that Z3 may still do, in its own units. All of a line's efforts share a `budget`."""

    work: int = WORK
    budget: Budget = field(default_factory=Budget)

    def afresh(self, work: int = WORK) -> "Effort":
        return Effort(work, self.budget)

    @contextmanager
    def at_most(self, work: int) -> Iterator["Effort"]:
        """A share of the budget, so that one attempt cannot use it all."""
        share = Budget(granted := min(work, self.budget.left))
        try:
            yield Effort(self.work, share)
        finally:
            self.budget.left -= granted - share.left

    def spend(self, work: int = 0) -> None:
        if self.budget.left <= work:
            raise Undecided(OUT_OF_WORK)
        self.budget.left -= work

    def solve(self, statements: Iterable[Term]) -> Candidate | None:
        """Values for the atoms that satisfy the statements, or None if there are none."""
        self.spend()
        problem = Problem(statements)
        if problem.is_plainly_false:
            return None
        self.spend(FEE_FOR_A_CHARACTER * len(problem.text))
        obstacle = "the solver reached its limit of work"
        for complete, work in TURNS:
            if self.work <= 0:
                break
            self.spend()
            work = min(work, self.work)
            try:
                answer, model, used = _ask(problem.text, complete, work)
            except _Stalled:
                answer, model, used = Answer("unknown", {}, work)
                self.budget.left -= WORK_FOR_A_LINE // 2
                obstacle = STALLED
            self.work -= max(used, FEE)
            self.budget.left -= max(used, FEE)
            if answer == "unsat":
                return None
            if answer == "sat":
                unknowns = problem.unknowns.items()
                return {term: model[name] for term, name in unknowns if name in model}
        raise Undecided(obstacle)
