"""The K = 2 picture in numbers: its four curves, its feasible band, and where its gap is positive.

The margin is z = y⟨w, x⟩, and the learner guesses at random with probability a. The gap is the
randomized cost minus the surrogate loss. showing/loss_against_margin.py draws all this.
"""

import functools
import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .errors import InputError
from .games.validation import number_in
from .losses.surrogates import Surrogate, smooth_hinge, smooth_hinge_slope, surrogate

P = ParamSpec("P")
Result = TypeVar("Result")


@dataclass(frozen=True)
class MarginCurves:
    """Two losses and two costs at each margin, and the gap map behind the randomized cost."""

    zero_one: Array
    surrogate: Array
    plain: Array
    randomized: Array
    gap_map: Array


def four_curves(z: Array, loss: Array, derivative: Array, a: Array, eta: float) -> MarginCurves:
    """From ℓ(z), ℓ′(z) and a(z). A cost is the chance of a mistake plus the stability term."""
    mistake = np.where(z <= 0, 1.0, 0.0)
    stability = eta / 2 * derivative**2
    return MarginCurves(
        zero_one=mistake,
        surrogate=loss,
        plain=mistake + stability,
        randomized=(1 - a) * mistake + a / 2 + stability,
        gap_map=a,
    )


def smooth_hinge_curves(z: Array, eta: float, strength: float, power: float) -> MarginCurves:
    a = strength * (1 - np.minimum(1, abs(z))) ** power
    return four_curves(z, smooth_hinge(z), smooth_hinge_slope(z), a, eta)


def design_curves(z: Array, design: Surrogate, eta: float) -> MarginCurves:
    scores = np.stack([z, np.zeros_like(z)], axis=-1)  # the true class, 0, leads by z
    derivative = design.gradient(scores, 0)[..., 0]
    return four_curves(z, design.value(scores, 0), derivative, design.gap_map(scores), eta)


def band_edges(wrong: MarginCurves, right: MarginCurves) -> tuple[Array, Array]:
    """The least and the greatest a that keep the gap at most 0, from the curves at -|z| and |z|.

    Guessing lowers the plain cost by a/2 when the learner is wrong, and raises it by a/2 when right.
    """
    floor = np.maximum(0, 2 * (wrong.plain - wrong.surrogate))
    ceiling = np.minimum(1, 2 * (right.surrogate - right.plain))
    return floor, ceiling


def written(rate: float | Fraction) -> str:
    return str(rate) if isinstance(rate, Fraction) else f"{rate:.4g}"


def rate_both_ways(eta: float | Fraction, rows: int) -> str:
    """Gaptron moves two rows of weights, so their difference, the one vector, moves twice as far."""
    if rows == 1:
        return f"{written(eta)} for one vector ({written(eta / 2)} for two rows)"
    return f"{written(eta)} for two rows ({written(2 * eta)} for one vector)"


# The same curves for a reader's own call, with the arguments checked.


def design_is_optional(function: Callable[P, Result]) -> Callable[P, Result]:
    """Lets a call leave out the `design`, and pass `eta` by position in its place."""
    parameters = inspect.signature(function).parameters
    without_design = inspect.Signature([parameters[key] for key in parameters if key != "design"])
    its_place = list(parameters).index("design")

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Result:
        others = []
        for place, argument in enumerate(args):
            if isinstance(argument, Surrogate):
                kwargs = dict(design=argument, **kwargs)
            elif argument is not None or place != its_place:
                others.append(argument)
        named: Any = without_design.bind_partial(*others).arguments
        return function(**named, **kwargs)  # type: ignore[call-arg]

    return call


def refuse_two_gap_maps(strength: float, power: float) -> None:
    if (strength, power) != (1, 2):
        raise InputError("A design has its own gap map, so leave out strength and power.")


def _checked_gap_map(strength: float, power: float) -> tuple[float, float]:
    return number_in("strength", strength, 0, 1), number_in("power", power, 1, 4)


@design_is_optional
def margin_curves(
    z: ArrayLike,
    design: Surrogate | None = None,
    eta: float = 1 / 8,
    strength: float = 1,
    power: float = 2,
) -> MarginCurves:
    """The curves at the margins z, for one vector of weights, whose stability term is (η/2)ℓ′(z)².

    Without a design, ℓ is the smooth hinge and a = strength · (1 - min(1, |z|))^power.
    """
    eta = number_in("eta", eta, 0)
    z = np.asarray(z, float)
    if np.isnan(z).any():
        raise InputError("A margin in z is missing (NaN).")
    if design is None:
        return smooth_hinge_curves(z, eta, *_checked_gap_map(strength, power))
    refuse_two_gap_maps(strength, power)
    return design_curves(z, surrogate(design), eta)


# Where the smooth hinge's gap is positive. This is solved exactly, for a grid would miss slivers.


@dataclass(frozen=True)
class GapFailure:
    """At most one interval on each side of z = 0. A side without one has None.

    On the left it is -left_width < z ≤ 0. On the right it ends at z = 1 or else starts at z = 0,
    and its width is kept as a logarithm to base 10, because a float would round it to nothing.
    """

    left_width: float | None
    right_log_width: float | None
    ends_at_one: bool

    def stretches(self) -> list[tuple[float, float]]:
        intervals = []
        if self.left_width is not None:
            intervals.append((-self.left_width, 0.0))
        if self.right_log_width is not None:
            width = 10**self.right_log_width
            intervals.append((1 - width, 1.0) if self.ends_at_one else (0.0, width))
        return intervals


def _left_width(eta: Fraction, c: Fraction, n: Fraction) -> float | None:
    """At z = -u the gap is 2η - 2u - (c/2)(1 - u)^n. It falls as u grows, since cn ≤ 4."""
    if 4 * eta <= c:
        return None
    gap_at_zero = float(2 * eta - c / 2)
    strength = float(c)
    power = float(n)
    u = 1.0
    for halvings in range(1, 54):  # bisection, to the last bit of a float
        smaller = u - 0.5**halvings
        if 2 * smaller - strength / 2 * (1 - (1 - smaller) ** power) > gap_at_zero:
            u = smaller
    return u


def _right_log_width(eta: Fraction, c: Fraction, n: Fraction) -> float | None:
    """For 0 < z < 1 the gap has the sign of c(1 - z)^(n - 2) - (2 - 4η)."""
    room = 2 - 4 * eta
    if c == 0:
        return None
    if room == 0 or (n <= 2 and c > room):
        return 0.0  # all of the way from 0 to 1
    if n < 2:
        return math.log10(c / room) / float(2 - n)
    if c > room:
        return math.log10(-math.expm1(math.log(room / c) / float(n - 2)))
    return None


def gap_failure(eta: float, strength: float, power: float) -> GapFailure:
    """Where the randomized cost is above the smooth hinge."""
    settings = (number_in("eta", eta, 0, 1 / 2), *_checked_gap_map(strength, power))
    # Fractions, so that a slider that sits on a boundary such as c = 4η counts as on it.
    rate, c, n = (Fraction(value).limit_denominator(10**12) for value in settings)
    return GapFailure(_left_width(rate, c, n), _right_log_width(rate, c, n), ends_at_one=n < 2)


def _width_in_words(log_width: float) -> str:
    if log_width >= -3:
        return f"{10**log_width:.3g}"
    exponent = math.floor(log_width)
    superscript = str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{10 ** (log_width - exponent):.2g}×10{superscript}"


def gap_verdict(eta: float, strength: float, power: float) -> str:
    """One sentence: is the gap at most zero everywhere, and if not, where is it positive?"""
    failure = gap_failure(eta, strength, power)
    places = []
    if failure.left_width is not None:
        places.append(f"for −{failure.left_width:.3g} < z ≤ 0")
    if (log_width := failure.right_log_width) is not None:
        if not failure.ends_at_one:
            places.append(f"for 0 < z < {_width_in_words(log_width)}")
        elif log_width > -2:
            places.append(f"for {1 - 10**log_width:.3g} < z < 1")
        else:
            places.append(f"on an interval of width {_width_in_words(log_width)} just below z = 1")
    if not places:
        return "The gap is at most zero everywhere: the randomized cost is never above the loss."
    where = " and ".join(places)
    cost = "randomized cost" if strength else "plain cost"
    return f"The gap is positive {where}: there the {cost} is above the loss."
