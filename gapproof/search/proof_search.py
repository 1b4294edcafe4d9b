"""Look for the laws that let the kernel deduce a claim."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate

from ..kernel.definitions import core
from ..kernel.effort import Candidate, Effort
from ..kernel.evaluation import SIGNS, Evaluation
from ..kernel.laws import Law, stated
from ..kernel.polynomials import HIGHEST_POWER, MOST_TERMS, TOO_MANY_TERMS, difference, rational
from ..kernel.terms import PastLimit, Term, Undecided, parts, variables_in
from ..kernel.theorems import Theorem, deduce
from .law_choice import atoms, guesses, law_stages, with_defining_laws
from .refinement import refinements
from .vector_laws import vectors_in

MOST_VECTORS = 12
MOST_ATOMS = 100
ROUNDS = 30
WORK_FOR_A_GUESS = 130_000


def require_within_limits(*statements: Term) -> None:
    for statement in statements:
        if len(vectors_in(statement)) > MOST_VECTORS:
            raise PastLimit(f"it is past the limit of {MOST_VECTORS} vectors")
        exponents = (rational(part.args[1]) for part in parts(core(statement)) if part.op == "**")
        if any(exponent is not None and abs(exponent) > HIGHEST_POWER for exponent in exponents):
            raise PastLimit(f"an exponent is past the limit of {HIGHEST_POWER}")
        comparisons = (part for part in parts(core(statement)) if part.op in SIGNS)
        if any(
            cost > MOST_TERMS
            for cost in accumulate(difference(comparison).cost for comparison in comparisons)
        ):
            raise PastLimit(TOO_MANY_TERMS)
        if len(atoms(statement)) > MOST_ATOMS:
            raise PastLimit(f"it is past the limit of {MOST_ATOMS} variables and functions")
    for part in parts(*map(core, statements)):
        if part.op in ("exp", "**") and not variables_in(part):
            try:
                Evaluation({}).bounds(part, 64)
            except PastLimit:
                raise
            except Undecided:
                continue  # whether it is defined is another question


def closure(start: Iterable[Term], groups: Sequence[Collection[Term]]) -> set[Term]:
    """The variables of `start`, with each group that shares one with them, and so on."""
    reached = set(start)
    while touching := [group for group in groups if not reached.isdisjoint(group)]:
        groups = [group for group in groups if reached.isdisjoint(group)]
        reached.update(*touching)
    return reached


def linked(start: Sequence[Term], statements: Sequence[Term]) -> set[Term]:
    """The variables of `start`, and all that the statements tie to them."""
    return closure(variables_in(*start), [variables_in(statement) for statement in statements])


def related(claims: Sequence[Term], theorems: Sequence[Theorem]) -> list[Theorem]:
    """Those that are tied to the claims through shared variables. The rest slow the solver down."""
    reached = linked(claims, [theorem.statement for theorem in theorems])
    return [theorem for theorem in theorems if reached.issuperset(variables_in(theorem.statement))]


class ProofSearch:
    """Three ways to choose laws, from the cheapest to the dearest. `laws` were the last tried.

    The laws in `always` are in every attempt. `hints` are formulas that only suggest laws.
    """

    def __init__(
        self,
        claim: Term,
        using: Sequence[Theorem],
        always: Sequence[Law] = (),
        hints: Sequence[Term] = (),
    ) -> None:
        self.claim = claim
        self.using = using
        self.always = always
        self.statements = [claim, *(theorem.statement for theorem in using), *hints]
        # As written, an equation between vectors brings laws to mind. Only a sum's are worth it.
        is_a_split = lambda law: law.name == "sum of vectors in two parts"
        self.statements += (stated(law) if is_a_split(law) else core(stated(law)) for law in always)
        self.laws: list[Law] = []
        self.obstacle: Undecided | None = None
        self._candidate: Candidate = {}

    @cached_property
    def _stages(self) -> list[list[Law]]:
        return law_stages(self.statements)

    def _attempt(self, laws: list[Law], effort: Effort) -> Theorem | None:
        self.laws = laws = [*self.always, *laws]
        self._candidate = {}
        try:
            result = deduce(self.claim, self.using, laws, effort)
        except Undecided as why:
            self.obstacle = why
            return None
        if isinstance(result, Theorem):
            return result
        self._candidate = result
        return None

    def by_algebra(self, effort: Effort) -> Theorem | None:
        return self._attempt(with_defining_laws(self.statements), effort)

    def quickly(self, effort: Effort) -> Theorem | None:
        if theorem := self.by_algebra(effort):
            return theorem
        attempts = (self._attempt(laws, effort) for laws in self._stages[1:])
        return next(filter(None, attempts), None)

    def by_guessing(self, effort: Effort) -> Theorem | None:
        base = self._stages[-1]
        with suppress(PastLimit):
            for more in filter(None, guesses(self.statements, base)):
                share = effort.afresh(min(WORK_FOR_A_GUESS, effort.work))
                effort.work -= share.work
                if theorem := self._attempt(
                    with_defining_laws(self.statements, [*base, *more]), share
                ):
                    return theorem
                effort.work += share.work
                effort.spend()
        return None

    def by_refining(self, effort: Effort) -> Theorem | None:
        laws = self._stages[-1]
        for attempt in range(ROUNDS):
            if theorem := self._attempt(laws, effort):
                return theorem
            new = refinements(self.statements, self._candidate, attempt)
            if set(new) <= set(laws):
                break
            laws = list(dict.fromkeys([*laws, *new]))
        return None


def prove(claim: Term, using: Sequence[Theorem], effort: Effort) -> Theorem | None:
    search = ProofSearch(claim, using)
    with suppress(Undecided):
        return search.quickly(effort) or search.by_guessing(effort) or search.by_refining(effort)
    return None
