import numpy as np
import pytest

import gapviz as gv

from .measuring import numbers, sentence


def test_numbers_in_07(says):
    says(f"you should get ${gv.Hinge().ordinary_value(np.array([2, 0.5, 1]), 1):g}$")
    assert "predicted 1, which is right" in sentence(gv.perceptron_steps, 11)  # labels count from 1
    assert all("but the label" in sentence(gv.perceptron_steps, t) for t in (12, 13))
    assert sentence(gv.staircase_and_bowl, 6).startswith("Fewest mistakes of any threshold: 1.")
    assert sentence(gv.perceptron_spiral, 49).endswith("7.00 = √49.")


def test_the_views_in_07(says):
    says("three mistakes have almost sorted", "makes seven mistakes", "has nearly doubled")
    assert sum("but the label" in sentence(gv.perceptron_steps, t) for t in range(1, 12)) == 3
    moves = ("predict +", "predict −", "guess at random") * 4
    ending = sentence(gv.bisection_game, moves)
    assert "the player has made 7 mistakes" in ending and "?" not in ending
    totals = numbers(gv.staircase_and_bowl)
    assert 1.8 < totals(6)[-1] / totals(1.5)[-1] < 2
    losses = numbers(gv.three_losses)
    hinge, smooth, logistic = zip(*(losses(m)[-3:] for m in (-0.5, 0.8, 1.5)), strict=True)
    assert hinge == (-1, -1, 0) and smooth == (-2, -0.4, 0) and max(logistic) < 0


@pytest.mark.parametrize(
    "picture, setting",
    [(gv.staircase_and_bowl, 6), (gv.three_losses, -1.5), (gv.three_losses, 0.9)],
)
def test_the_losses_and_their_tangents_stay_on_the_chart(picture, setting):
    drawn = picture.draw()
    drawn.update(setting)
    for axes in drawn.figure.axes:
        low, high = axes.get_ylim()
        heights = np.concatenate([line.get_ydata() for line in axes.lines])
        assert low <= heights.min() and heights.max() <= high


def test_the_outlier_is_named_wherever_it_goes():
    picture = gv.staircase_and_bowl.draw()
    picture.update(4)
    (name,) = picture.figure.axes[0].texts
    assert (name.get_text(), name.get_position()[0]) == ("outlier", 4)
