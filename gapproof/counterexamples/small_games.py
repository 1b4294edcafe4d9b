"""Look for a game in which something happens. The kernel confirms each that is returned."""

import bisect
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..kernel.definitions import core
from ..kernel.effort import WORK, Budget, Effort
from ..kernel.evaluation import Evaluation
from ..kernel.terms import (
    FALSE,
    INTEGER,
    NUMBER,
    STATEMENT,
    VECTOR,
    Term,
    Undecided,
    WrongKind,
    is_plain,
    make,
    number,
    parts,
    variables_in,
)
from ..kernel.theorems import Given, Theorem
from ..kernel.unrolling import FAR, MOST_CHOICES, Draws, Entry, Game, is_general
from ..kernel.witnesses import Witness
from ..search.proof_search import ProofSearch
from ..syntax.notation import Notation
from .definitions import Values
from .evolution import Population
from .example_search import Guesses, find
from .plans import (
    LARGE,
    LONGEST_FREE,
    Continuation,
    Continuations,
    SizeOptions,
    Sizes,
    rounds_spoken_of,
)
from .simple_functions import dimension_of, simple_game

MOST_GAMES = 6  # on a line. Then come two in the plane.
MOST_TRIES = 4  # of the guesses that seem to work
WORK_FOR_A_GAME = 2_500_000
WORK_FOR_SMALL_GAMES = 5_000_000  # in all, against one claim
WORK_FOR_LARGE_GAMES = 3_000_000
WORK_FOR_AN_EXAMPLE = 3_000_000
WORK_TO_CONFIRM = 15  # times that of one generation of guesses
WORK_FOR_A_PROOF = 60_000  # that a given holds in all later rounds, or that two numbers are equal


@dataclass(frozen=True)
class Played:
    """Only a game that `goes_on` shows anything. `ancestors` tells what variables are worked out from.

    It `is_regular` if the event speaks of rounds, or of classes, that only repeat earlier ones.
    """

    witness: Witness
    values: Values
    ancestors: Callable[[Iterable[Term]], set[Term]]
    goes_on: bool
    is_regular: bool

    def draws(self) -> Draws:
        """Some with which the event happens."""
        holds = Evaluation(self.values).holds
        return next(
            draws for draws, chance, event in self.witness.ways if holds((chance > 0) & event)
        )

    def written_out(self, term: Term, draws: Draws) -> Term:
        """A number or a statement, in terms of the game's entries."""
        game = self.witness.game
        return game.value(game.inlined(term), {}, draws)[0]


class Plan(NamedTuple):
    sizes: Sizes
    continuation: Continuation
    dimension: int = 1
    pinned: tuple[Term, ...] = ()  # equations for some variables
    by_solver: bool = False
    is_quiet: bool = False  # whether every entry is 0 if it can be, and not only the last ones


@lru_cache(maxsize=2**10)
def _prove(claim: Term) -> Theorem | None:
    """What is said of all vectors is the same in most games, so it is worth a whole effort."""
    is_about_vectors = is_general(claim) and set(FAR).isdisjoint(variables_in(claim))
    return ProofSearch(claim, []).quickly(Effort(WORK if is_about_vectors else WORK_FOR_A_PROOF))


def _is_in_the_tail(entry: Entry, game: Game) -> bool:
    return entry.name.shape.limits[:1] == (None,) and entry.indices[0] > game.rounds - game.period


class GameSearch:
    def __init__(self, event: Term, givens: Sequence[Given], notation: Notation) -> None:
        self.event = event
        self.givens = givens
        self.notation = notation
        self.options = SizeOptions(event, givens, notation)
        self.unfinished: Played | None = None  # the first that was not shown to go on
        names = variables_in(event, *(given.statement for given in givens))
        self.has_vectors = any(VECTOR in (name.kind, name.shape.gives) for name in names)

    @cached_property
    def continuations(self) -> Continuations:
        return Continuations(self.givens, self.notation)

    def _witness(self, plan: Plan, effort: Effort) -> tuple[Witness, bool]:
        way = plan.continuation
        basis = self.notation.basis
        dimension = plan.sizes[dimension_of(basis)] if basis else plan.dimension
        if dimension > MOST_CHOICES:
            raise Undecided("the vectors are too long")
        game, convex = simple_game(self.event, self.givens, self.notation, plan.sizes, dimension)
        particular = [
            self.event,
            *(given.statement for given in self.givens if not given.variables),
        ]
        spoken_of = rounds_spoken_of(
            [*map(game.inlined, particular)], plan.sizes, self.options.rounds
        )
        longest = LONGEST_FREE if way.period else 3 * LONGEST_FREE
        is_regular = max([*spoken_of, *plan.sizes.values()], default=0) > longest
        if is_regular and not way.period:
            raise Undecided("the game is too long")
        last = max([1, *(n for n in spoken_of if n <= longest)])
        game = replace(
            game, rounds=max(last + way.period, way.least_rounds), period=way.period, effort=effort
        )
        event = make("and", *plan.pinned, self.event)
        givens = [*way.choices, *self.givens, *convex]
        shown = 0 if is_regular else last
        return Witness(game, event, givens, self.notation.limits, way.repeating, shown), is_regular

    def _played(self, plan: Plan, effort: Effort) -> Iterator[Played]:
        witness, is_regular = self._witness(plan, effort)
        statements = witness.statements
        if FALSE in statements:
            return
        game = witness.game
        is_quiet = lambda entry: plan.is_quiet or (not is_regular and _is_in_the_tail(entry, game))
        quiet = {name for entry, own in game.entries.items() if is_quiet(entry) for name in own}
        population = Population(statements, quiet)
        tries: Iterable[Values] = itertools.islice(population.solutions(effort), MOST_TRIES)
        if plan.by_solver:
            tries = _by_solver(statements, effort)
        for values in tries:
            effort.spend(WORK_TO_CONFIRM * population.cost)
            for name in (name for entry in game.entries.values() for name in entry):
                values.setdefault(name, FALSE if name.kind == STATEMENT else number(1))
            with suppress(Undecided):
                if witness.happens(values, _prove):
                    goes_on = witness.goes_on(values, _prove)
                    yield Played(
                        witness, values, population.definitions.ancestors, goes_on, is_regular
                    )

    def first(self, plans: Iterable[Plan], effort: Effort) -> Played | None:
        """A game that goes on, unless its plan does not ask for that."""
        for plan in plans:
            if effort.budget.left <= 0:
                break
            with suppress(Undecided, WrongKind), effort.at_most(WORK_FOR_A_GAME) as share:
                for played in self._played(plan, share):
                    if played.goes_on or not plan.continuation.period:
                        return played
                    if not played.is_regular:  # or some of its rounds would be unchecked
                        self.unfinished = self.unfinished or played
        return None

    def _dimensions(self, vector: Term, sizes: Sizes) -> list[int]:
        """An author's vector tells the dimension. If it is a matrix, it has several rows."""
        rows = [sizes[name] for name in self.options.choices[:1] if self.notation.matrices]
        return [len(vector.args) // count for count in (1, *rows) if not len(vector.args) % count]

    def small(self, way: Continuation) -> list[Plan]:
        """From the smallest. The first two are on a line, and the next is in the plane."""
        sizes = list(itertools.islice(self.options.from_the_smallest(), MOST_GAMES))
        on_a_line = [Plan(some, way) for some in sizes]
        for supplied in parts(self.event):
            if supplied.op == "coordinates":
                return [
                    Plan(some, way, length)
                    for some in sizes
                    for length in self._dimensions(supplied, some)
                ]
        has_a_plane = self.has_vectors and not self.notation.basis
        in_the_plane = [Plan(some, way, 2) for some in sizes[:2] if has_a_plane]
        return [*on_a_line[:2], *in_the_plane[:1], *on_a_line[2:], *in_the_plane[1:]]

    def large(self, way: Continuation) -> Iterator[Plan]:
        """A wrong constant or order of growth shows with many classes, or in a long regular game."""
        many = self.options.with_many
        regular = self.continuations.regular()
        turning = replace(way, period=2)
        wide = (many(choices=4), many(2, 4), many(choices=6), many(choices=MOST_CHOICES - 2))
        for sizes in itertools.chain(*wide):
            yield Plan(sizes, way)
        for length in LARGE[:2]:
            yield from (Plan(sizes, regular) for sizes in many(length))
        yield from (Plan(sizes, turning) for sizes in many(20))
        yield from (Plan(sizes, regular) for sizes in many(LARGE[-1]))
        yield from (Plan(sizes, replace(regular, period=1)) for sizes in many(choices=LARGE[-1]))
        yield from (Plan(sizes, turning) for sizes in many(LARGE[0]))
        middling = itertools.islice(self.options.from_the_smallest(), MOST_GAMES, 2 * MOST_GAMES)
        yield from (Plan(sizes, way) for sizes in itertools.chain(middling, many(8, 8)))

    def pinned(self, values: Values, way: Continuation) -> Iterator[Plan]:
        """At the values that the solver found for the plain conditions, with the least sizes."""
        guesses = Guesses(self.options.bounds)
        for name in (name for name in guesses.free if name.kind == INTEGER):
            moved = lambda n, name=name, known=values: guesses.confirmed(known | {name: number(n)})
            if (size := int(values[name].value)) > 1:
                least = bisect.bisect(
                    range(min(size, 10**18)), False, 1, key=lambda n: bool(moved(n))
                )
                values = moved(least) or values
        whole = {name: int(value.value) for name, value in values.items() if name.kind == INTEGER}
        numbers = (name for name in guesses.free if name.kind in (NUMBER, INTEGER))
        pinned = tuple(name.equals(values[name]) for name in numbers)
        for sizes in itertools.islice(self.options.from_the_smallest(whole), 1):
            # With very many classes, only a matrix with no columns can be written out.
            is_wide = any(sizes[name] > MOST_CHOICES for name in self.options.choices)
            dimension = 0 if is_wide and self.notation.matrices else 1
            yield Plan(sizes, way, dimension, pinned)
            yield Plan(sizes, self.continuations.regular(), dimension, pinned)


def _by_solver(statements: Sequence[Term], effort: Effort) -> list[Values]:
    particular = [statement for statement in statements if not is_general(statement)]
    if any(part.op in ("ln", "exp") for part in parts(*map(core, particular))):
        return []
    found = find(particular, effort.afresh(WORK // 4))
    return [] if found is None else [found]


class GameFound(NamedTuple):
    """A game that meets some givens, if one was found, and the way in which it goes on."""

    played: Played | None
    continuation: Continuation

    @property
    def goes_on(self) -> bool:
        return self.played is not None and self.played.goes_on


def find_example(event: Term, givens: Sequence[Given], notation: Notation) -> GameFound:
    usual = Continuation()
    with suppress(Undecided):
        search = GameSearch(event, givens, notation)
        smallest = search.small(usual)[:1]
        plans = [*smallest, *(plan._replace(is_quiet=True) for plan in smallest)]
        if played := search.first(plans, Effort()):
            return GameFound(played, usual)
        effort = Effort(budget=Budget(WORK_FOR_AN_EXAMPLE))
        unfinished = search.continuations.unfinished()
        short = search.first(_first_few(search, unfinished), effort) if unfinished else None
        if short or search.unfinished or not unfinished:
            effort = Effort(budget=Budget(WORK_FOR_AN_EXAMPLE))
            # In more rounds, a constant that bounds a sequence has to come nearer to its limit.
            for way in (*search.continuations.all(), Continuation(least_rounds=LONGEST_FREE)):
                if played := search.first(_first_few(search, way), effort):
                    return GameFound(played, way)
        if short and unfinished:
            return GameFound(short, unfinished)
    return GameFound(None, usual)


def _first_few(search: GameSearch, way: Continuation) -> list[Plan]:
    plans = search.small(way)[:3]
    return [*plans, *(plan._replace(by_solver=True) for plan in plans[:1])]


def play(
    event: Term,
    givens: Sequence[Given],
    notation: Notation,
    way: Continuation,
    lemmas: Sequence[Given],
    work_for_large_games: int,
) -> Iterator[Played | None]:
    """First from the smallest games, and then from the others. The last may not go on."""
    effort = Effort(budget=Budget(WORK_FOR_SMALL_GAMES))
    search = GameSearch(event, givens, notation)
    small = search.small(way)
    # The solver finds any size, and slivers that play misses. Where it finds nothing, play will not.
    is_about_constants = is_plain(event)
    values = find(search.options.bounds, effort.afresh()) if is_about_constants else None
    if is_about_constants and values is None:
        return
    yield search.first(small[:2], effort)
    pinned = () if values is None else search.pinned(values, way)
    by_solver = (plan._replace(by_solver=True) for plan in small[:3])
    others = [other for other in search.continuations.all() if other != way]
    # Where the givens need a special way to go on, the event may need another one.
    special = others if way != Continuation() else []
    smallest = (plan for other in special for plan in search.small(other)[:1])
    by_lemmas = search.continuations.following(lemmas)
    guided = (plan for other in by_lemmas for plan in search.small(other)[:3])
    yield search.first(itertools.chain(pinned, smallest, guided, small[2:], by_solver), effort)
    if not search.unfinished:
        others = [other for other in others if other.choices or other.least_rounds > 1]
    plans = itertools.chain(
        (plan for other in others for plan in _first_few(search, other)), search.large(way)
    )
    # A short game says nothing about a number of rounds that only the constants name.
    large = search.first(plans, Effort(budget=Budget(work_for_large_games)))
    yield large or (None if is_about_constants else search.unfinished)
