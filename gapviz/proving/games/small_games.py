"""Look for a small game in which something happens. The kernel confirms each that is returned."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ..example_search import Values, find, settle
from ..kernel.definitions import core
from ..kernel.effort import WORK, Effort
from ..kernel.evaluation import Evaluation
from ..kernel.substitution import Function
from ..kernel.terms import (
    FALSE,
    FUNCTION,
    INTEGER,
    NUMBER,
    STATEMENT,
    TRUE,
    VECTOR,
    Shape,
    Term,
    Undecided,
    WrongKind,
    conjuncts,
    is_plain,
    letter,
    letters,
    make,
    number,
    parts,
    symbol,
)
from ..kernel.theorems import Given, assume
from ..kernel.unrolling import Game, Unrolled, is_general
from ..notation import Notation
from ..proof_search import ProofSearch
from .evolution import Population
from .instances import stripped, uses

ROUNDS = (1, 2, 3, 0, -1, 5, 10, 20, *range(4, 41))  # in the order in which they are tried
CHOICES = (2, 3, *range(4, 11), 1)  # numbers of experts or classes
MOST_GAMES = 6  # on a line. Then come two in the plane.
ROUNDS_BEYOND = 4  # for which a counterexample must be able to go on
ENOUGH_ENTRIES = 40  # after a game with so many, no longer one is tried
BOUNDED = letter("%bounded", STATEMENT)  # whether each set is the cube, or else everything


@dataclass(frozen=True)
class Played:
    """`ancestors` tells which letters some others are worked out from."""

    unrolled: Unrolled
    values: Values
    ancestors: Callable[[Iterable[Term]], set[Term]]


def coefficients(name: Term) -> list[Term]:
    """Where nothing defines f, it is curvature/2 |v|² + <slope, v> + height, in its last argument."""
    shape = name.shape
    kinds = {"curvature": NUMBER, "slope": shape.takes[-1], "height": shape.gives}
    return [
        symbol(f"{role} of {name.name}", Shape(shape.limits, (), kind, shape.lag))
        for role, kind in kinds.items()
    ]


def _simple_function(name: Term, parameters: tuple[Term, ...], size: int) -> Term:
    v = parameters[-1]
    indices = parameters[: len(name.shape.limits)]
    curvature, slope, height = (make("apply", it, *indices) for it in coefficients(name))
    if v.kind != VECTOR:
        return curvature / 2 * v**2 + slope * v + height if height.kind == NUMBER else height
    axes = (make("coordinates", *(int(i == j) for i in range(size))) for j in range(size))
    entries = [make("dot", v, axis) for axis in axes]
    if name.shape.gives == STATEMENT:
        return ~BOUNDED | make("and", *(make("abs", it) <= 1 for it in entries))
    if name.shape.gives == VECTOR:  # the projection onto that set
        clipped = (make("if", BOUNDED, make("max", -1, make("min", 1, it)), it) for it in entries)
        return make("coordinates", *clipped)
    bowl = curvature / 2 * make("dot", v, v) + make("dot", slope, v) + height
    return bowl if height.kind == NUMBER else height


def _simple_gradient(name: Term, parameters: tuple[Term, ...]) -> Term:
    indices = parameters[: len(name.shape.limits)]
    curvature, slope, _ = (make("apply", it, *indices) for it in coefficients(name))
    return curvature * parameters[-1] + slope


def _dimension(basis: Term) -> Term:
    (last,) = basis.shape.limits
    assert last
    return last


def _geometry(notation: Notation, dimension: int) -> dict[Term, Function]:
    """A counterexample must have real unit vectors, and real norms: we take the length."""
    v = letter("v", VECTOR)
    known = dict.fromkeys(notation.norms, Function((v,), make("norm", v)))
    if notation.basis:
        (i,) = notation.parameters[notation.basis]
        entries = (make("if", i.equals(axis + 1), 1, 0) for axis in range(dimension))
        known[notation.basis] = Function((i,), make("coordinates", *entries))
    return known


def _convex(name: Term, notation: Notation) -> Given:
    """A reader expects a loss to be."""
    indices = notation.parameters[name][: len(name.shape.limits)]
    return Given(make("apply", coefficients(name)[0], *indices) >= 0, variables=indices)


def _as_one_equation(given: Given, basis: Term | None) -> Given:
    """A formula for each entry of a vector is a formula for the vector."""
    equation = stripped(given.statement)
    if basis and equation.op == "==" and equation.args[0].op == "dot":
        vector, unit = equation.args[0].args
        entry = equation.args[1]
        if unit.args[:1] == (basis,) and (i := unit.args[1]) in given.variables:
            if given.statement.op == "implies":
                entry = make("if", given.statement.args[0], entry, 0)
            whole = make("sum", entry * unit, i, 1, _dimension(basis))
            others = tuple(it for it in given.variables if it != i)
            return Given(vector.equals(whole), variables=others)
    return given


def _definitions(givens: Sequence[Given], basis: Term | None) -> dict[Term, Function]:
    """Of the functions that a given writes out."""
    found: dict[Term, Function] = {}
    for given in (_as_one_equation(it, basis) for it in givens):
        equation = stripped(given.statement)
        if equation.op in ("==", "iff") and (left := equation.args[0]).op == "apply":
            name, *args = left.args
            is_everywhere = sorted(args, key=repr) == sorted(given.variables, key=repr)
            if name.shape.takes and is_everywhere and name not in letters(equation.args[1]):
                found.setdefault(name, Function(tuple(args), equation.args[1]))
    return found


def _sizes(event: Term, givens: Sequence[Given], notation: Notation) -> Iterator[dict[Term, int]]:
    """For the numbers of rounds, experts and classes, from the smallest that are allowed."""
    tried: dict[Term, Sequence[int]] = dict.fromkeys(notation.limits.values(), CHOICES)
    for given in (Given(event), *givens):
        for use in (it for it in uses(given.statement) if it.role != "outer"):
            for place, arg in enumerate(use.args):
                if arg and arg.kind == INTEGER and not use.last_value(place):
                    own = (it for it in letters(arg) if it not in given.variables)
                    tried |= {it: tried.get(it, ROUNDS) for it in own if it.kind == INTEGER}
    for given in (it for it in givens if it.variables and it.statement.op == "implies"):
        limiting = (it for it in letters(given.statement.args[0]) if it in given.letters)
        tried |= {it: tried.get(it, ROUNDS) for it in limiting if it.kind == INTEGER}
    particular = conjuncts(event, *(it.statement for it in givens if not it.variables))
    bounds = [it for it in particular if is_plain(it)]

    def is_allowed(sizes: dict[Term, int]) -> bool:
        evaluation = Evaluation({name: number(size) for name, size in sizes.items()})
        with suppress(Undecided):
            return all(evaluation.holds(it) for it in bounds if sizes.keys() >= set(letters(it)))
        return False

    options = [
        enumerate(itertools.islice((n for n in values if is_allowed({name: n})), 6))
        for name, values in tried.items()
    ]
    rows = itertools.islice(itertools.product(*options), 1000)
    for row in sorted(rows, key=lambda it: sum(rank for rank, _ in it)):
        if is_allowed(sizes := {name: size for name, (_, size) in zip(tried, row, strict=True)}):
            yield sizes


def _games(event: Term, givens: Sequence[Given], notation: Notation) -> Iterator[Unrolled]:
    names = letters(event, *(it.statement for it in givens))
    written = _definitions(givens, notation.basis)
    gradients = {it: of for it, of in notation.gradients().items() if it in names}
    if any((it in written) != (of in written) for it, of in gradients.items()):
        return  # we would have to guess one of the two, and they might not fit
    needed = dict.fromkeys([*names, *gradients.values()])
    free = (it for it in needed if it not in written and it not in notation.norms)
    unwritten = [it for it in free if it.kind == FUNCTION and it.shape.takes]
    bowls = (it for it in unwritten if it.shape.gives == NUMBER and it not in gradients)
    givens = [*givens, *(_convex(it, notation) for it in bowls)]
    matrices = {*notation.matrices}
    matrices |= {coefficients(it)[1] for it in unwritten if notation.parameters[it][-1] in matrices}
    sizes = list(itertools.islice(_sizes(event, givens, notation), MOST_GAMES))
    has_vectors = any(VECTOR in (it.kind, it.shape.gives) for it in names)
    plans = [(it, 1) for it in sizes] + [(it, 2) for it in sizes[: 2 * has_vectors]]
    if notation.basis:
        plans = [(it, it[_dimension(notation.basis)]) for it in sizes]
    too_long = set()
    for size, dimension in (it for it in plans if it[1] not in too_long):
        rows = size[next(iter(notation.limits.values()))] if notation.limits else 1
        functions = _geometry(notation, dimension) | written
        with suppress(Undecided, WrongKind):
            for name in unwritten:
                parameters = notation.parameters[name]
                length = dimension * (rows if parameters[-1] in matrices else 1)
                if name in gradients:
                    body = _simple_gradient(gradients[name], parameters)
                else:
                    body = _simple_function(name, parameters, length)
                functions[name] = Function(parameters, body)
            game = Game(size, functions, dimension, frozenset(matrices), rows, notation.draw)
            if FALSE not in (unrolled := Unrolled(game, event, givens, notation.limits)).statements:
                yield unrolled
                too_long |= {dimension} if len(unrolled.entries) > ENOUGH_ENTRIES else set()


def _goes_on(unrolled: Unrolled, values: Values) -> bool:
    """False if these values are shown to leave no way of playing some more rounds."""
    game = unrolled.game
    copy = replace(game, entries=dict(game.entries), chances=dict(game.chances))
    rounds = unrolled.rounds + (1 if game.draw else ROUNDS_BEYOND)
    try:
        longer = Unrolled(copy, *unrolled.question, least=rounds)
    except Undecided:  # too many to write out
        return True
    settled = set(unrolled.statements)
    later = [it for it in longer.statements if it not in settled]
    fixed = (it for it in letters(*unrolled.statements) if it in values)
    so_far = [make("iff" if it.kind == STATEMENT else "==", it, values[it]) for it in fixed]
    if not later or _seem_possible([*so_far, *later]):
        return True
    search = ProofSearch(FALSE, [assume(Given(it)) for it in (*so_far, *later)])
    return not search.by_algebra(Effort(WORK // 4))


def _seem_possible(statements: Sequence[Term]) -> bool:
    return next(Population(statements).solutions(tidy=False), None) is not None


def _confirmed(unrolled: Unrolled, values: Values, population: Population) -> Played | None:
    for name in (it for entry in unrolled.entries.values() for it in entry):
        values.setdefault(name, FALSE if name.kind == STATEMENT else number(1))
    with suppress(Undecided):
        if unrolled.confirms(values, settle) and _goes_on(unrolled, values):
            return Played(unrolled, values, population.ancestors)
    return None


def can_happen(givens: Sequence[Given], notation: Notation) -> bool:
    """Whether some small game seems to fit. This is judged in floats, so it settles no mark."""
    with suppress(Undecided):
        games = itertools.islice(_games(TRUE, givens, notation), 2)
        return any(_seem_possible(it.statements) for it in games)
    return False


def _by_trial(unrolled: Unrolled, effort: Effort) -> Played | None:
    effort.seconds_left()
    population = Population(unrolled.statements)
    tries = itertools.islice(population.solutions(), 4)
    return next(filter(None, (_confirmed(unrolled, it, population) for it in tries)), None)


def _by_solving(unrolled: Unrolled, effort: Effort) -> Played | None:
    everything = parts(*map(core, unrolled.statements))
    if any(it.op in ("ln", "exp") or is_general(it) for it in everything):
        return None
    found = find(unrolled.statements, effort.afresh(WORK // 4))
    return None if found is None else _confirmed(unrolled, found, Population(unrolled.statements))


def play(
    event: Term, givens: Sequence[Given], notation: Notation, effort: Effort
) -> Iterator[Played | None]:
    """First from the two smallest games, and then from the others."""
    games, again = itertools.tee(_games(event, givens, notation))
    first = lambda search, some: next(filter(None, (search(it, effort) for it in some)), None)
    with suppress(Undecided):
        yield first(_by_trial, itertools.islice(games, 2))
        yield first(_by_trial, games) or first(_by_solving, itertools.islice(again, 3))
