import numpy as np
import pytest

import gapviz as gv
from gapviz.chapters.c17_adaptive_rates.pictures import SQUARES, regrets_when_turning

from .measuring import numbers


def test_numbers_in_17(says):
    score = numbers(gv.any_size_of_slope)
    assert score(("+100", "−100") * 10)[1] > 3 < score(("+0.01",) * 20)[1]
    units = numbers(gv.change_the_units)
    assert all(units(k)[1] > 6 * units(k)[2] for k in (-2, 2))
    assert np.subtract(*regrets_when_turning(90)) == pytest.approx(0, abs=0.05)
    plain, optimistic = regrets_when_turning(180)
    assert round(optimistic / plain) == 3 and regrets_when_turning(30)[1] < 0
    errors = numbers(gv.one_long_example)
    assert errors(1, 10)[2] == 67 and errors(1, 10)[-1] - errors(0, 10)[-1] <= 2
    assert errors(3, 10)[-1] > 30 < errors(1, 1)[-1] and errors(1, 40)[-1] < 25
    run = gv.classify(gv.AdaptiveGaptron("logistic", 100), *gv.digits())
    assert 1e6 < run.bound(np.zeros((10, 64))) < 2e6
    says(
        "$D=40$ gives less than 25% errors",
        "with {1:.0f} against {2:.0f}".format(*units(0)),
        f"finds nearly {gv.worst_case(gv.AdaGrad(), 50).regret:.0f}",
        f"at most ${np.sqrt(50):.1f}$",
        f"to ${5 + (1 + 4 * 99) / 20}$",
    )


@pytest.mark.parametrize("squares", SQUARES)
def test_every_rectangle_of_17_is_wholly_on_the_chart(squares):
    picture = gv.under_the_curve.draw(squares, rounds=16)
    picture.start()
    (axes,) = picture.figure.axes
    (rectangles,) = axes.collections
    right, top = np.vstack([path.vertices for path in rectangles.get_paths()]).max(0)
    assert right <= axes.get_xlim()[1] and top <= axes.get_ylim()[1]
