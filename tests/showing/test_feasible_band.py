import numpy as np
import pytest

from gapviz import Design, feasible_band
from tools.controls import notches

from .faults import faults

SMOOTH = "1 - 2*m if m <= 0 else (1 - m)**2 if m < 1 else 0"
SQUARED = "max(1 - m, 0)**2"
HINGE = "max(1 - m, 0)"


def drawn(*formulas):
    picture = feasible_band.draw(Design(*formulas))
    picture.start()
    return picture


@pytest.mark.parametrize(
    "formulas, landmarks",
    [
        ((SQUARED, "0"), {0.125}),
        ((SQUARED, "1"), {0.125}),
        ((SQUARED, "max(0, 1/3 - m_star)"), {0.125}),
        ((SMOOTH, "(1 - min(1, m_star))**2"), {0.125}),
        ((SMOOTH, "max(0, 1 - m_star)"), {0.125}),
        ((HINGE, "1 - m_star if m_star <= 1/K else 0", "1/K"), {0.25, 0.5}),
        ((HINGE, "max(0, 1 - K*m_star)", "1/K"), {0.25, 0.5}),
    ],
)
def test_the_slider_lands_where_the_band_closes_whatever_the_gap_map(formulas, landmarks):
    picture = drawn(*formulas)
    (slider,) = picture.controls
    assert landmarks | {slider.value} <= set(notches(slider))
    assert "closed" not in picture.update(max(landmarks))
    assert "closed" in picture.update(max(landmarks) + slider.step)


@pytest.mark.parametrize(
    "formulas",
    [
        (f"100*{SQUARED}", "0"),
        (f"100*({SMOOTH})", "(1 - min(1, m_star))**2"),
        (f"100000*{SQUARED}", "0"),
        ("max(1 - m/10, 0)**2", "max(0, 1 - m_star/5)"),
        ("max(1 - 100*m, 0)**2", "max(0, 1 - 200*m_star)"),
        ("log2(1 + exp(-m))", "exp(-m_star)"),
    ],
)
def test_a_scaled_or_stretched_loss_fills_its_panel_and_has_a_rate(formulas):
    picture = drawn(*formulas)
    axes = picture.figure.axes[0]
    loss, cost = axes.lines[0], picture.costs.plain.line
    for line in loss, cost:
        assert np.isnan(line.get_ydata()).sum() == 1  # only at m = 0
    m, height = loss.get_data()
    shown = height[(m > 0) & (m < axes.get_xlim()[1])]
    assert shown[-1] < shown[0] / 10 < shown[len(shown) // 10]
    assert "this gap map works" in picture.start()
    assert faults(picture) == {}


@pytest.mark.parametrize("scale", [1, 100])
def test_a_switch_is_a_jump(scale):
    m, loss = drawn(f"{scale}*{HINGE}", "0", "1/K").figure.axes[0].lines[0].get_data()
    assert m[np.flatnonzero(np.isnan(loss)) - 1] == pytest.approx([0, 0.5], abs=0.01)


def test_the_sentence_says_whether_the_slider_s_rate_works():
    update = drawn(HINGE, "1 - m_star if m_star <= 1/K else 0", "1/K").update
    assert update(0).startswith(
        "At η = 0 for two rows (0 for one vector), the learner never moves."
    )
    assert update(0.25).startswith(
        "At η = 0.25 for two rows (0.5 for one vector), this gap map works. "
        "Proved: η = 1/4 for two rows (1/2 for one vector) works"
    )
    assert update(0.275).startswith(
        "At η = 0.275 for two rows (0.55 for one vector), this gap map does not work, but another one would"
    )
    assert update(0.525).startswith("At η = 0.525 for two rows (1.05 for one vector), the band is")


@pytest.mark.parametrize("loss", [HINGE, "1", "0", "max(-m, 0)", f"{SQUARED}/100"])
def test_a_loss_with_no_rate_still_gets_a_slider(loss):
    picture = drawn(loss, "0")
    assert 10 < len(notches(picture.controls[0])) < 100
    assert "this gap map works" not in picture.start()
