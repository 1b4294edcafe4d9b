import numpy as np
import pytest
from matplotlib.text import Text

import gapviz as gv

from .measuring import sentence


def test_numbers_in_09(says):
    says(
        f"theorem's rate is ${gv.Logistic().eta(3, 1):.3f}$",
        f"approx{np.log2(3):.2f}$",
        "past $\\eta=0.32$",
    )
    assert "No gap" in sentence(gv.simplex_gap, 0.32, "Gaptron's")
    assert "two rings" in sentence(gv.simplex_gap, 0.325, "Gaptron's")
    assert "two rings" in sentence(gv.simplex_gap, 0.005, "none")


def test_the_views_of_the_simplex_in_09(says):
    says("the patches vanish", "at twice the rate, no gap is positive", "the patches are back")
    update = gv.simplex_gap.draw().update
    rate = gv.Logistic().eta(3, 1)
    assert "two rings" in update(0.3, "none") and "No gap" in update(0.3, "Gaptron's")
    assert "No gap" in update(2 * rate, "Gaptron's")
    assert "two rings" in update(4 * rate, "Gaptron's")


def test_the_doubled_rate_is_given_both_ways_in_09(says):
    two_rows = 2 * gv.Logistic().eta(2, 1)
    says(f"approx{two_rows:.3f}$ is for Gaptron's two rows, and would be ${2 * two_rows:.3f}$")


@pytest.mark.parametrize(
    ("picture", "words", "failing", "working"),
    [
        (gv.logistic_base, "not covered", [2.7], [2]),
        (gv.simplex_gap, "gap > 0", [0.3, "none"], [0.3, "Gaptron's"]),
    ],
)
def test_a_failure_is_named_only_while_it_is_drawn(picture, words, failing, working):
    drawn = picture.draw()
    labels = [text for text in drawn.figure.findobj(Text) if words in text.get_text()]
    for setting, is_named in (failing, True), (working, False):
        drawn.update(*setting)
        assert {label.get_visible() for label in labels} == {is_named}
