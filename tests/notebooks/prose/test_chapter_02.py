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


def test_both_learners_have_the_same_version_space_in_02(says):
    picture = gv.find_the_threshold.draw()
    board = picture.figure.axes[0]

    def drawn(learner):
        picture.update(11, learner)
        results = "".join(text.get_text() for text in board.texts)
        return results.count("✗"), [line.get_xydata().tolist() for line in board.lines]

    few, halving = drawn("Halving")
    many, consistent = drawn("Consistent")
    assert few < many and halving == consistent
    says("Consistent errs more often, but the version space is exactly the same")


def test_a_game_of_mistakes_alone_has_every_mark_of_its_key():
    picture = gv.be_the_adversary.draw()
    board = picture.figure.axes[0]
    picture.update(("one is wrong",) * 5, "Halving")
    picture.update(("½ are wrong",) * 4, "Halving")
    assert "".join(text.get_text() for text in board.texts) == "✗✗✗✗"
    assert all(len(line.get_xdata()) for line in board.lines)


def test_the_key_of_the_regret_names_every_line():
    regret = gv.fading_weights.draw().figure.axes[1]
    assert len(regret.get_legend().get_texts()) == len(regret.lines)


def test_mistakes_are_counted_in_whole_numbers():
    for axes in gv.your_halving.draw(gv.Halving).figure.axes:
        assert all(tick.is_integer() for tick in axes.get_yticks())
