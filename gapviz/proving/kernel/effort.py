"""How hard the solver may try."""

import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from .solver import Solver, SolverInABrowser
from .terms import Term, Undecided
from .to_z3 import Problem

# Z3's two engines are strong on different problems, so they take turns: (complete, work).
TURNS = ((True, 30_000), (False, 100_000), (True, 400_000))
WORK = 700_000  # for each part of a decision: to prove, to refute, to give a hint
FEE = 5_000  # the least that a question costs, so that easy ones run out too
IN_A_BROWSER = sys.platform == "emscripten"
SECONDS_A_LINE = 90.0 if IN_A_BROWSER else 9.0  # a slow phone should reach the same verdicts
SECONDS_A_TURN = 2.5
TIMEOUT = "time ran out (timeout)"

Candidate = dict[Term, Any]  # for each unknown, its entry in Z3's model

_solver = SolverInABrowser() if IN_A_BROWSER else Solver()


@dataclass
class Effort:
    """The work that is left, in Z3's units, and when the backstop comes."""

    work: int = WORK
    deadline: float = field(default_factory=lambda: time.monotonic() + SECONDS_A_LINE)

    def afresh(self, work: int = WORK) -> "Effort":
        """New work, by the same deadline."""
        return Effort(work, self.deadline)

    def seconds_left(self) -> float:
        if (seconds := self.deadline - time.monotonic()) <= 0:
            raise Undecided(TIMEOUT)
        return seconds

    def solve(self, statements: Iterable[Term]) -> Candidate | None:
        """Values for the atoms that satisfy the statements, or None if there are none."""
        self.seconds_left()
        problem = Problem(statements)
        if problem.is_plainly_false:
            return None
        obstacle = "the solver reached its limit of work"
        for complete, work in TURNS:
            seconds = min(SECONDS_A_TURN, self.seconds_left())
            if self.work <= 0:
                break
            answer, model, used = _solver.ask(problem.text, complete, min(work, self.work), seconds)
            self.work -= max(used, FEE)
            if answer == "unsat":
                return None
            if answer == "sat":
                return {term: model[it] for term, it in problem.unknowns.items() if it in model}
            if answer == "timeout":
                obstacle = TIMEOUT
        raise Undecided(obstacle)
