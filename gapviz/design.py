"""A reader's own margin loss and gap map: searched by NumPy, then certified by the checker."""

import math
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gapproof import Formula, InputError, Undecided, Verdict

from .learning.arrays import Array
from .learning.games.validation import number_in
from .learning.losses.surrogates import MarginLoss, margin, top_margin
from .learning.margins import rate_both_ways, written
from .learning.search.rate_search import worst_round

M, OTHER, LEAD, CLASSES = map(Formula.variable, ("m", "n", "m_star", "K"))
GRID = np.linspace(-6, 6, 241)
TINY_RATE = Fraction(1, 10_000)
# Close together up to 2,300, past which the checker works out no exp(-m). Then on to 10⁹.
FAR_LEADS = [*range(25, 100, 5), *range(100, 2301, 100), *(4**n for n in range(6, 16))]
MOST_SEARCHES = 6
SEARCHED = "Searched, not proved"


class LargestRate(NamedTuple):
    eta: float
    details: str
    how_known: str = ""

    @property
    def sentence(self) -> str:
        return f"{self.how_known}: {self.details}" if self.how_known else self.details


def _read(name: str, text: str, variables: str) -> Formula:
    return Formula.read(text, variables, given=[CLASSES >= 2, LEAD >= 0], name=name)


def _on_arrays(formula: Formula, variable: str) -> Callable[[Array, int], Array]:
    def evaluate(values: Array, K: int) -> Array:
        values = np.asarray(values, float)
        return formula(**{variable: values}, K=np.float64(K)) + np.zeros(values.shape)

    return evaluate


def _in_words(rate: float | Fraction, K: int) -> str:
    return rate_both_ways(rate, rows=2) if K == 2 else written(rate)


def _check(claim: Formula, K: int = 2) -> Verdict:
    return claim.at(K=K).check([LEAD >= 0] if "m_star" in claim.variables else [])


def _negative_on_a_grid(slack: Formula) -> dict[str, float] | None:
    names = [name for name in ("m", "n", "m_star") if name in slack.variables]
    grids = np.meshgrid(*((GRID + 6) / 2 if name == "m_star" else GRID for name in names))
    values = dict(zip(names, grids, strict=True))
    fails = np.ravel(slack(**values, K=2) < -1e-9)
    return (
        {name: grid.flat[fails.argmax()] for name, grid in values.items()} if fails.any() else None
    )


class Design(MarginLoss):
    """A loss written in the margin `m`, and a gap map in the lead `m_star`. Both may use `K`.

    With a `switch`, a formula in K, the learner's loss is zero in rounds whose margin is above it.
    """

    def __init__(self, loss: str, gap_map: str, switch: str | None = None) -> None:
        self._ordinary = _read("loss", loss, "m K")
        self._map = _read("gap map", gap_map, "m_star K")
        self._is_algebraic = self._ordinary.is_algebraic and self._map.is_algebraic
        try:
            slope = self._ordinary.derivative("m")
            self._check_the_rules(slope)
        except Undecided as why:
            raise InputError(f"In the loss `{loss}`: {why}.") from None
        self._loss = self._ordinary
        self._slope = slope
        if switch is not None:
            is_on = _read("switch", switch, "K") >= M
            self._loss = self._ordinary.only_where(is_on)
            self._slope = slope.only_where(is_on)
        self.ordinary_at = _on_arrays(self._ordinary, "m")
        self.loss_at = _on_arrays(self._loss, "m")
        self.slope_at = _on_arrays(self._slope, "m")
        self.map_at = _on_arrays(self._map, "m_star")
        self._ordinary_slope_at = _on_arrays(slope, "m")
        self.largest_rate = cache(self._largest_rate)

    def __deepcopy__(self, _: object) -> "Design":
        """Nothing changes a design, so every game can share its rates."""
        return self

    def _check_the_rules(self, slope: Formula) -> None:
        if (lost := GRID[np.isnan(_on_arrays(slope, "m")(GRID, 2))]).size:
            advice = "If that is a corner, write it with max or abs"
            raise Undecided(f"its slope cannot be computed at m = {lost[0]:g}. {advice}")
        loss = self._ordinary
        never_negative = {
            "the loss must never be negative": loss,
            "the loss must not rise with the margin": -slope,
            "the loss must be convex": loss.at(m=OTHER) - loss - slope * (OTHER - M),
            "the gap map must lie between 0 and 1": self._map * (1 - self._map),
        }
        self.unproved = []
        for rule, slack in never_negative.items():
            if self._is_algebraic and (verdict := _check(slack >= 0)).status != "unknown":
                values = verdict.counterexample
            else:
                self.unproved.append(rule)
                values = _negative_on_a_grid(slack)
            if values is not None:
                where = ", ".join(
                    f"{name} = {float(values[name]):g}" for name in values if name != "n"
                )
                place = f"at {where}" if where else "everywhere"
                raise InputError(f"{rule.capitalize()}. That fails {place}.")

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
        return self.largest_rate(K).eta / X**2

    @cached_property
    def natural_rate(self) -> float:
        """The η at which the stability term equals the loss at m = 0: a scale for the rates."""
        loss = float(self.ordinary_at(np.zeros(()), 2))
        slope = float(self.slope_at(np.zeros(()), 2))
        return loss / slope**2 if loss and slope else 1

    def _rounds(self, K: int) -> list[tuple[Formula, Formula]]:
        """With ‖x‖ = 1, right and then wrong: the loss less the chance of a mistake, and ‖g‖²/2."""
        mistakes = (self._map * Fraction(K - 1, K), 1 - self._map / K)
        return [
            ((self._loss - mistake).at(m=m, K=K), (self._slope**2).at(m=m, K=K))
            for mistake, m in zip(mistakes, (LEAD, -LEAD), strict=True)
        ]

    def far_rounds(self, K: int) -> list[tuple[float, float, int]]:
        """Floats would round log2(1 + exp(-40)) to 0, so these are worked out between two bounds."""
        found = []
        for label, (slack, stability) in enumerate(self._rounds(K)):
            for lead in FAR_LEADS:
                with suppress(Undecided):
                    if slack.at(m_star=lead).sign() < 0:
                        return [(-math.inf, lead, label)]
                    _, rate = (slack / stability).at(m_star=lead).bounds(200 + 2 * min(lead, 2300))
                    found.append((float(min(rate, Fraction(10**300))), float(lead), label))
        return found

    def holds(self, eta: Fraction, K: int = 2) -> Verdict:
        """With ‖x‖ = 1 and the true label first or second: is every gap at most zero?"""
        right, wrong = (stability * eta <= slack for slack, stability in self._rounds(K))
        return _check(right & wrong, K)

    @property
    def answer(self) -> tuple[float, str]:
        """For two classes, as two rows: the largest rate or 0, and how that is known."""
        found = self.largest_rate(2)
        return found.eta, found.sentence

    def _proved_rate(self, near: float, K: int) -> tuple[Fraction | None, Verdict]:
        """A round rate that works, where 0.2% more does not. Or else the verdict on the last try."""
        digits = Fraction(10) ** (3 - math.floor(math.log10(near)))
        for rate in Fraction(near).limit_denominator(200), math.floor(near * digits) / digits:
            verdict = self.holds(rate, K)
            if verdict and self.holds(rate * Fraction(501, 500), K).status == "refuted":
                return rate, verdict
        return None, verdict

    def _largest_rate(self, K: int) -> LargestRate:
        missed: list[float] = []  # the leads at which the checker found what the search had not
        tiny = TINY_RATE * min(1, 10 ** math.ceil(math.log10(self.natural_rate)))
        while len(missed) < MOST_SEARCHES:
            found, s, y = worst_round(self, K, leads=missed)
            where = f"the learner is {'wrong' if y else 'right'} with a lead of {s[0]:.6g}"
            if found == math.inf:
                return LargestRate(0, "This loss has no slope, so nothing is learned at any rate.")
            if found < tiny * Fraction(2, K):
                fault = f"at η = {_in_words(float(tiny), K)} the gap is positive when {where}."
                return LargestRate(0, fault, "No usable rate")
            searched = f"η = {_in_words(found, K)} seems the largest rate. The tightest round is where {where}."
            if not self._is_algebraic or self.unproved:
                return LargestRate(found, searched, SEARCHED)
            rate, verdict = self._proved_rate(found, K)
            if rate is not None:
                is_simple = rate == Fraction(found).limit_denominator(200)
                shown = _in_words(rate if is_simple else float(rate), K)
                proved = f"η = {shown} works at every margin, and 0.2% more does not."
                return LargestRate(
                    float(rate), f"{proved} One of the tightest rounds is where {where}.", "Proved"
                )
            if verdict.counterexample is None:
                return LargestRate(found, searched, SEARCHED)
            missed.append(float(verdict.counterexample.get("m_star", 0)))
        fault = f"the checker keeps finding positive gaps, last at a lead of {missed[-1]:.15g}."
        return LargestRate(0, fault, "No rate was confirmed")
