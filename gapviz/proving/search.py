"""Find values that satisfy some formulas, or show that there are none."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import sympy as sp
import z3

from .exact import Undecided, Values, evaluate
from .solver import Solver
from .translation import Translation

ROUNDS = 40
SIMPLE = [
    sp.Rational(text)
    for text in ("1", "2", "1/2", "3", "0", "1/4", "-1", "-1/2", "3/2", "3/4", "1/10")
]
FAR = [sp.Integer(10), sp.Integer(-10), sp.Integer(1000), sp.Rational(1, 1000)]

_solver = Solver()


def _solve(problem: Translation, formulas: list[Any], deadline: float) -> dict[str, Any] | None:
    """A model or None. Z3's two engines are strong on different problems, so they take turns."""
    together = z3.SimpleSolver()
    together.add(*formulas, *problem.axioms)
    for complete, seconds in ((True, 0.3), (False, 1.0), (True, float("inf"))):
        if (allowed := min(seconds, deadline - time.monotonic())) <= 0:
            break
        answer, model = _solver.ask(together.to_smt2(), complete, allowed)
        if answer != "unknown":
            return model if answer == "sat" else None
    raise Undecided("the solver reached its time limit (timeout)")


def _number(model: dict[str, Any], name: Any) -> Any:
    fraction, coefficients = model.get(str(name), ("1", []))
    if len(fraction) > 2000:
        raise Undecided("the solver's numbers grew too long")
    near = sp.Rational(fraction)
    if not 0 < len(coefficients) <= 5:
        return near
    roots = sp.Poly([sp.Rational(c) for c in reversed(coefficients)], sp.Dummy()).real_roots()
    return min(roots, key=lambda root: abs(root.evalf(30) - near))


class _Candidates:
    """Tries values on the real formulas. A symbol defined by an equation keeps its definition."""

    def __init__(self, formulas: Sequence[Any]) -> None:
        self.formulas = [part for formula in formulas for part in sp.And.make_args(formula)]
        self.symbols = sorted(sp.Tuple(*formulas).free_symbols, key=sp.default_sort_key)
        self.defined: Values = {}
        for equation in (formula for formula in self.formulas if isinstance(formula, sp.Eq)):
            for name, meaning in (equation.args, equation.args[::-1]):
                if (
                    name.is_Symbol
                    and name not in self.defined
                    and name not in self._inputs(meaning)
                ):
                    self.defined[name] = meaning
                    break
        self.free = [symbol for symbol in self.symbols if symbol not in self.defined]

    def _inputs(self, formula: Any) -> set[Any]:
        direct = formula.free_symbols
        return direct.union(*(self._inputs(self.defined[s]) for s in direct if s in self.defined))

    def confirmed(self, guess: Values) -> Values | None:
        values = dict(guess)
        try:
            for name in sorted(self.defined, key=lambda s: len(self._inputs(self.defined[s]))):
                values[name] = evaluate(self.defined[name], values)
            fits = all(
                getattr(values[symbol], f"is_{word}") == holds
                for symbol in self.symbols
                for word, holds in symbol.assumptions0.items()
            )
            return values if fits and all(evaluate(f, values) for f in self.formulas) else None
        except Undecided:
            return None

    def simplest(self, values: Values, deadline: float) -> Values:
        """Swap each value for a friendlier one where the formulas allow it."""
        for symbol in 2 * self.free:
            near = sp.Rational(values[symbol].evalf(20))
            rounded = [near.limit_denominator(10**digits) for digits in range(4)]
            for value in (*SIMPLE, *rounded):
                if value == values[symbol] or time.monotonic() > deadline:
                    break
                if simpler := self.confirmed({**values, symbol: value}):
                    values = simpler
                    break
        return values


def _cuts(problem: Translation, model: dict[str, Any]) -> list[Any]:
    """For each integer that the model made a fraction: it is not between those two integers."""
    values = [(term, _number(model, term)) for term in problem.whole]
    floors = [(term, problem(sp.floor(value))) for term, value in values if not value.is_Integer]
    return [z3.Or(term <= below, term >= below + 1) for term, below in floors]


def impossible(formulas: Sequence[Any], seconds: float) -> bool:
    """Whether algebra and the laws of logarithms rule the formulas out, with no calculus."""
    deadline, problem = time.monotonic() + seconds, Translation()
    with suppress(Undecided):
        goal = [problem(formula) for formula in formulas]
        for _ in range(ROUNDS // 8):
            if (model := _solve(problem, goal, deadline)) is None:
                return True
            if not (cuts := _cuts(problem, model)):
                break
            goal += cuts
    return False


def find(formulas: Sequence[Any], seconds: float, tidy: bool = True) -> Values | None:
    """Values confirmed by substitution, or None if there are none. Otherwise raises Undecided."""
    deadline, problem = time.monotonic() + seconds, Translation()
    goal, candidates = [problem(formula) for formula in formulas], _Candidates(formulas)
    problem.axioms += [problem.tangents(P, Q, sp.S.One) for P, Q in problem.logs]
    for attempt in range(ROUNDS):
        if (model := _solve(problem, goal, deadline)) is None:
            return None
        guess = {symbol: _number(model, problem(symbol)) for symbol in candidates.symbols}
        nearby = [
            {**guess, symbol: value} for symbol in candidates.free for value in (*SIMPLE, *FAR)
        ]
        for near in [guess, *nearby] if attempt == 0 else [guess]:
            if time.monotonic() < deadline and (values := candidates.confirmed(near)) is not None:
                return candidates.simplest(values, deadline) if tidy else values

        # The model bent a logarithm or an integer. Tell Z3 more of the truth just there.
        known = len(problem.axioms)
        problem.axioms += _cuts(problem, model)
        for P, Q in problem.logs:
            for point in (_number(model, P), sp.exp(max(-50, min(50, _number(model, Q).evalf())))):
                if point.evalf() > 0:
                    rounded = sp.Rational(str(point.evalf(2 + attempt // 5)))
                    problem.axioms.append(problem.tangents(P, Q, rounded))
        if len(problem.axioms) == known:
            break
    raise Undecided("the solver found no proof, and no counterexample that substitution confirms")


def connected(formulas: list[Any]) -> list[Any]:
    """The first formula, and those that are tied to it through shared letters."""
    letters = set(formulas[0].free_symbols)
    for _ in formulas:
        letters = letters.union(*(f.free_symbols for f in formulas if f.free_symbols & letters))
    return [f for f in formulas if not letters or f.free_symbols <= letters]
