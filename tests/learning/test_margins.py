import itertools
from fractions import Fraction

import mpmath
import numpy as np
import pytest

from gapviz import Hinge, margin_curves
from gapviz.learning.margins import band_edges, gap_failure, gap_verdict

ETAS = [k / 80 for k in range(41)]
STRENGTHS = [k / 20 for k in range(21)]
POWERS = [k / 10 for k in range(10, 41)]


def test_reference_table():
    curves = margin_curves([-1, -0.5, 0, 0.5, 1, 3])
    assert curves.zero_one.tolist() == [1, 1, 1, 0, 0, 0]
    assert curves.surrogate.tolist() == [3, 2, 1, 0.25, 0, 0]
    assert curves.plain.tolist() == [1.25, 1.25, 1.25, 0.0625, 0, 0]
    assert curves.randomized.tolist() == [1.25, 1.125, 0.75, 0.1875, 0, 0]


@pytest.mark.parametrize("eta", [1 / 80, 1 / 8, 1 / 2])
def test_the_plain_cost_is_above_the_loss_exactly_on_the_strip(eta):
    z = np.arange(-2048, 2049) / 1024
    curves = margin_curves(z, eta)
    excess = curves.plain - curves.surrogate
    assert ((excess > 1e-12) == ((-eta < z) & (z <= 0))).all()
    assert excess.max() == pytest.approx(2 * eta)


def test_verdict_at_every_slider_position():
    for (i, eta), (j, c), n in itertools.product(enumerate(ETAS), enumerate(STRENGTHS), POWERS):
        works = (n >= 2 and i <= j <= 40 - i) or i == j == 0
        assert ("at most zero everywhere" in gap_verdict(eta, c, n)) == works, (eta, c, n)


def test_stretches_are_where_the_curves_cross():
    z = np.linspace(-1.5, 1.5, 3001).round(9)
    for eta, c, n in itertools.product(ETAS[::2], STRENGTHS[::2], POWERS[::2]):
        curves = margin_curves(z, eta, c, n)
        gap = curves.randomized - curves.surrogate
        inside = np.zeros_like(z, bool)
        near = np.zeros_like(z, bool)
        for start, stop in gap_failure(eta, c, n).stretches():
            inside |= (start + 1e-9 < z) & (z < stop - 1e-9)
            near |= (start - 1e-9 <= z) & (z <= stop + 1e-9)
        assert (gap[inside] > 0).all() and (gap[~near] < 1e-12).all(), (eta, c, n)


def test_a_sliver_thinner_than_any_float_grid_is_real():
    assert "interval of width 9.5×10⁻¹⁷ just below z = 1" in gap_verdict(0, 0.05, 1.9)
    with mpmath.workdps(60):
        gap = lambda v: mpmath.mpf("0.05") / 2 * v ** mpmath.mpf("1.9") - v**2
        assert gap(mpmath.mpf("9.4e-17")) > 0 > gap(mpmath.mpf("9.6e-17"))


def test_sentence_names_both_stretches():
    assert "−0.125 < z ≤ 0:" in gap_verdict(1 / 8, 0, 2)
    assert "z ≤ 0 and for 0 < z < 1" in gap_verdict(0.3, 1, 2)
    assert "at most zero" in gap_verdict(Fraction(1, 4), 1, 2)


@pytest.mark.parametrize("eta", [0, 1 / 8, 1 / 4, 0.3, 1 / 2])
def test_band_holds_exactly_the_values_that_work(eta):
    u, a = np.meshgrid(np.linspace(0.003, 1.3, 90), np.linspace(0.001, 0.999, 70))
    wrong = 1 - a / 2 + 2 * eta - (1 + 2 * u)
    right = a / 2 + (2 * eta - 1) * (1 - np.minimum(u, 1)) ** 2
    floor, ceiling = band_edges(margin_curves(-u, eta), margin_curves(u, eta))
    assert (((floor <= a) & (a <= ceiling)) == ((wrong <= 0) & (right <= 0))).all()


@pytest.mark.parametrize("bad", [{"eta": -1}, {"strength": 1.5}, {"power": 0}, {"eta": "1/8"}])
def test_bad_settings_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        margin_curves(0, **bad)


def test_the_settings_may_be_given_by_position():
    by_name = margin_curves(0.5, eta=0.25, strength=0.5, power=1)
    assert margin_curves(0.5, 0.25, 0.5, 1) == by_name
    assert by_name.randomized == 0.25


def test_a_design_may_stand_anywhere_or_be_none():
    z = [-0.5, 0.5]
    randomized = lambda *args, **named: margin_curves(z, *args, **named).randomized.tolist()
    assert (
        randomized(None, 0.2) == randomized(0.2) == randomized(None, eta=0.2) == randomized(eta=0.2)
    )
    hinge = Hinge()
    assert randomized(0.2, hinge) == randomized(hinge, 0.2) == randomized(design=hinge, eta=0.2)
    assert randomized(hinge, 0.2) != randomized(0.2)
