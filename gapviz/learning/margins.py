"""The K = 2 picture in numbers: its four curves, its feasible band, and where its gap fails."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import wraps
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .errors import InputError
from .games.validation import number_in
from .losses.surrogates import Surrogate, smooth_hinge, smooth_hinge_slope, surrogate

Result = TypeVar("Result")


@dataclass(frozen=True)
class MarginCurves:
    """The two losses, the plain and the randomized cost, and the gap map of the latter."""

    zero_one: Array
    surrogate: Array
    plain: Array
    randomized: Array
    gap_map: Array


def _gap_map_settings(strength: float, power: float) -> tuple[float, float]:
    return number_in("strength", strength, 0, 1), number_in("power", power, 1, 4)


def takes_a_design(function: Callable[..., Result]) -> Callable[..., Result]:
    """A design may stand anywhere among the arguments, without its name."""

    @wraps(function)
    def sorted_out(*given: Any, **named: Any) -> Result:
        for place, it in enumerate(given):
            if isinstance(it, Surrogate):
                return function(*given[:place], *given[place + 1 :], design=it, **named)
        return function(*given, **named)

    return sorted_out


def refuse_two_gap_maps(strength: float, power: float) -> None:
    if (strength, power) != (1, 2):
        raise InputError("A design has its own gap map, so leave out strength and power.")


@takes_a_design
def margin_curves(
    z: ArrayLike,
    eta: float = 1 / 8,
    strength: float = 1,
    power: float = 2,
    *,
    design: Surrogate | None = None,
) -> MarginCurves:
    """The curves at the margins z, for one vector of weights, whose stability term is (η/2)ℓ'(z)².

    Without a design, ℓ is the smooth hinge and a = strength · (1 - min(1, |z|))^power.
    """
    eta = number_in("eta", eta, 0)
    z = np.asarray(z, float)
    strength, power = _gap_map_settings(strength, power)
    if np.isnan(z).any():
        raise InputError("A margin in z is missing (NaN).")
    if design is None:
        loss = smooth_hinge(z)
        slope = smooth_hinge_slope(z)
        a = strength * (1 - np.minimum(1, np.abs(z))) ** power
    else:
        refuse_two_gap_maps(strength, power)
        design = surrogate(design)
        s = np.stack([z, np.zeros_like(z)], -1)
        loss = design.value(s, 0)
        slope = design.gradient(s, 0)[..., 0]
        a = design.gap_map(s)
    wrong = (z <= 0).astype(float)
    stability = eta / 2 * slope**2
    return MarginCurves(wrong, loss, wrong + stability, (1 - a) * wrong + a / 2 + stability, a)


def feasible_band(behind: MarginCurves, ahead: MarginCurves) -> tuple[Array, Array]:
    """The least and the greatest a that keep the gap at most 0, from the curves at -u and at u."""
    floor = np.maximum(0, 2 * (behind.plain - behind.surrogate))
    ceiling = np.minimum(1, 2 * (ahead.surrogate - ahead.plain))
    return floor, ceiling


@dataclass(frozen=True)
class Failure:
    """Where the gap is positive: at most one stretch on each side of z = 0.

    On the left it is -left < z ≤ 0. On the right it has width 10^right_log_width and touches
    z = 1 if `at_one`, else z = 0. The logarithm keeps slivers that a float would round to nothing.
    """

    left: float | None
    right_log_width: float | None
    at_one: bool

    def stretches(self) -> list[tuple[float, float]]:
        found = [] if self.left is None else [(-self.left, 0.0)]
        if self.right_log_width is not None:
            width = 10**self.right_log_width
            found.append((1 - width, 1.0) if self.at_one else (0.0, width))
        return found


def _root(excess: float, c: float, n: float) -> float:
    """The u at which 4u catches up with excess + c(1 - (1 - u)^n), by bisection."""
    u = 1.0
    for halvings in range(1, 54):
        lower = u - 0.5**halvings
        if 4 * lower - c * (1 - (1 - lower) ** n) > excess:
            u = lower
    return u


def gap_failure(eta: float, strength: float, power: float) -> Failure:
    """Where the randomized cost is above the loss, from formulas: a grid would miss slivers."""
    settings = number_in("eta", eta, 0, 1 / 2), *_gap_map_settings(strength, power)
    # Exact fractions, so that a slider sitting on a boundary such as c = 4η counts as on it.
    h, c, n = (Fraction(value).limit_denominator(10**12) for value in settings)

    # For z = -u ≤ 0 the gap is 2η - 2u - (c/2)(1 - u)^n, which falls as u grows since cn ≤ 4.
    left = None
    if 4 * h > c:
        left = _root(float(4 * h - c), float(c), float(n))

    # For 0 < z < 1 the gap has the sign of c(1 - z)^(n - 2) - room.
    room = 2 - 4 * h
    log_width = None
    if c > 0 and (room == 0 or (n <= 2 and c > room)):
        log_width = 0.0
    elif c > 0 and n < 2:
        log_width = math.log10(c / room) / float(2 - n)
    elif c > room:
        log_width = math.log10(-math.expm1(math.log(room / c) / float(n - 2)))
    return Failure(left, log_width, at_one=n < 2)


def _width_in_words(log_width: float) -> str:
    if log_width >= -3:
        return f"{10**log_width:.3g}"
    exponent = math.floor(log_width)
    raised = str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{10 ** (log_width - exponent):.2g}×10{raised}"


def gap_verdict(eta: float, strength: float, power: float) -> str:
    """One sentence: is the gap at most zero everywhere, and if not, where does it fail?"""
    failure = gap_failure(eta, strength, power)
    places = [] if failure.left is None else [f"for −{failure.left:.3g} < z ≤ 0"]
    if (log_width := failure.right_log_width) is not None:
        if not failure.at_one:
            places.append(f"for 0 < z < {_width_in_words(log_width)}")
        elif log_width > -2:
            places.append(f"for {1 - 10**log_width:.3g} < z < 1")
        else:
            places.append(f"on an interval of width {_width_in_words(log_width)} just below z = 1")
    if not places:
        return "The gap is at most zero everywhere: the randomized cost is never above the loss."
    return (
        f"The gap is positive {' and '.join(places)}: there the randomized cost is above the loss."
    )
