import re
from functools import cache

import numpy as np
import pytest

import gapviz as gv
from tools.controls import sweep

from .measuring import numbers_in, sentence


def test_numbers_in_04(says):
    def worst(rounds, total, eta=0.3):
        w = np.clip(-eta * total, -1, 1)
        return (
            max(g * w + solved(rounds - 1, total + g) for g in (-1, -0.5, 0.5, 1))
            if rounds
            else abs(total)
        )

    solved = cache(worst)
    regret = lambda who, T: gv.play_convex(who, gv.Linear(gv.zigzag(T))).regret[-1]
    says(
        f"promises {1 / 0.6 + 0.3 * 12:.1f} for the trader's twelve rounds at $\\eta=0.3$",
        f"In (a) it finds {solved(12, 0):.1f}, with a game in two parts",
    )
    assert regret(gv.FTRL(0.3), 12) < (1 / 0.6 + 0.3 * 12) / 2 < solved(12, 0) < 4
    says("none reaches 4", "the zigzag reached less than half of that")
    steady = numbers_in(sentence(gv.tune_the_rate, 0.5))[2]
    says(f"a regret of {steady:g} at $\\eta=0.5$")
    found = lambda eta: gv.worst_case(gv.FTRL(eta), 12).slopes.tolist()
    assert found(0.3) == [1, -1] * 4 + [1] * 4
    assert found(0.02) == [1] * 12 and found(1) == [1, -1] * 6
    assert regret(gv.FTL(), 12) == 11.5
    says("unless $\\Pi(v)$ is a corner")
    angle = lambda v, u: numbers_in(sentence(gv.obtuse_angle, v, u))[0]
    assert angle(10, 340) == angle(90, 120) == 90 < angle(40, 90)
    doubled, informed = map(float, re.findall(r"\d+\.\d", sentence(gv.doubling_restarts, 0.75)))
    assert round(2 * doubled / informed) == 5
    says(
        f"zigzag now forces a regret of only about {regret(gv.FTRL(0.3), 12):.0f}",
        f"best bound is {np.sqrt(200):.1f}, at $\\eta={1 / np.sqrt(200):.2f}$",
        f"approx{np.sqrt(2) / (np.sqrt(2) - 1):.2f}",
        "two and a half times",
    )


@pytest.mark.parametrize("name", ["leader_on_a_spring", "doubling_restarts"])
def test_no_curve_leaves_its_chart(name):
    picture = getattr(gv, name).draw()
    for values in sweep(picture):
        picture.update(*values)
        for axes in picture.figure.axes:
            heights = np.concatenate([line.get_ydata() for line in axes.lines])
            low, high = axes.get_ylim()
            assert low <= np.nanmin(heights) and np.nanmax(heights) <= high, values
