"""A reader's own margin loss and gap map: searched by NumPy, then certified by the checker."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
import sympy as sp
from numpy.typing import ArrayLike

from .learning.arrays import Array, number_in
from .learning.rate_search import worst_round
from .learning.surrogates import Surrogate, margin, top_margin
from .proving.claims import Verdict, check, require_defined
from .proving.exact import Undecided
from .proving.reading import Reader
from .proving.script import naming

M, OTHER = sp.symbols("m n", real=True)
LEAD, CLASSES = sp.Symbol("m_star", nonnegative=True), sp.Symbol("K", positive=True)
TINY_RATE = sp.Rational(1, 10_000)


def _formula(what: str, text: str, *letters: Any) -> Any:
    with naming(f"In the {what} `{text}`"):
        if not isinstance(text, str):
            raise ValueError('write it as text, such as "max(1 - m, 0)".')
        read = Reader({letter.name: letter for letter in letters}, None)
        try:
            formula = read(text)
            require_defined(read.needs, [CLASSES >= 2])
        except Undecided as why:
            raise ValueError(f"{why}.") from None
        if not isinstance(formula, sp.Expr):
            raise ValueError("this is a statement, and a number is needed.")
    return sp.piecewise_fold(formula.rewrite(sp.Piecewise))


def _numeric(formula: Any, letter: Any) -> Callable[[Array, int], Array]:
    compute = sp.lambdify([letter, CLASSES], formula, "numpy")

    def on_arrays(values: Array, K: int) -> Array:
        with np.errstate(all="ignore"):  # NumPy evaluates the branches that are not taken too
            return compute(np.asarray(values, float), K) + np.zeros(np.shape(values))

    return on_arrays


class Design(Surrogate):
    """A loss written in the margin `m`, and a gap map in the lead `m_star`. Both may use `K`.

    With a `switch`, a formula in K, the learner's loss is zero in rounds whose margin is above it.
    """

    def __init__(self, loss: str, gap_map: str, switch: str | None = None) -> None:
        self._ordinary = _formula("loss", loss, M, CLASSES)
        self._map = _formula("gap map", gap_map, LEAD, CLASSES)
        self._check_the_rules()
        on = sp.true if switch is None else _formula("switch", switch, CLASSES) >= M
        self._loss, self._slope = (
            sp.Piecewise((f, on), (0, True)) for f in (self._ordinary, self._ordinary.diff(M))
        )
        self.ordinary_at, self.loss_at, self.slope_at = (
            _numeric(f, M) for f in (self._ordinary, self._loss, self._slope)
        )
        self.map_at = _numeric(self._map, LEAD)

    def _check_the_rules(self) -> None:
        loss, slope = self._ordinary, self._ordinary.diff(M)
        rules = {
            "the loss must never be negative": loss >= 0,
            "the loss must not rise with the margin": slope <= 0,
            "the loss must be convex": loss.subs(M, OTHER) >= loss + slope * (OTHER - M),
            "the gap map must lie between 0 and 1": (self._map >= 0) & (self._map <= 1),
        }
        self.unproved = []
        for rule, claim in rules.items():
            if (
                self._is_polynomial
                and (verdict := check(claim.subs(CLASSES, 2))).status != "unknown"
            ):
                values = verdict.counterexample
            else:
                self.unproved.append(rule)
                values = _breach_on_a_grid(claim.subs(CLASSES, 2))
            if values is not None:
                where = ", ".join(f"{s} = {float(v):g}" for s, v in values.items() if s != OTHER)
                raise ValueError(
                    f"{rule.capitalize()}. That fails {f'at {where}' if where else 'everywhere'}."
                )

    @property
    def _is_polynomial(self) -> bool:
        both = sp.Tuple(self._ordinary, self._map)
        return not both.has(sp.exp, sp.log) and all(p.exp.is_Rational for p in both.atoms(sp.Pow))

    def value(self, s: Array, y: ArrayLike) -> Array:
        return self.loss_at(margin(s, y)[0], s.shape[-1])

    def ordinary_value(self, s: Array, y: ArrayLike) -> Array:
        return self.ordinary_at(margin(s, y)[0], s.shape[-1])

    def gradient(self, s: Array, y: ArrayLike) -> Array:
        m, direction = margin(s, y)
        return self.slope_at(m, s.shape[-1])[..., None] * direction

    def gap_map(self, s: Array) -> Array:
        a = self.map_at(top_margin(s), s.shape[-1])
        number_in(f"For K = {s.shape[-1]}, the gap map", float(a.flat[abs(a - 0.5).argmax()]), 0, 1)
        return a

    def eta(self, K: int, X: float) -> float:
        """The largest rate that the search finds."""
        return max(0, worst_round(self, K)[0]) / X**2

    def holds(self, eta: Any) -> Verdict:
        """For two classes and ‖x‖ = 1: is every gap at most zero, whether right or wrong?"""
        spent = lambda m: eta * self._slope.subs(M, m) ** 2 - self._loss.subs(M, m)
        right, wrong = self._map / 2 + spent(LEAD), 1 - self._map / 2 + spent(-LEAD)
        return check(((right <= 0) & (wrong <= 0)).subs(CLASSES, 2))

    @cached_property
    def answer(self) -> tuple[float, str]:
        """For two classes: the largest rate or 0, and a sentence that says how that is known."""
        missed: list[float] = []
        for _ in range(6):
            found, s, y = worst_round(self, 2, leads=missed)
            if math.isinf(found) and found > 0:
                return 0, "This loss has no slope, so nothing is learned at any rate."
            where = f"the learner is {'wrong' if y else 'right'} with a lead of {s[0]:.6g}"
            if found < TINY_RATE:
                return (
                    0,
                    f"No usable rate: at η = {float(TINY_RATE)} the gap is positive when {where}.",
                )
            if not self._is_polynomial or self.unproved:
                break
            digits = 10 ** (3 - math.floor(math.log10(found)))
            simple = sp.Rational(Fraction(found).limit_denominator(200))
            for rate in (simple, sp.Rational(math.floor(found * digits), digits)):
                verdict = self.holds(rate)
                if verdict and self.holds(rate * sp.Rational(501, 500)).status == "refuted":
                    text = rate if rate is simple else f"{float(rate):g}"
                    return (
                        float(rate),
                        f"Proved: η = {text} works at every margin, and 0.2% more does not. "
                        f"One of the tightest rounds is where {where}.",
                    )
            if verdict.counterexample is None:
                break
            missed.append(float(verdict.counterexample.get(LEAD, 0)))
        else:
            return (
                0,
                f"No rate was confirmed: the checker keeps finding positive gaps, last at a lead of {missed[-1]:.15g}.",
            )
        return (
            found,
            f"Searched, not proved: η = {found:.4g} seems the largest rate. The tightest round is where {where}.",
        )


def _breach_on_a_grid(claim: Any) -> dict[Any, float] | None:
    letters = sorted(claim.free_symbols, key=str)
    relaxed = claim.replace(sp.Ge, lambda a, b: a >= b - 1e-9).replace(
        sp.Le, lambda a, b: a <= b + 1e-9
    )
    grids = np.meshgrid(*(np.linspace(0 if s == LEAD else -6, 6, 241) for s in letters))
    with np.errstate(all="ignore"):
        holds = np.ravel(sp.lambdify(letters, relaxed, "numpy")(*grids))
    return (
        None
        if holds.all()
        else {s: g.flat[holds.argmin()] for s, g in zip(letters, grids, strict=True)}
    )
