import numpy as np
import pytest
from matplotlib.legend import Legend

import gapviz as gv

from .measuring import sentence


def test_numbers_in_10(says):
    says(
        r"disappears at $\beta=\frac13$",
        r"below $\beta=\frac29$",
        r"$\beta=\frac14$ allows $\eta=\frac14$",
    )
    hinge = gv.hinge_gap.draw().update
    assert "case 2" in hinge(21 / 60, 2 / 9, 3) and "No gap" in hinge(1 / 3, 2 / 9, 3)
    assert "case 3" in hinge(13 / 60, 2 / 9, 3) and "No gap" in hinge(14 / 60, 2 / 9, 3)
    assert "No gap" in hinge(1 / 4, 1 / 4, 3) and "Some gaps" in hinge(1 / 4, 46 / 180, 3)


@pytest.mark.parametrize(("eta", "is_named"), [(2 / 9, False), (1 / 4, True)])
def test_the_key_names_a_positive_gap_only_while_one_is_drawn(eta, is_named):
    picture = gv.hinge_gap.draw(eta=eta)
    picture.start()
    keys = [key for key in picture.figure.findobj(Legend) if key.get_visible()]
    assert ("gap > 0" in [text.get_text() for key in keys for text in key.texts]) == is_named


def test_the_smooth_hinge_and_its_cost_stay_on_the_chart():
    picture = gv.smooth_hinge_gap.draw(eta=0.2)
    picture.start()
    (axes,) = picture.figure.axes
    assert max(np.nanmax(line.get_ydata()) for line in axes.lines) < axes.get_ylim()[1]


def test_a_rate_for_two_classes_is_given_both_ways():
    both_ways = "η = 1/8 for two rows, which is 1/4 for one vector"
    assert both_ways in sentence(gv.smooth_hinge_gap, 1 / 8, 2)
    assert both_ways in sentence(gv.hinge_gap, 1 / 2, 1 / 8, 2)
    assert "one vector" not in sentence(gv.smooth_hinge_gap, 1 / 8, 3)
