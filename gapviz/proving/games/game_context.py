"""Decide a claim about a game, among givens that may hold for every round."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ..context import Context, Contradiction, MayBeUndefined
from ..dependence import require_independent
from ..example_search import find
from ..kernel import theorems
from ..kernel.domains import defined, expectation_times
from ..kernel.effort import Effort
from ..kernel.terms import FALSE, INTEGER, TRUE, Term, Undecided, is_plain, letters, make
from ..kernel.theorems import Given, Theorem
from ..notation import Notation
from ..proof_search import linked
from .conditions import require_every_index
from .game_proofs import WORK_FOR_A_LOOK, WORK_FOR_A_TRY, GameProofs, has_operators, repeats
from .instances import stripped
from .small_games import can_happen, play

MOST_TRIED_ALONE = 12  # facts, in a search for the one that is missing
ONLY_SOME_OUTCOMES = (
    "the case depends on the draws, and an expectation takes in the outcomes where it fails too"
)

_have_games: dict[tuple[Given, ...], bool] = {}


def _has_a_game(givens: tuple[Given, ...], notation: Notation) -> bool:
    if givens not in _have_games:
        _have_games[givens] = can_happen(givens, notation)
    return _have_games[givens]


@lru_cache(maxsize=2**12)
def _subject(statement: Term) -> frozenset[Term]:
    return frozenset(it for it in letters(statement) if it.kind != INTEGER)


def _is_about_indices(need: Term) -> bool:
    return all(it.kind == INTEGER for it in letters(need))


def _is_about_numbers(need: Term) -> bool:
    """And not about an index, or a constant such as ln 2."""
    sides = stripped(need).args
    return any(it.kind != INTEGER and not is_plain(it) for it in sides)


def _holds_throughout(theorem: Theorem, times: Collection[Term]) -> bool:
    return all(theorems.holds_throughout(theorem, it) for it in times)


class GameContext(Context):
    """`lemmas` may show that a line is well defined. `proved_needs` keeps what was shown so.

    `ranges` says that the heading's indices are possible ones. Often it is all that is needed.
    """

    def __init__(
        self,
        standing: Sequence[Given],
        facts: Mapping[str, Theorem],
        examples: Sequence[Term],
        notation: Notation,
        lemmas: Mapping[str, Theorem],
        proved_needs: dict[Term, list[Theorem]],
        ranges: Term,
        may_be_false: bool,
    ) -> None:
        self.givens = [*standing, *(it for one in facts.values() for it in one.rests_on)]
        self.spare = {**lemmas, **facts}
        self.proved_needs = proved_needs
        self.ranges = Given(ranges)
        self._from_heading: Theorem | None = None
        super().__init__(standing, facts, examples, notation, may_be_false)

    def _check_givens(self, effort: Effort) -> None:
        for statement in self.statements:
            require_independent(statement, self.statements, self.notation, effort)
        require_every_index(self.givens, effort)
        is_general = all(it.kind or it.statement == self.ranges.statement for it in self.givens)
        if not is_general:  # a case: finding a game for each would take longer than its proof
            self._refuse_contradiction(FALSE, effort)
        elif not _has_a_game(tuple(it for it in self.givens if it.kind), self.notation):
            sequences = (it for it in self.notation.parameters if not it.shape.takes)
            first = [
                make("apply", it, *[n] * len(it.shape.limits)) for it in sequences for n in (1, 2)
            ]
            self._refuse_contradiction(make("or", *(make("!=", it, it) for it in first)), effort)
        else:
            self._has_example = True

    def _refuse_contradiction(self, falsehood: Term, effort: Effort) -> None:
        """The givens are tried at the entries that they, or the falsehood, mention."""
        facts = [it for it in self.facts.values() if falsehood != FALSE or not it.variables]
        with suppress(Undecided):
            search = GameProofs(falsehood, [*self.standing, *facts], []).ground()
            if search.quickly(effort.afresh(WORK_FOR_A_TRY)):
                raise Contradiction

    def require_no_contradiction(self, search: Any, effort: Effort) -> None:
        with suppress(Undecided):
            super().require_no_contradiction(search, effort.afresh(WORK_FOR_A_LOOK))

    def _learned(self, domain: Theorem | None, named: Sequence[Theorem]) -> Iterator[Theorem]:
        """What it took to show that the line, and the facts that it names, are well defined."""
        for need in domain.statement.args if domain else ():
            if theorem := self._recalled(need, ()):
                yield self._for_all(theorem, [it for it in letters(need) if it.name[0] == "&"])
        for fact in (it for it in named if it in self.facts.values()):
            for need in filter(_is_about_numbers, defined(fact.statement).args):
                with suppress(Undecided):
                    theorem = self._proved(need, [], (), Effort(), thorough=False)
                    running = (it for it in letters(need) if it.name[0] == "&")
                    yield self._for_all(theorem, [*running, *fact.variables])

    def _for_all(self, theorem: Theorem, variables: Sequence[Term]) -> Theorem:
        theorem = self._under_heading(theorem)
        fixed = {name for it in theorem.rests_on for name in it.letters}
        free = set(letters(theorem.statement)) - fixed
        return theorems.generalise(theorem, [it for it in variables if it in free])

    def search(self, claim: Term, named: Sequence[Theorem], domain: Theorem | None = None) -> Any:
        is_news = lambda it: any(given.name and given.kind for given in it.rests_on)
        learned = (
            it for it in self._learned(domain, named) if is_news(it) or has_operators(it.statement)
        )
        return GameProofs(claim, named, [*self.standing, *learned])

    def follows(self, claim: Term, named: Sequence[Theorem], effort: Effort) -> Theorem | None:
        search = self.search(claim, named)
        with suppress(Undecided):
            return (
                search.quickly(effort) or search.by_guessing(effort) or search.by_refining(effort)
            )
        return None

    def still_follows(self, claim: Term, usable: Sequence[Theorem]) -> bool:
        """All the facts of a game at once are too much for the solver."""
        with suppress(Undecided):
            self.domain([claim], [], effort := Effort())
            spare = dict(enumerate(usable))
            return bool(self._fewest(claim, [], self.standing, spare, effort, most=3))
        return False

    def counterexamples(self, event: Sequence[Term], effort: Effort) -> Iterator[Any]:
        conditions = [it.statement for it in self.givens if not it.kind and not it.variables]
        givens = [it for it in self.givens if it.kind or it.variables]
        givens += map(Given, self.examples)
        near = linked([*event, *conditions], [it.statement for it in givens])
        bearing = [it for it in givens if it.letters & near]
        statements = [*event, *conditions, *(it.statement for it in bearing)]
        # A claim may have nothing to do with the game, and the solver finds slivers that play misses.
        if is_plain(*statements) and not any(it.variables for it in bearing):
            yield find(statements, effort.afresh())
        else:
            yield from play(make("and", *conditions, *event), givens, self.notation, effort)

    def _fewest(
        self,
        claim: Term,
        named: Sequence[Theorem],
        standing: Sequence[Theorem],
        spare: Mapping[Any, Theorem],
        effort: Effort,
        most: int = MOST_TRIED_ALONE,
    ) -> tuple[list[str], Theorem] | None:
        def attempt(names: Sequence[str]) -> tuple[list[str], Theorem] | None:
            search = GameProofs(claim, [*named, *(spare[it] for it in names)], standing)
            theorem = search.quickly(effort.afresh(WORK_FOR_A_TRY))
            return (list(names), theorem) if theorem else None

        subject = _subject(claim).union(*(_subject(it.statement) for it in named))
        subject = subject or frozenset(letters(claim))
        distance = lambda it: (len(_subject(it.statement) - subject), len(it.statement.text))
        near = [name for name, it in spare.items() if not subject.isdisjoint(letters(it.statement))]
        near = sorted(near, key=lambda name: distance(spare[name]))[:most]
        if alone := next(filter(None, (attempt([name]) for name in near)), None):
            return alone
        # A lemma about one thing, such as its sign, may be what those lack.
        further = subject.union(*(_subject(spare[it].statement) for it in near))
        is_short = lambda it: len(about := _subject(it.statement)) == 1 and about <= further
        near += [name for name, it in spare.items() if name not in near and is_short(it)]
        found = attempt(near) if near[1:] else None
        for name in reversed(near):
            found = found and (attempt([it for it in found[0] if it != name]) or found)
        return found

    def missing(
        self, claim: Term, named: Sequence[Theorem], spare: Mapping[str, Theorem], effort: Effort
    ) -> tuple[list[str], Theorem] | None:
        with suppress(Undecided):
            return self._fewest(claim, named, self.standing, spare, effort)
        return None

    def _recalled(self, need: Term, times: Collection[Term]) -> Theorem | None:
        allowed = {*self.givens, self.ranges}
        for theorem in self.proved_needs.get(need, []):
            is_ours = all(it in allowed or it.kind == "earlier" for it in theorem.rests_on)
            if is_ours and _holds_throughout(theorem, times):
                return theorem
        return None

    def _under_heading(self, theorem: Theorem) -> Theorem:
        if self.ranges not in theorem.rests_on:
            return theorem
        self._from_heading = self._from_heading or self.follows(self.ranges.statement, [], Effort())
        assert self._from_heading
        return theorems.supply(theorem, self.ranges, self._from_heading)

    def _settled(self, with_ranges: bool = False) -> list[Theorem]:
        """The assumptions of the setting, and not those of this proof."""
        own = [it for it in self.standing if all(given.kind for given in it.rests_on)]
        if with_ranges and self.ranges.statement != TRUE:
            own.append(theorems.assume(self.ranges))
        return own

    def _prove_together(self, needs: Sequence[Term], effort: Effort) -> None:
        """Most say only that an index is at least 1, and one question settles them all."""
        easy = [it for it in needs if not self._recalled(it, ())]
        if easy[1:]:
            search = GameProofs(make("and", *easy), [], self._settled(with_ranges=True))
            theorem = search.ground().by_algebra(effort.afresh(WORK_FOR_A_LOOK))
            for part in theorems.apart(theorem) if theorem else ():
                self.proved_needs.setdefault(part.statement, []).append(part)

    def _proofs(
        self,
        need: Term,
        named: Sequence[Theorem],
        times: Collection[Term],
        effort: Effort,
        thorough: bool,
    ) -> Iterator[Theorem | None]:
        """From as little as will do, so that other lines can use it too."""
        keep = lambda some: [it for it in some if _holds_throughout(it, times)]
        bare = self._settled()
        ranged = self._settled(with_ranges=True)
        whole = keep(self.standing)
        attempt = lambda using, standing: GameProofs(need, using, standing).quickly(effort.afresh())
        spare = {name: it for name, it in self.spare.items() if keep([it])}
        if has_operators(need):  # a search would be slow, and a lemma may say just this
            stating = (it for it in spare.values() if repeats(stripped(need), [it]))
            yield from (attempt([it], ranged if thorough else bare) for it in stating)
        yield attempt([], ranged if thorough else bare)
        has_a_case = any(it not in bare and it.statement != self.ranges.statement for it in whole)
        if thorough and has_a_case:
            yield attempt([], whole)
        if found := self._fewest(need, [], whole if thorough else bare, spare, effort):
            names, theorem = found
            if not all(it.kind for it in theorem.rests_on):
                yield attempt([spare[name] for name in names], ranged)
            yield theorem
        if thorough:
            yield GameProofs(need, keep(named), whole).by_refining(effort.afresh())

    def _proved(
        self,
        need: Term,
        named: Sequence[Theorem],
        times: Collection[Term],
        effort: Effort,
        thorough: bool = True,
    ) -> Theorem:
        if theorem := self._recalled(need, times):
            return theorem
        proofs = filter(None, self._proofs(need, named, times, effort, thorough))
        if not (theorem := next(proofs, None)):
            raise MayBeUndefined(need)
        self.proved_needs.setdefault(need, []).append(theorem)
        return theorem

    def domain(self, terms: Sequence[Term], named: Sequence[Theorem], effort: Effort) -> Theorem:
        times = set().union(*map(expectation_times, terms))
        self._prove_together([it for it in defined(*terms).args if _is_about_indices(it)], effort)
        proofs = (self._proved(need, named, times, effort) for need in defined(*terms).args)
        domain = theorems.together([self._under_heading(it) for it in proofs])
        if not _holds_throughout(domain, times):
            raise Undecided(ONLY_SOME_OUTCOMES)
        return domain
