import re

import numpy as np

import gapviz as gv
from tools.controls import notches
from tools.notebooks import CHAPTERS, read

from .measuring import numbers_in


def test_numbers_in_11(says):
    losses = np.random.default_rng(0).random((20_000, 10)) < [0.4] + [0.5] * 9
    bandit = np.mean([gv.play_bandit(gv.Exp3(), losses, seed).regret[-1] for seed in range(5)])
    assert round(bandit / gv.play_experts(gv.ExponentialWeights(), losses).regret[-1]) == 9
    says(f"approx{2 * np.sqrt(10):.1f}", "At every position a few games get stuck")
    stuck = gv.greedy_gets_stuck.draw()
    (slider,) = stuck.controls
    for better in notches(slider):
        greedy, exp3, greedy_median, exp3_median = numbers_in(stuck.update(better))[:4]
        assert greedy > exp3 and greedy_median < exp3_median
    says("a factor of about nine", f"sometimes {0.6 / 0.05:g}")


def test_the_deterministic_learner_in_11(says):
    """It solves the random games, and Cover's table defeats it."""
    cells = [cell for cell in read(CHAPTERS[11]).cells if cell.cell_type == "code"]
    on_random, on_the_table = (
        [int(number) for number in re.findall(r"\b\d+", cell.outputs[0].text)]
        for cell in cells
        if "Curious()" in cell.source
    )
    exp3_mean = numbers_in(gv.greedy_gets_stuck.draw().update(0.3))[1]
    mean, worst = on_random
    assert mean < exp3_mean / 2 and worst < 50
    curious, exp3 = on_the_table
    assert curious >= 1000 / 2 and exp3 < np.sqrt(4000 * np.log(2))
    says("gets stuck in none of them", "less than half of Exp3's", "at least $T/2$")
