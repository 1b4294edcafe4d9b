import numpy as np
import pytest
from matplotlib.legend import Legend

import gapviz as gv


def test_numbers_in_06(says):
    says("exp-concave up to $\\alpha=1$", "only past $\\eta=2$", "At $\\eta=1.75$")
    bends = gv.exp_concavity.draw().update
    for loss, last in {"log": 1, "square": 0.5}.items():
        assert " not " not in bends(last, loss) and " not " in bends(last + 0.1, loss)
    mixes = gv.mixability.draw().update
    assert "average fails" in mixes(1.75, "square") and "average works" in mixes(0.5, "square")
    assert all(mixes(eta / 4, "square").endswith("ray works.") for eta in range(1, 9))
    assert mixes(3, "square").endswith("ray fails.") and mixes(1.25, "log").endswith("ray fails.")
    advice = np.array([[0.05] * 4 + [0.95]])
    (forecast,) = gv.play_forecasts(gv.Aggregating(), advice, [0]).predictions
    assert f"forecast {forecast:.2f} on the ray" in mixes(2, "square")


def test_the_views_in_06(says):
    says("at $\\eta=4$, the diamond lies in the dent", "in (b) it is reached only beyond the edge")
    dented = gv.mixability.draw().update(4, "square")
    assert "has a dent" in dented and dented.endswith("ray fails.")
    rates = gv.measured_rates.draw()

    def growth_in_the_second_half(doublings):
        rates.update(doublings)
        regrets = [line.get_ydata() for line in rates.moving[1:]]
        return np.array([regret[-1] - regret[len(regret) // 2] for regret in regrets])

    assert growth_in_the_second_half(3).max() < 0.001 < 0.1 < growth_in_the_second_half(6).min()


@pytest.mark.parametrize("loss", ["square", "log", "absolute"])
@pytest.mark.parametrize(
    "picture, label",
    [(gv.exp_concavity, "bends upwards"), (gv.mixability, "where it bends inwards")],
)
def test_a_wrong_bend_is_in_the_key_only_when_it_is_drawn(picture, label, loss):
    drawn = picture.draw()
    lines = (line for axes in drawn.figure.axes for line in axes.lines)
    bend = next(line for line in lines if line.get_label() == label)
    for rate in 0.5, 1, 1.5, 2, 3:
        drawn.update(rate, loss)
        keys = [key for key in drawn.figure.findobj(Legend) if key.get_visible()]
        listed = [text.get_text() for key in keys for text in key.get_texts()]
        assert (label in listed) == np.isfinite(bend.get_ydata()).any(), rate
