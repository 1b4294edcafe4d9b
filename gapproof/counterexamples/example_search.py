"""Look for values that satisfy some statements. The kernel confirms each before it is returned."""

import itertools
import operator
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial

from ..kernel.definitions import core, substitute
from ..kernel.effort import FEE, Candidate, Effort
from ..kernel.evaluation import Evaluation
from ..kernel.laws import stated
from ..kernel.terms import (
    FALSE,
    INTEGER,
    STATEMENT,
    TRUE,
    VECTOR,
    ZERO,
    Term,
    Undecided,
    WrongKind,
    conjuncts,
    make,
    make_variable,
    number,
    parts,
    variables_in,
)
from ..kernel.theorems import Theorem, confirms
from ..search.law_choice import law_stages
from ..search.proof_search import ROUNDS, ProofSearch
from ..search.refinement import candidate_value, refinements, rounded
from ..search.vector_laws import vectors_in
from .definitions import Definitions, Values, linear_variables, lone_sides

SIMPLE = [
    Fraction(text)
    for text in ("1", "2", "1/2", "3", "0", "1/4", "-1", "-1/2", "3/2", "3/4", "1/10")
]
FAR = [Fraction(text) for text in ("10", "-10", "1000", "1/1000")]
WORK_FOR_A_TIE = 30_000
WORK_FOR_A_PART = 200


def _from_model(candidate: Candidate, name: Term) -> Term:
    """An irrational value is kept exact if it solves a quadratic, or is a plain root."""
    if name.kind == STATEMENT:
        return TRUE if candidate.get(name, True) else FALSE
    value = candidate_value(candidate, name)
    match [Fraction(coefficient) for coefficient in candidate.get(name, ["1"])[1:]]:
        case [c, b, a] if b:
            root = make("sqrt", (b * b - 4 * a * c) / (4 * a * a))
            return (root if value > -b / (2 * a) else -root) + -b / (2 * a)
        case [c, *between, a] if not any(between):
            root = number(abs(c / a)) ** Fraction(1, len(between) + 1)
            return root if value > 0 else -root
    return number(value)


@lru_cache(maxsize=2**10)
def prove_tie(tie: Term) -> Theorem | None:
    """Try to prove that two numbers are equal, where intervals cannot tell them apart."""
    return ProofSearch(tie, []).quickly(Effort(WORK_FOR_A_TIE))


class Guesses:
    """Tries values on the statements. A variable that an equation defines keeps its definition."""

    def __init__(self, statements: Sequence[Term]) -> None:
        self.statements = list(conjuncts(*statements))
        definitions = Definitions()
        for equation in (statement for statement in self.statements if statement.op == "=="):
            solutions = itertools.chain(lone_sides(equation), linear_variables(equation))
            definitions.take_one(
                (variable, core(meaning))
                for variable, meaning in solutions
                if variable.kind != INTEGER or definitions.closed(core(meaning)).kind == INTEGER
            )
        self.defined = {variable: definitions.closed(variable) for variable in definitions.meanings}
        self.free = [
            variable for variable in variables_in(*statements) if variable not in self.defined
        ]
        # Of trying the simple values for one variable.
        self.cost = FEE + WORK_FOR_A_PART * len(list(parts(*statements)))

    def confirmed(self, guess: Values, settle_ties: bool = False) -> Values | None:
        with suppress(Undecided, WrongKind):
            values = {name: guess[name] for name in self.free}
            evaluation = Evaluation(values)
            for name, meaning in self.defined.items():
                low, high = evaluation.bounds(meaning, 64)
                values[name] = number(low) if low == high else substitute(meaning, values)
            if confirms(values, self.statements, prove_tie if settle_ties else lambda _: None):
                return values
        return None

    def simplest(self, values: Values, effort: Effort) -> Values:
        """Swap each value for a friendlier one where the statements allow it."""
        with suppress(Undecided):
            for name in 2 * [variable for variable in self.free if variable.kind != STATEMENT]:
                effort.spend(self.cost)
                options = map(number, _friendlier(Evaluation({}).bounds(values[name], 128)[0]))
                better = itertools.takewhile(partial(operator.ne, values[name]), options)
                tries = (self.confirmed(values | {name: value}) for value in better)
                values = next(filter(None, tries), values)
        return values


def _friendlier(value: Fraction) -> list[Fraction]:
    """Simple numbers, and then ever closer ones."""
    size = len(str(abs(value.numerator))) - len(str(value.denominator))
    closer = [Fraction(10) ** (size + n) * (-1 if value < 0 else 1) for n in (0, -1, 1)]
    for digits in (1, 2, 3, 4, 6, 9, 12, 20):
        if digits < 4 and size < 2:
            closer.append(value.limit_denominator(10**digits // 10))
        closer.append(rounded(value, digits))
    return list(dict.fromkeys([*SIMPLE, *closer]))


def _first_tries(guesses: Guesses, guess: Values, effort: Effort) -> Iterator[Values | None]:
    """Move one variable to a simple value, or onto one of its bounds."""
    for name in (variable for variable in guesses.free if variable.kind != STATEMENT):
        effort.spend(guesses.cost)
        yield from (guesses.confirmed({**guess, name: number(value)}) for value in (*SIMPLE, *FAR))
    for bound in (statement for statement in guesses.statements if statement.op == "<="):
        if any(side.op == "variable" for side in bound.args):
            effort.spend(guesses.cost)
            tight = Guesses([make("==", *bound.args), *guesses.statements])
            if set(tight.free) <= set(guess):
                yield tight.confirmed(guess)


def _find_numbers(statements: Sequence[Term], effort: Effort, tidy: bool) -> Values | None:
    guesses = Guesses(statements)
    stages = law_stages(statements)
    laws = stages[0]  # with few laws the solver answers at once, and a value nearby often does
    for attempt in range(ROUNDS):
        candidate = effort.solve([*statements, *map(stated, laws)])
        if candidate is None:
            return None
        guess = {name: _from_model(candidate, name) for name in guesses.free}
        values = guesses.confirmed(guess, settle_ties=True)
        if values is None and attempt < 2:
            values = next(filter(None, _first_tries(guesses, guess, effort)), None)
        if values is not None:
            return guesses.simplest(values, effort) if tidy else values
        more = [*stages[-1], *refinements(statements, candidate, attempt)]
        new = [law for law in dict.fromkeys(more) if law not in laws]
        if not new:
            break
        laws = [*laws, *new]
    return None


def _in_coordinates(statement: Term, axes: Sequence[Term]) -> list[Term]:
    if statement.op != "==" or statement.args[0].kind != VECTOR:
        return [statement]
    u, v = statement.args
    return [make("dot", u if v == ZERO else u - v, axis).equals(0) for axis in axes]


def _find_with_vectors(statements: Sequence[Term], effort: Effort, tidy: bool) -> Values | None:
    """Vectors are tried in the plane, and then with a dimension for each, which leaves none out."""
    names = vectors_in(*statements)
    for size in dict.fromkeys([2, max(2, len(names))]):
        # Turning the axes changes no inner product, so the n-th vector needs n coordinates.
        entries = [
            [make_variable(name.name, axis=i) if i <= n else ZERO for i in range(size)]
            for n, name in enumerate(names)
        ]
        vectors = {
            vector: make("coordinates", *row) for vector, row in zip(names, entries, strict=True)
        }
        axes = [make("coordinates", *(int(i == j) for i in range(size))) for j in range(size)]
        plain = [
            core(equation)
            for statement in conjuncts(*statements)
            for equation in _in_coordinates(substitute(statement, vectors), axes)
        ]
        if (values := _find_numbers(plain, effort, tidy)) is None:
            continue
        for name in variables_in(
            *vectors.values(), *statements
        ):  # one that cancels may be anything
            values.setdefault(name, TRUE if name.kind == STATEMENT else number(1))
        values |= {name: substitute(vector, values) for name, vector in vectors.items()}
        values = {name: values[name] for name in variables_in(*statements)}
        if confirms(values, statements, prove_tie):
            return values
    return None


def find(statements: Sequence[Term], effort: Effort, tidy: bool = True) -> Values | None:
    """Values for all the variables, if any were found. With `tidy`, they are made simple."""
    with suppress(Undecided):
        return _find_with_vectors(statements, effort, tidy)
    return None
