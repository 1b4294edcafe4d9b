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
    says(f"approx{2 * np.sqrt(10):.1f}")
    stuck = gv.greedy_gets_stuck.draw()
    (slider,) = stuck.controls
    for better in notches(slider):
        greedy, exp3, greedy_median, exp3_median = numbers_in(stuck.update(better))[:4]
        assert greedy > exp3 and greedy_median < exp3_median
    says("a factor of about nine", f"sometimes {0.6 / 0.05:g}")
    far, close = (numbers_in(stuck.update(better))[4] for better in (0.3, 0.5))
    assert far < close
    says("it happens more often")


def test_the_player_who_stays_with_the_best_arm_in_11(says):
    game = gv.pull_the_arms.draw()
    said = game.update(("pull A", "pull B", "pull C") * 2 + ("pull C",) * 24)
    _, player, exp3, *arms = numbers_in(said)
    assert player < exp3 and np.argmin(arms) == 2
    says("the player stays, and beats Exp3", "C was indeed the best arm")
    assert "pale marks" in said
    rows = [label.get_text() for label in game.figure.axes[0].get_yticklabels()]
    assert "you" not in " ".join([said, game.start(), *rows])


def test_the_running_means_stay_on_the_chart():
    picture = gv.importance_weights.draw()
    means = picture.figure.axes[1]
    for P in notches(picture.controls[0]):
        picture.update(P)
        assert max(max(line.get_ydata()) for line in means.lines) < means.get_ylim()[1], P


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
