"""Satisfy plain statements by trial, in floats: keep the best of many guesses, and vary them."""

import itertools
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, cached_property, partial, reduce
from graphlib import TopologicalSorter
from typing import Any

import numpy as np

from ..kernel.definitions import core
from ..kernel.effort import Effort
from ..kernel.evaluation import Evaluation
from ..kernel.terms import (
    FALSE,
    INTEGER,
    NUMBER,
    STATEMENT,
    TRUE,
    ZERO,
    Term,
    Undecided,
    number,
    parts,
    variables_in,
)
from ..kernel.unrolling import FAR, is_general
from .definitions import Definitions, Values, lone_sides, lone_summands
from .floats import OPERATIONS, Program

# From the simplest. A guess is a place in this list. The last is the variable's bound, if it has one.
WHOLE = "1 0 2 -1 3 -2 -3 4 10 -10 1000 -1000"
VALUES = [
    Fraction(text) for text in f"{WHOLE} 1/2 -1/2 1/4 -1/4 3/4 3/2 -3/2 1/10 -1/10 1/100".split()
]
FLOATS = np.array([*map(float, VALUES), np.nan])
ODDS = np.array([20, 20, 8, 12, 3, 5, 2, 2, 1, 1, 0.5, 0.5, 8, 5, 3, 2, 1, 1, 1, 1, 1, 1, 20])
QUIET_ODDS = np.where([value == 0 for value in (*VALUES, None)], 200, ODDS)
FAR_VALUES = [0, 1, 2, 5, 10, 100, 1e4, 1e6]
WORK_FOR_A_PART = 25  # of the statements, in each generation
SIZE = 600
SURVIVORS = 60
GENERATIONS = 24
PATIENCE = 5  # generations with no gain
POINTS = 16  # at which a statement about all vectors is tried
RETRIES = 10
TOLERANCE = 1e-9


def _on_the_simplex(coordinate: Term) -> Any:
    """Its values at a few probability vectors, which no scattered point would ever be."""
    points: dict[int | None, list[float]] = {0: [1, 0, 0.75, 0.25], 1: [0, 1, 0.25, 0.75]}
    return np.c_[points.get(coordinate.axis, [0, 0, 0, 0])]


def _miss(left: Any, right: Any, relation: str, wanted: bool) -> Any:
    """0 where the comparison is as wanted. Elsewhere from 1 to 2, the more the further it is off."""
    excess = left - right
    size = np.abs(excess)
    room = -TOLERANCE if relation == "<" else TOLERANCE
    exceeds = (size if relation == "==" else excess) > room
    misses = (exceeds if wanted else ~exceeds) * (2 - 1 / (1 + size))
    return misses if np.isfinite(size.max()) else np.where(np.isfinite(size), misses, 2)


def _flag_miss(flag: Any, wanted: bool) -> Any:
    return 1.0 * ((flag == 1) != wanted)


def _least(*misses: Any) -> Any:
    return reduce(np.minimum, misses) if misses else np.float64(np.inf)


def _plus_the_worst(total: Any, misses: Any) -> Any:
    """Of the points at which a general statement is tried."""
    return total + (misses.max(axis=0) if misses.ndim == 2 else misses)


def _plus_if_impossible(total: Any, value: Any, is_whole: bool) -> Any:
    is_impossible = ~np.isfinite(value)
    if is_whole:
        is_impossible |= value % 1 != 0
    return total + 2 * is_impossible


def _guess_or_bound(guess: Any, bound: Any) -> Any:
    return np.where(np.isfinite(guess), guess, bound)


def _corners(conditions: Sequence[Term]) -> dict[Term, int]:
    """Two vectors at opposite corners of the cube: only there does its diameter show."""
    roots = (part for part in parts(*conditions) if part.op == "**" and part.args[1].value == 0.5)
    vector_of = {
        coordinate: "" if coordinate.axis is None else coordinate.name
        for coordinate in variables_in(*roots)
        if is_general(coordinate)
    }
    vectors = sorted(set(vector_of.values()))
    return {coordinate: (-1) ** vectors.index(vector) for coordinate, vector in vector_of.items()}


def _has_a_thin_set(conditions: Sequence[Term]) -> bool:
    """Whether some statement is about all the points that meet an equation."""
    general = filter(is_general, conditions)
    premises = (condition.args[0] for condition in general if condition.op == "or")
    return any(part.op == "==" and is_general(part) for part in parts(*premises))


class Population:
    """The `quiet` variables are 0 if they can be. A `bounded` one is guessed, or else at its bound."""

    def __init__(self, statements: Sequence[Term], quiet: Container[Term] = ()) -> None:
        self.definitions = Definitions()
        self.conditions = [claim for claim in map(core, statements) if not self._defines(claim)]
        self.defined = dict(self.definitions.meanings)
        self.bounded = set(filter(None, map(self._bounds, self.conditions)))
        variables = variables_in(*statements)
        self.general = list(filter(is_general, variables))
        self.corners = _corners(self.conditions)
        self.has_a_thin_set = _has_a_thin_set(self.conditions)
        self.free = [v for v in variables if v not in self.defined and not is_general(v)]
        meanings = self.definitions.meanings
        sources = {
            variable: variables_in(meanings[variable]) if variable in meanings else ()
            for variable in (*self.free, *self.defined)
        }
        self.order = list(TopologicalSorter(sources).static_order())
        self.rng = np.random.default_rng(0)
        self.odds = np.array([ODDS, *(QUIET_ODDS if v in quiet else ODDS for v in self.free)])
        self.cost = WORK_FOR_A_PART * len(parts(*self.conditions, *self.defined.values()))

    def _defines(self, statement: Term) -> bool:
        if statement.op != "==" or is_general(statement):
            return False
        solutions = itertools.chain(lone_sides(statement), lone_summands(statement))
        return bool(self.definitions.take_one(solutions))

    def _bounds(self, statement: Term) -> Term | None:
        if statement.op != "<=" or is_general(statement):
            return None
        return self.definitions.take_one(
            (variable, bound)
            for variable, bound in lone_sides(statement)
            if variable.kind == NUMBER and bound.op != "number"
        )

    @cached_property
    def _cumulative_odds(self) -> list[Any]:
        """For each free variable, over the values that it can take."""
        found = []
        for variable, odds in zip(self.free, self.odds[1:], strict=True):
            size = {STATEMENT: 2, INTEGER: len(WHOLE.split())}.get(variable.kind, len(VALUES))
            found.append(np.cumsum(odds[: size + (variable in self.bounded)]))
        return found

    def _guesses(self, count: int) -> Any:
        rows = [np.zeros(count, int)]  # so that there is one
        for odds in self._cumulative_odds:
            rows.append(odds.searchsorted(self.rng.random(count) * odds[-1]))
        return np.array(rows)

    @cached_property
    def _count_faults(self) -> Callable[[Mapping[Term, Any]], Any]:
        program = Program()
        for variable in self.order:
            if meaning := self.definitions.meanings.get(variable):
                slot = program.slot(meaning)
                if variable in self.bounded:
                    slot = program.apply(_guess_or_bound, program.slot(variable), slot)
                program.slots[variable] = slot

        @cache
        def miss(term: Term, wanted: bool) -> int:
            if term.op == "not":
                return miss(term.args[0], not wanted)
            if term.op == "variable":
                return program.apply(partial(_flag_miss, wanted=wanted), program.slot(term))
            if term.op not in ("and", "or"):
                operation = partial(_miss, relation=term.op, wanted=wanted)
                return program.apply(operation, *map(program.slot, term.args))
            misses = [miss(part, wanted) for part in term.args]
            if (term.op == "and") != wanted:
                return program.apply(_least, *misses)
            return program.apply(OPERATIONS["+"], *misses or [program.slot(ZERO)])

        total = program.slot(ZERO)
        for condition in self.conditions:
            total = program.apply(_plus_the_worst, total, miss(condition, True))
        for variable in self.defined:
            operation = partial(_plus_if_impossible, is_whole=variable.kind == INTEGER)
            total = program.apply(operation, total, program.slot(variable))
        return partial(program.run, wanted=program.apply(np.asarray, total))

    def _points(self, variable: Term, count: int) -> Any:
        """The values at which a variable that stands for every value is tried."""
        shape = (POINTS, count)
        points = self.rng.normal(size=shape) * self.rng.choice([0.3, 1, 10], shape)
        if variable in self.corners:
            points[-1] = self.corners[variable]
        if self.has_a_thin_set:
            points[:4] = _on_the_simplex(variable)
        if variable in FAR:
            points = self.rng.choice(FAR_VALUES, shape)
            points[: len(FAR_VALUES)] = np.c_[FAR_VALUES]
        return points

    def _faults(self, guesses: Any) -> Any:
        """For each guess, how many conditions fail, and a little more the further they do."""
        count = guesses.shape[1]
        values = dict(zip(self.free, FLOATS[guesses[1:]], strict=True))
        values |= {variable: self._points(variable, count) for variable in self.general}
        faults = np.zeros(count) + self._count_faults(values)
        return faults.round(6)  # the last bits differ from one machine to another

    def _exactly(self, guess: Any) -> Values:
        places = dict(zip(self.free, guess[1:], strict=True))
        values: Values = {}
        evaluation = Evaluation(values)
        for variable in self.order:
            if variable.kind == STATEMENT:
                values[variable] = FALSE if places[variable] else TRUE
            elif places.get(variable, len(VALUES)) < len(VALUES):
                values[variable] = number(VALUES[places[variable]])
            else:
                meaning = self.definitions.meanings[variable]
                low, high = evaluation.bounds(meaning, 64)
                values[variable] = number(low) if low == high else meaning
        return values

    def solutions(self, effort: Effort) -> Iterator[Values]:
        """From the simplest."""
        guesses = self._guesses(SIZE)
        history = []
        for _ in range(GENERATIONS):
            effort.spend(self.cost)
            faults = self._faults(guesses)
            odds = np.take_along_axis(self.odds, guesses, 1) / self.odds.max(1, keepdims=True)
            # Simpler numbers count only among the guesses that work.
            scores = faults - (faults == 0) / (1 - np.log(odds).sum(axis=0))
            order = np.argsort(scores.round(9), kind="stable")
            best = guesses[:, order[:SURVIVORS]]
            history.append(scores[order[0]].round(3))
            if len(history) > PATIENCE and history[-1] >= history[-1 - PATIENCE]:
                break
            guesses = self._offspring(best)
        working = best.T[faults[order[:SURVIVORS]] == 0]
        if self.general and len(working):  # a guess may have been lucky with its points
            again = self._faults(np.repeat(working, RETRIES, axis=0).T)
            working = working[~again.reshape(-1, RETRIES).any(axis=1)]
        for guess in dict.fromkeys(map(tuple, working)):
            with suppress(Undecided):
                yield self._exactly(guess)

    def _offspring(self, parents: Any) -> Any:
        count = SIZE - SURVIVORS
        one, other = (parents[:, self.rng.integers(SURVIVORS, size=count)] for _ in range(2))
        mixed = np.where(self.rng.random(one.shape) < 0.2, other, one)
        changes = self.rng.choice([1, 2, 4], count) / len(one)
        varied = np.where(self.rng.random(one.shape) < changes, self._guesses(count), mixed)
        return np.hstack([parents, varied])
