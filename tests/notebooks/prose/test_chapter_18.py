from functools import cache

import numpy as np
import pytest

import gapviz as gv
from gapviz.chapters.c18_what_regret_is_for.held_out import on_the_arcs, on_the_digits
from gapviz.chapters.c18_what_regret_is_for.penalties import EQUILIBRIUM, GOALS
from gapviz.chapters.c18_what_regret_is_for.zero_sum import duality_gap, self_play
from tools.controls import corners

from .measuring import numbers_in


def test_numbers_in_18(says):
    last, average = on_the_digits(1)
    assert last[1170 - 1] < average[1170 - 1]
    clean, noisy = on_the_arcs(0), on_the_arcs(0.1)
    assert clean[0][-1] < clean[0].mean()

    @cache
    def best_total(left, right):
        weights = np.exp(-GOALS @ [left, right])
        goals = weights @ GOALS / weights.sum()
        if left + right == 30:
            return 0
        return max(goals[0] + best_total(left + 1, right), goals[1] + best_total(left, right + 1))

    assert 0.55 < best_total(0, 0) / 30 < 0.56
    P, Q = ([chance, 1 - chance] for chance in EQUILIBRIUM)
    assert duality_gap(GOALS, np.array(P), np.array(Q)) == pytest.approx(0)
    assert self_play(GOALS, 0.1, 10_000)[0].mean(0) == pytest.approx(P, abs=0.01)
    for eta in 0.1, 1:
        strategies = self_play(GOALS, eta, 1000)
        distance = -sum(
            np.log(played) @ star for played, star in zip(strategies, (P, Q), strict=True)
        )
        assert np.all(np.diff(distance) > 0)
    assert np.sqrt(np.log(2) / 2000) < 0.02
    says(
        "Round 1,170 is a lucky one",
        f"gets about {numbers_in(gv.take_penalties.draw().start())[-1]:.0f}%",
        f"between {last[-100:].min():.0%} and {last[-100:].max():.0%}",
        f"stays between {average[-100:].min():.0%} and {average[-100:].max():.0%}",
        f"a random round has {last.mean():.0%} errors, against {average[-1]:.1%}",
        f"the bound is {clean[1][-1]:.1%}",
        f"settles near {noisy[0].mean():.0%}, but the bound stays at {noisy[1][-1]:.0%}",
        f"is ${P @ GOALS @ Q:.2f}$ for the penalty",
        f"allows {0.52 + (np.log(2) + 30 / 8) / 30:.0%}",
    )


def test_the_later_half_of_the_bound_in_18_is_on_the_chart_and_spans_half_of_it():
    picture = gv.circling.draw()
    gaps = picture.figure.axes[1]
    (bound,) = (line for line in gaps.lines if line.get_label() == "its bound")
    for rounds, eta in corners(picture):
        picture.update(rounds, eta)
        assert bound.get_ydata()[rounds // 2 :].max() < gaps.get_ylim()[1]
        assert gaps.get_xlim() == (0, rounds)
