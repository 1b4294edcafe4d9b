"""A reader's own design, in its feasible band."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..design import Design
from ..learning.errors import InputError
from ..learning.games.validation import number_in
from ..learning.margins import margin_curves
from ..learning.search.rate_search import largest_eta
from .live import Shown
from .loss_against_margin import loss_against_margin
from .margin_shapes import Subject, runs
from .picture import Picture, Slider


def _round_up(x: float) -> float:
    """To 1, 2.5 or 5 times a power of ten."""
    power = math.floor(math.log10(x))
    return min(it for lead in (1, 2.5, 5, 10) if (it := float(f"{lead}e{power}")) >= x)


def _reach(design: Design) -> float:
    """A round margin by which the loss has done most of its falling. It is 1 for the hinges."""
    m = np.r_[0, np.geomspace(1e-4, 1e4, 400)]
    loss = design.ordinary_at(m, 2)
    height = loss - loss[-1]
    return _round_up(m[np.argmax(height <= 0.15 * height[0])] or 1)


def _rate_slider(design: Design, closing: float, eta: float | None, factor: float) -> Slider:
    """Round notches, up to twice the rate at which the band closes."""
    is_ever_open = design.natural_rate / 1000 < closing < math.inf
    unit = factor * (closing if is_ever_open else design.natural_rate / 20)
    step = _round_up(unit / 40)
    notch = lambda rate: float(f"{step * max(1, round(rate / step)):.6g}")
    works = factor * design.answer[0]
    eta = notch(0.6 * (works or unit)) if eta is None else number_in("eta", eta, 0)
    digits = max(0, 1 - math.floor(math.log10(step)))
    return Slider("η", eta, 0, max(notch(2 * unit), eta), step, digits)


def design_subject(design: Design, eta: float | None, rows: int) -> tuple[Subject, list[Slider]]:
    """η is for one vector of weights, or for two rows, which move the margin twice as far."""
    if not isinstance(design, Design):
        raise InputError('This picture takes a design, such as Design("max(1 - m, 0)", "0").')
    largest, verdict = design.answer
    if rows == 1 and largest:
        how = verdict.split(":")[0]
        verdict = f"{how}: the largest rate is {2 * largest:.4g} here, and {largest:.4g} for Gaptron's two rows."
    closing = max(largest, largest_eta(design, 2, "best"))
    reach = 1.25 * _reach(design)
    z = np.linspace(-reach, reach, 2001)
    curves = lambda z, eta: margin_curves(z, rows * eta, design=design)

    def failures(eta: float) -> list[tuple[float, float]]:
        at = curves(z, eta)
        return [(z[i], z[j - 1]) for i, j in runs(at.randomized > at.surrogate + 1e-9)]

    def sentence(eta: float) -> str:
        # A search is not exact, and a boundary counts as reached.
        least = eta * rows / 2 * (1 - 1e-6)
        if not (eta * design.slope_at(z, 2)).any():
            now = "the learner never moves"
        elif least <= largest:
            now = "this gap map works"
        elif least <= closing:
            now = "this gap map does not work, but another one would"
        else:
            now = "the band is closed at some lead, so no gap map works"
        return f"At η = {eta:g}, {now}. {verdict}"

    slider = _rate_slider(design, closing, eta, 2 / rows)
    top = 2.5 * max(1, float(design.loss_at(np.zeros(()), 2)))
    subject = Subject(
        curves, failures, sentence, "surrogate loss", reach=reach, top=top, points=400
    )
    return subject, [slider]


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
    subject = replace(subject, margin="margin m", lead="lead m*")
    return loss_against_margin(subject, sliders, ax, labels)
