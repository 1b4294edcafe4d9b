"""Decide one claim among givens: is it defined, does it follow, or do some values break it?"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from .dependence import require_independent
from .errors import Slip
from .example_search import find
from .kernel.domains import defined
from .kernel.effort import WORK, Effort
from .kernel.terms import FALSE, Term, Undecided, letters
from .kernel.theorems import Given, Theorem, assume, deduce, mark
from .notation import Notation
from .proof_search import ProofSearch, prove, related, require_within_limits

NOT_FOUND = "the solver found no proof, and no counterexample that substitution confirms"


class Contradiction(Slip):
    def __init__(self) -> None:
        super().__init__("The assumptions are contradictory, so they would prove anything.")


class MayBeUndefined(Undecided):
    """Nothing ensures `need`."""

    def __init__(self, need: Term) -> None:
        super().__init__(
            "a denominator may be zero, a root or logarithm may leave its domain, "
            "or a derivative may not exist: nothing here ensures"
        )
        self.need = need


@dataclass(frozen=True)
class Decision:
    mark: str
    theorem: Theorem | None = None
    domain: Theorem | None = None
    values: Any = None  # for each letter, or else a whole game
    why: Undecided | None = None


@lru_cache(maxsize=256)
def _can_hold(statements: tuple[Term, ...]) -> bool:
    """Whether values were found that satisfy them all. Raises if there provably are none."""
    require_within_limits(*statements)
    effort = Effort()
    if find(statements, effort, tidy=False) is not None:
        return True
    if prove(FALSE, [assume(Given(it)) for it in statements], effort.afresh()):
        raise Contradiction
    return False


def _is_supposed(theorem: Theorem) -> bool:
    """Whether it rests on a heading or an induction's hypothesis, and not only on the givens."""
    return any(it.name and not it.kind for it in theorem.rests_on)


class Context:
    """Every claim may use `standing`, and must name what it uses of `facts`.

    A counterexample satisfies them all, and `examples` too. The hypothesis of an induction
    `may_be_false`, so there a contradiction is a slip only if the givens alone lead to it.
    """

    def __init__(
        self,
        standing: Sequence[Given],
        facts: Mapping[str, Theorem] | None = None,
        examples: Sequence[Term] = (),
        notation: Notation | None = None,
        may_be_false: bool = False,
    ) -> None:
        self.notation = notation or Notation()
        self.standing = [assume(given) for given in standing]
        self.facts = dict(facts or {})
        self.examples = list(examples)
        self.statements = [it.statement for it in (*self.standing, *self.facts.values())]
        self.doubt: Undecided | None = None  # why the givens themselves may not be well defined
        self._domains: dict[Term, Theorem] = {}
        self.may_be_false = may_be_false
        self._has_example = False
        try:
            if not may_be_false:
                self._check_givens(Effort())
        except Undecided as why:
            self.doubt = why

    def _check_givens(self, effort: Effort) -> None:
        self._has_example = _can_hold(tuple(self.statements))
        for statement in self.statements:
            require_independent(statement, self.statements, self.notation, effort)
        self.domain(self.statements, list(self.facts.values()), effort)

    def search(self, claim: Term, named: Sequence[Theorem], domain: Theorem) -> Any:
        return ProofSearch(claim, self._with_standing(claim, [*named, domain]))

    def counterexamples(self, event: Sequence[Term], effort: Effort) -> Iterator[Any]:
        """What a quick search finds, or None; and then what a longer one does, if there is one."""
        yield find([*event, *self.statements, *self.examples], effort.afresh())

    def _with_standing(self, claim: Term, named: Sequence[Theorem]) -> list[Theorem]:
        return [*named, *related([claim, *(it.statement for it in named)], self.standing)]

    def follows(self, claim: Term, named: Sequence[Theorem], effort: Effort) -> Theorem | None:
        return prove(claim, self._with_standing(claim, named), effort)

    def still_follows(self, claim: Term, usable: Sequence[Theorem]) -> bool:
        """From the facts, or else with the lemmas too. It only tells a reader what is left."""
        with suppress(Undecided):
            if self.doubt:
                return False
            effort = Effort()
            require_independent(claim, self.statements, self.notation, effort)
            domain = self.domain([claim], usable, effort.afresh())
            searches = (self.search(claim, it, domain) for it in ([*self.facts.values()], usable))
            share = lambda: effort.afresh(WORK // 4)
            return any(it.quickly(share()) or it.by_guessing(share()) for it in searches)
        return False

    def missing(
        self, claim: Term, named: Sequence[Theorem], spare: Mapping[str, Theorem], effort: Effort
    ) -> tuple[list[str], Theorem] | None:
        """The fewest of the spare facts that were found to make the claim follow, and its proof."""

        def attempt(names: list[str]) -> tuple[list[str], Theorem] | None:
            using = self._with_standing(claim, [*named, *(spare[name] for name in names)])
            with suppress(Undecided):
                search = ProofSearch(claim, using)
                if theorem := search.quickly(effort):
                    # The facts may only have brought a useful law to mind.
                    bare = deduce(claim, self._with_standing(claim, named), search.laws, effort)
                    return ([], bare) if isinstance(bare, Theorem) else (names, theorem)
            return None

        mentioned = set(letters(claim, *(it.statement for it in named)))
        near = [name for name, it in spare.items() if mentioned & set(letters(it.statement))]
        if alone := next(filter(None, (attempt([name]) for name in near)), None):
            return alone
        found = attempt(list(spare)) if near else None
        for name in reversed(list(spare)):
            found = found and (attempt([it for it in found[0] if it != name]) or found)
        return found

    def domain(self, terms: Sequence[Term], named: Sequence[Theorem], effort: Effort) -> Theorem:
        """That the terms are well defined. For this alone, a fact need not be named."""
        needs = defined(*terms)
        if needs not in self._domains:
            if theorem := ProofSearch(needs, self._with_standing(needs, [])).quickly(effort):
                self._domains[needs] = theorem
            elif theorem := self.follows(needs, named, effort):
                return theorem
            elif found := self.missing(needs, named, self.facts, effort):
                return found[1]
            else:
                everything = [*named, *self.facts.values()]
                effort = effort.afresh()
                open_needs = (it for it in needs.args if not self.follows(it, everything, effort))
                need = next(open_needs, needs)
                effort.seconds_left()
                raise MayBeUndefined(need)
        return self._domains[needs]

    def require_defined(
        self, terms: Sequence[Term], named: Sequence[Theorem], effort: Effort
    ) -> None:
        require_within_limits(*(term.equals(0) for term in terms))
        self.domain(terms, named, effort)

    def decide(
        self, claim: Term, named: Sequence[Theorem], effort: Effort, premises: Sequence[Term] = ()
    ) -> Decision:
        """`premises` are those of the named statements that a counterexample must satisfy too."""
        try:
            if self.doubt:
                raise self.doubt
            require_within_limits(claim)
            require_independent(claim, self.statements, self.notation, effort.afresh())
            domain = self.domain([claim], named, effort.afresh())
            search = self.search(claim, named, domain)
            theorem = search.quickly(effort.afresh()) or search.by_guessing(effort.afresh())
            counterexamples = self.counterexamples([~claim, *premises], effort)
            values = None if theorem else next(counterexamples, None)
            if not theorem and values is None:
                theorem = search.by_refining(effort.afresh())
                values = None if theorem else next(counterexamples, None)
            if values is not None:
                return Decision("refuted", values=values)
            if not theorem:
                why = search.obstacle or Undecided(NOT_FOUND)
                return Decision("unknown", domain=domain, why=why)
            verdict = mark(theorem, domain)
            if verdict in ("proved", "cited") and not self._has_example:
                self.require_no_contradiction(search, effort.afresh())
            return Decision(verdict, theorem, domain)
        except Undecided as why:
            return Decision("unknown", why=why)

    def require_no_contradiction(self, search: ProofSearch, effort: Effort) -> None:
        """The laws that proved a claim must not prove its opposite too."""
        using = [it for it in search.using if not (self.may_be_false and _is_supposed(it))]
        if isinstance(deduce(FALSE, using, search.laws, effort), Theorem):
            raise Contradiction
