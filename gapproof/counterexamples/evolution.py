"""Satisfy plain statements by trial, in floats: keep the best of many guesses, and vary them.

A variable that an equation defines is worked out, so only the adversary's moves are guessed.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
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
    Term,
    Undecided,
    make,
    number,
    parts,
    variables_in,
)
from ..kernel.unrolling import FAR, is_general
from .example_search import Values
from .floats import OPERATIONS, as_float

# From the simplest. A guess is a place in this list. The last is the variable's bound, if it has one.
WHOLE = "1 0 2 -1 3 -2 -3 4 10 -10 1000 -1000"
VALUES = [Fraction(it) for it in f"{WHOLE} 1/2 -1/2 1/4 -1/4 3/4 3/2 -3/2 1/10 -1/10 1/100".split()]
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


def _summands(total: Term, value: Term) -> Iterator[tuple[Term, Term]]:
    """Guesses seldom add up to a given total, so one real summand is worked out from the others."""
    for name in reversed(total.args) if total.op == "+" and len(total.args) > 1 else ():
        if name.op == "variable" and name.kind == NUMBER and total.args.count(name) == 1:
            yield name, make("+", value, *(other * -1 for other in total.args if other != name))


class Population:
    """The `quiet` variables are 0 if they can be."""

    def __init__(self, statements: Sequence[Term], quiet: Container[Term] = ()) -> None:
        self._sources: set[Term] = set()
        self.defined: Values = {}
        self.bounds: Values = {}
        self.conditions: list[Term] = []
        for statement in map(core, statements):
            if not self._defines(statement, "==", self.defined):
                self.conditions.append(statement)
        for statement in self.conditions:
            self._defines(statement, "<=", self.bounds)
        names = variables_in(*statements)
        self.general = [it for it in names if is_general(it)]
        # Two vectors at opposite corners of the cube: only there does its diameter show.
        vector = lambda variable: "" if variable.axis is None else variable.name
        roots = (it for it in parts(*self.conditions) if it.op == "**" and it.args[1].value == 0.5)
        in_a_length = [it for it in variables_in(*roots) if is_general(it)]
        vectors = sorted(set(map(vector, in_a_length)))
        self.corners = {it: (-1) ** vectors.index(vector(it)) for it in in_a_length}
        premises = (it.args[0] for it in self.conditions if it.op == "or" and is_general(it))
        self.has_a_thin_set = any(it.op == "==" and is_general(it) for it in parts(*premises))
        self.free = [it for it in names if it not in self.defined and it not in self.general]
        graph = {it: variables_in(*self._meaning(it)) for it in (*self.free, *self.defined)}
        self.order = list(TopologicalSorter(graph).static_order())
        self.rng = np.random.default_rng(0)
        self.odds = np.array([ODDS, *(QUIET_ODDS if name in quiet else ODDS for name in self.free)])
        self.cost = WORK_FOR_A_PART * len(list(parts(*self.conditions, *self.defined.values())))

    def _meaning(self, name: Term) -> list[Term]:
        return [it[name] for it in (self.defined, self.bounds) if name in it]

    def ancestors(self, names: Iterable[Term]) -> set[Term]:
        found = set()
        waiting = list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += variables_in(*self._meaning(name))
        return found

    def _defines(self, statement: Term, relation: str, meanings: Values) -> bool:
        if statement.op != relation or is_general(statement):
            return False
        sides = [statement.args, statement.args[::-1]]
        for name, meaning in [*sides, *(_summands(*sides[0]) if relation == "==" else ())]:
            is_new = name.op == "variable" and not self._meaning(name)
            is_useful = relation == "==" or (name.kind == NUMBER and meaning.op != "number")
            if is_new and is_useful:
                used = variables_in(meaning)
                if name not in (self.ancestors(used) if name in self._sources else used):
                    meanings[name] = meaning
                    self._sources.update(used)
                    return True
        return False

    def _guesses(self, count: int) -> Any:
        columns = [np.zeros(count, int)]  # so that there is one
        for name, odds in zip(self.free, self.odds[1:], strict=True):
            size = {STATEMENT: 2, INTEGER: len(WHOLE.split())}.get(name.kind, len(VALUES))
            odds = odds[: size + (name in self.bounds)]
            columns.append(np.searchsorted(np.cumsum(odds), self.rng.random(count) * odds.sum()))
        return np.array(columns)

    @np.errstate(all="ignore")
    def _faults(self, guesses: Any) -> Any:
        """For each guess, how many conditions fail, and a little more the further they do."""
        table = np.array([*map(float, VALUES), np.nan])
        known = {it: table[row] for it, row in zip(self.free, guesses[1:], strict=True)}
        for name in self.general:
            shape = (POINTS, guesses.shape[1])
            known[name] = self.rng.normal(size=shape) * self.rng.choice([0.3, 1, 10], shape)
            if name in self.corners:
                known[name][-1] = self.corners[name]
            if self.has_a_thin_set:
                known[name][:4] = _on_the_simplex(name)
            if name in FAR:
                known[name] = self.rng.choice(FAR_VALUES, shape)
                known[name][: len(FAR_VALUES)] = np.c_[FAR_VALUES]

        def value(term: Term) -> Any:
            if term not in known:
                is_number = term.op == "number"
                operation = None if is_number else OPERATIONS[term.op]
                known[term] = (
                    operation(*map(value, term.args)) if operation else as_float(term.value)
                )
            return known[term]

        def miss(term: Term, wanted: bool = True) -> Any:
            if term.op == "not":
                return miss(term.args[0], not wanted)
            if term.op in ("and", "or"):
                each = np.broadcast_arrays(0.0, *(miss(it, wanted) for it in term.args))[1:]
                is_all = (term.op == "and") == wanted
                return sum(each) if is_all else np.min(each, axis=0, initial=np.inf)
            if term.op == "variable":
                return 1.0 * ((value(term) == 1) != wanted)
            excess = value(term.args[0]) - value(term.args[1])
            excess = np.abs(excess) if term.op == "==" else excess
            room = -TOLERANCE if term.op == "<" else TOLERANCE
            fails = (excess > room) == wanted
            return np.where(np.isfinite(excess), fails * (2 - 1 / (1 + np.abs(excess))), 2)

        for name in self.order:
            for meaning in self._meaning(name):
                is_guessed = np.isfinite(known[name]) if name in self.bounds else False
                known[name] = np.where(is_guessed, known.get(name, 0), value(meaning))
        total = np.zeros(guesses.shape[1])
        for condition in self.conditions:
            before = len(known)
            total += np.atleast_2d(miss(condition)).max(axis=0)
            while len(known) > before:  # the parts of all conditions would fill a browser's memory
                known.popitem()
        for name in self.defined:
            is_broken = name.kind == INTEGER and known[name] % 1 != 0
            total += 2 * (~np.isfinite(known[name]) | is_broken)
        known.clear()  # the functions above refer to themselves, and would keep it alive
        return total.round(6)  # the last bits differ from one machine to another

    def _exactly(self, guess: Any) -> Values:
        places = dict(zip(self.free, guess[1:], strict=True))
        values: Values = {}
        evaluation = Evaluation(values)
        for name in self.order:
            if name.kind == STATEMENT:
                values[name] = FALSE if places[name] else TRUE
            elif places.get(name, len(VALUES)) < len(VALUES):
                values[name] = number(VALUES[places[name]])
            else:
                low, high = evaluation.bounds(meaning := self._meaning(name)[0], 64)
                values[name] = number(low) if low == high else meaning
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
