"""The K = 2 picture of a reader's own design: its scale, its slider and its sentence."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..design import Design
from ..learning.arrays import Array
from ..learning.errors import InputError
from ..learning.games.validation import number_in
from ..learning.margins import MarginCurves, design_curves, rate_both_ways
from ..learning.search.rate_search import largest_eta
from .for_a_paper import for_a_paper
from .live import Shown
from .loss_against_margin import loss_against_margin
from .margin_shapes import Interval, Subject, true_runs
from .picture import Picture, Slider


@Shown
def feasible_band(
    design: Design,
    eta: float | None = None,
    *,
    ax: Any = None,
    labels: Mapping[str, str] | None = None,
) -> Picture:
    """The K = 2 picture of a design at Gaptron's own rates, with its largest rate."""
    subject, sliders = design_subject(design, eta, rows=2)
    subject = replace(subject, margin_name="m", lead_name="lead m*")
    picture = loss_against_margin(subject, sliders, ax)
    return for_a_paper(picture, ax, labels)


def design_subject(design: object, eta: float | None, rows: int) -> tuple[Subject, list[Slider]]:
    """η is for one row of weights, or for Gaptron's two, which move the margin twice as far."""
    if not isinstance(design, Design):
        raise InputError('This picture takes a design, such as Design("max(1 - m, 0)", "0").')
    gaptron_rate, verdict = design.answer
    scale = 2 / rows  # from Gaptron's rates to the slider's
    largest = scale * gaptron_rate  # at which this gap map works
    closing = max(largest, scale * largest_eta(design, 2, "best"))  # at which any gap map does
    if rows == 1 and largest:
        how_known = design.largest_rate(2).how_known
        verdict = f"{how_known}: the largest rate is {rate_both_ways(largest, rows)}."
    z_max = 1.25 * _typical_margin(design)
    grid = np.linspace(-z_max, z_max, 2001)

    def curves(z: Array, eta: float) -> MarginCurves:
        return design_curves(z, design, rows * eta)

    def positive_gap(eta: float) -> list[Interval]:
        on_grid = curves(grid, eta)
        is_positive = on_grid.randomized > on_grid.surrogate + 1e-9
        return [(grid[run][0], grid[run][-1]) for run in true_runs(is_positive)]

    def sentence(eta: float) -> str:
        just_below = eta * (1 - 1e-6)  # a search is not exact, and a boundary counts as reached
        if not (eta * design.slope_at(grid, 2)).any():
            finding = "the learner never moves"
        elif just_below <= largest:
            finding = "this gap map works"
        elif just_below <= closing:
            finding = "this gap map does not work, but another one would"
        else:
            finding = "the band is closed at some lead, so no gap map works"
        return f"At η = {rate_both_ways(eta, rows)}, {finding}. {verdict}"

    loss_max = 2.5 * max(1, float(design.loss_at(np.zeros(()), 2)))
    subject = Subject(
        curves,
        positive_gap,
        sentence,
        "surrogate loss",
        z_max=z_max,
        loss_max=loss_max,
        points=400,
        rows=rows,
    )
    return subject, [_rate_slider(eta, largest, closing, scale * design.natural_rate)]


def _typical_margin(design: Design) -> float:
    """A round margin by which the loss has done most of its falling. It is 1 for the hinges."""
    margins = np.r_[0, np.geomspace(1e-4, 1e4, 400)]
    loss = design.ordinary_at(margins, 2)
    still_to_fall = loss - loss[-1]
    return _round_up(margins[np.argmax(still_to_fall <= 0.15 * still_to_fall[0])] or 1)


def _rate_slider(eta: float | None, largest: float, closing: float, natural: float) -> Slider:
    """Round notches, up to twice the rate at which the band closes."""
    band_is_ever_open = natural / 1000 < closing < math.inf
    middle = closing if band_is_ever_open else natural / 20
    step = _round_up(middle / 40)

    def nearest_notch(rate: float) -> float:
        return float(f"{step * max(1, round(rate / step)):.6g}")

    eta = nearest_notch(0.6 * (largest or middle)) if eta is None else number_in("eta", eta, 0)
    digits = max(0, 1 - math.floor(math.log10(step)))
    return Slider(
        "η", eta, low=0, high=max(nearest_notch(2 * middle), eta), step=step, digits=digits
    )


def _round_up(x: float) -> float:
    """To 1, 2.5 or 5 times a power of ten."""
    exponent = math.floor(math.log10(x))
    round_numbers = (float(f"{mantissa}e{exponent}") for mantissa in (1, 2.5, 5, 10))
    return min(number for number in round_numbers if number >= x)
