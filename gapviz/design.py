"""A reader's own margin loss and gap map: searched by NumPy, then certified by the checker."""

import math
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike

from gapproof.checking.context import Context
from gapproof.claims import Verdict, decide, in_words
from gapproof.counterexamples.floats import as_function, in_floats
from gapproof.errors import InputError, naming, quoted
from gapproof.kernel.definitions import core, substitute
from gapproof.kernel.derivatives import derivative
from gapproof.kernel.effort import Effort
from gapproof.kernel.evaluation import Evaluation
from gapproof.kernel.polynomials import rational
from gapproof.kernel.terms import (
    INTEGER,
    NUMBER,
    TRUE,
    Term,
    Undecided,
    is_plain,
    make,
    make_variable,
    number,
    parts,
    variables_in,
)
from gapproof.kernel.theorems import Given
from gapproof.syntax.notation import Notation
from gapproof.syntax.parser import parse

from .learning.arrays import Array
from .learning.games.validation import number_in
from .learning.losses.surrogates import MarginLoss, margin, top_margin
from .learning.search.rate_search import worst_round

M, OTHER, LEAD, CLASSES = (make_variable(name) for name in ("m", "n", "m_star", "K"))
TINY_RATE = Fraction(1, 10_000)
# Close together up to 2,300, past which the checker works out no exp(-m). Then on to 10⁹.
FAR_LEADS = [*range(25, 100, 5), *range(100, 2301, 100), *(4**n for n in range(6, 16))]


def _formula(what: str, text: str, *names: Term) -> Term:
    with naming(f"In the {what} {quoted(text)}"):
        formula = parse(text, Notation({it.name: it for it in names}))
        if not is_plain(formula):
            raise InputError("write it without a sum.")
        if formula.kind not in (NUMBER, INTEGER):
            raise InputError("a number is needed here, with no blank, and not a statement.")
        try:
            Context([Given(CLASSES >= 2), Given(LEAD >= 0)]).require_defined(
                [formula], [], Effort()
            )
        except Undecided as why:
            raise InputError(f"{in_words(why)}.") from None
        return core(formula)


def _numeric(formula: Term, name: Term) -> Callable[[Array, int], Array]:
    function = as_function(formula)

    def on_arrays(values: Array, K: int) -> Array:
        values = np.asarray(values, float)
        return function({name: values, CLASSES: np.float64(K)}) + np.zeros(values.shape)

    return on_arrays


def _for_classes(claim: Term, K: int = 2) -> Verdict:
    return decide(
        substitute(claim, {CLASSES: number(K)}), [LEAD >= 0] * (LEAD in variables_in(claim))
    )


def _breach_on_a_grid(claim: Term) -> dict[str, float] | None:
    names = [it for it in (M, OTHER, LEAD) if it in variables_in(claim)]
    grids = np.meshgrid(*(np.linspace(0 if it == LEAD else -6, 6, 241) for it in names))
    values = dict(zip(names, grids, strict=True))
    holds = np.ravel(in_floats(claim, {**values, CLASSES: 2}, slack=1e-9))
    return (
        None if holds.all() else {it.name: grid.flat[holds.argmin()] for it, grid in values.items()}
    )


class Design(MarginLoss):
    """A loss written in the margin `m`, and a gap map in the lead `m_star`. Both may use `K`.

    With a `switch`, a formula in K, the learner's loss is zero in rounds whose margin is above it.
    """

    def __init__(self, loss: str, gap_map: str, switch: str | None = None) -> None:
        self._ordinary = _formula("loss", loss, M, CLASSES)
        self._map = _formula("gap map", gap_map, LEAD, CLASSES)
        on = TRUE if switch is None else _formula("switch", switch, CLASSES) >= M
        try:
            slope = derivative(self._ordinary, M)
            self._check_the_rules(slope)
        except Undecided as why:
            raise InputError(f"In the loss {quoted(loss)}: {why}.") from None
        self._loss = make("if", on, self._ordinary, 0)
        self._slope = make("if", on, slope, 0)
        self.ordinary_at = _numeric(self._ordinary, M)
        self.loss_at = _numeric(self._loss, M)
        self.slope_at = _numeric(self._slope, M)
        self.map_at = _numeric(self._map, LEAD)
        self._ordinary_slope_at = _numeric(slope, M)
        self._answers = cache(self._largest_rate)

    def __deepcopy__(self, _: object) -> "Design":
        """Nothing changes a design, so every game can share its rates."""
        return self

    def _check_the_rules(self, slope: Term) -> None:
        loss = self._ordinary
        rules = {
            "the loss must never be negative": loss >= 0,
            "the loss must not rise with the margin": slope <= 0,
            "the loss must be convex": substitute(loss, {M: OTHER}) >= loss + slope * (OTHER - M),
            "the gap map must lie between 0 and 1": (self._map >= 0) & (self._map <= 1),
        }
        grid = np.linspace(-6, 6, 241)
        if (lost := np.isnan(_numeric(slope, M)(grid, 2))).any():
            raise Undecided(
                f"its slope cannot be computed at m = {grid[lost][0]:g}. If that is a corner, write it with max or abs"
            )
        self.unproved = []
        for rule, claim in rules.items():
            if self._is_polynomial and (verdict := _for_classes(claim)).status != "unknown":
                values = verdict.counterexample
            else:
                self.unproved.append(rule)
                values = _breach_on_a_grid(claim)
            if values is not None:
                where = ", ".join(
                    f"{s} = {float(v):g}" for s, v in values.items() if s != OTHER.name
                )
                raise InputError(
                    f"{rule.capitalize()}. That fails {f'at {where}' if where else 'everywhere'}."
                )

    @property
    def _is_polynomial(self) -> bool:
        return not any(
            part.op in ("exp", "ln") or (part.op == "**" and rational(part.args[1]) is None)
            for part in parts(self._ordinary, self._map)
        )

    def value(self, s: Array, y: ArrayLike) -> Array:
        return self.loss_at(margin(s, y)[0], s.shape[-1])

    def ordinary_value(self, s: Array, y: ArrayLike) -> Array:
        return self.ordinary_at(margin(s, y)[0], s.shape[-1])

    def of_margin(self, m: Array, K: int) -> tuple[Array, Array]:
        return self.ordinary_at(m, K), self._ordinary_slope_at(m, K)

    def gradient(self, s: Array, y: ArrayLike) -> Array:
        m, direction = margin(s, y)
        return self.slope_at(m, s.shape[-1])[..., None] * direction

    def gap_map(self, s: Array) -> Array:
        a = self.map_at(top_margin(s), s.shape[-1])
        number_in(f"For K = {s.shape[-1]}, the gap map", float(a.flat[abs(a - 0.5).argmax()]), 0, 1)
        return a

    def eta(self, K: int, X: float) -> float:
        """The largest rate that is found, or 0 if none is usable."""
        return self._answers(K)[0] / X**2

    @cached_property
    def natural_rate(self) -> float:
        """The η at which the stability term equals the loss at m = 0: a scale for the rates."""
        loss = float(self.ordinary_at(np.zeros(()), 2))
        slope = float(self.slope_at(np.zeros(()), 2))
        return loss / slope**2 if loss and slope else 1

    def _rounds(self, K: int) -> list[tuple[Term, Term]]:
        """With ‖x‖ = 1, right and then wrong: the loss less the chance of a mistake, and ‖g‖²/2."""
        at = lambda formula, m: substitute(substitute(formula, {M: m}), {CLASSES: number(K)})
        mistakes = (self._map * Fraction(K - 1, K), -self._map / K + 1)
        return [
            (at(self._loss - mistake, m), at(self._slope**2, m))
            for mistake, m in zip(mistakes, (LEAD, -LEAD), strict=True)
        ]

    def far_rounds(self, K: int) -> list[tuple[float, float, int]]:
        """Floats would round log2(1 + exp(-40)) to 0, so these are worked out between two bounds."""
        found = []
        for label, (slack, stability) in enumerate(self._rounds(K)):
            for lead in FAR_LEADS:
                values = Evaluation({LEAD: number(lead)})
                with suppress(Undecided):
                    if values.sign(slack) < 0:
                        return [(-math.inf, lead, label)]
                    _, rate = values.bounds(slack / stability, 200 + 2 * min(lead, 2300))
                    found.append((float(min(rate, Fraction(10**300))), float(lead), label))
        return found

    def holds(self, eta: Fraction, K: int = 2) -> Verdict:
        """With ‖x‖ = 1 and the true label first or second: is every gap at most zero?"""
        right, wrong = (stability * eta <= slack for slack, stability in self._rounds(K))
        return _for_classes(right & wrong, K)

    @property
    def answer(self) -> tuple[float, str]:
        """For two classes: the largest rate or 0, and a sentence that says how that is known."""
        return self._answers(2)

    def _largest_rate(self, K: int) -> tuple[float, str]:
        missed: list[float] = []
        tiny = TINY_RATE * min(1, 10 ** math.ceil(math.log10(self.natural_rate)))
        for _ in range(6):
            found, s, y = worst_round(self, K, leads=missed)
            if math.isinf(found) and found > 0:
                return 0, "This loss has no slope, so nothing is learned at any rate."
            where = f"the learner is {'wrong' if y else 'right'} with a lead of {s[0]:.6g}"
            if found < tiny * Fraction(2, K):
                return (
                    0,
                    f"No usable rate: at η = {float(tiny):g} the gap is positive when {where}.",
                )
            if not self._is_polynomial or self.unproved:
                break
            digits = Fraction(10) ** (3 - math.floor(math.log10(found)))
            simple = Fraction(found).limit_denominator(200)
            for rate in (simple, math.floor(found * digits) / digits):
                verdict = self.holds(rate, K)
                if verdict and self.holds(rate * Fraction(501, 500), K).status == "refuted":
                    text = rate if rate is simple else f"{float(rate):g}"
                    return (
                        float(rate),
                        f"Proved: η = {text} works at every margin, and 0.2% more does not. "
                        f"One of the tightest rounds is where {where}.",
                    )
            if verdict.counterexample is None:
                break
            missed.append(float(verdict.counterexample.get(LEAD.name, 0)))
        else:
            return (
                0,
                f"No rate was confirmed: the checker keeps finding positive gaps, last at a lead of {missed[-1]:.15g}.",
            )
        return (
            found,
            f"Searched, not proved: η = {found:.4g} seems the largest rate. The tightest round is where {where}.",
        )
