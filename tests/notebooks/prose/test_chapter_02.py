import numpy as np

import gapviz as gv

from .measuring import numbers_in, sentence


def test_numbers_in_02(says):
    says(f"that is {int(np.log2(1e6))} mistakes", f"the bound is {np.sqrt(50 * np.log(2)):.2f}")
    says("a larger $\\eta$ is always better")
    fading = gv.fading_weights.draw().update
    on_the_experts = [numbers_in(fading(eta / 50))[1] for eta in range(1, 76)]
    assert on_the_experts == sorted(on_the_experts, reverse=True)
    questions = np.array([3, 14, 6, 12, 2, 9, 15, 10, 7, 11, 4, 13])
    run = gv.play_hypotheses(gv.Halving(), questions[:, None] >= np.arange(1, 17), questions >= 11)
    assert -np.diff(run.version_space.sum(1), prepend=16)[run.losses == 0].sum() == 12
    assert "Consistent: 15." in sentence(gv.be_the_adversary, ("one is wrong",) * 15, "Consistent")
    assert "Halving: 4." in sentence(gv.be_the_adversary, ("½ are wrong",) * 4, "Halving")
