"""Each number that the prose quotes is computed here, and looked up in the chapter."""

import numpy as np

import gapviz as gv
from gapviz.learning.margins import gap_failure


def mistakes(learner, stream):
    return gv.classify(learner, *stream).expected_mistakes


def test_numbers_in_08(says):
    noisy, clean = gv.three_arcs(), gv.three_arcs(noise=0)
    run, U = gv.classify(gv.Gaptron(), *clean), 1.5 * gv.arc_centres()
    changed = gv.classify(gv.Gaptron(), *noisy).comparator_losses(U)[noisy[1] != clean[1]]
    perceptron = gv.classify(gv.Perceptron(), *noisy)
    sliver = gv.margin_curves(np.linspace(0.9, 1, 10_001), power=1.9)
    says(
        f"Gaptron settles near {mistakes(gv.Gaptron(), noisy).mean():.0%}",
        f"the Perceptron near {perceptron.mistakes.mean():.0%}",
        f"by {mistakes(gv.Perceptron(), clean).sum():.0f} mistakes to about "
        f"{run.expected_mistakes.sum():.0f}",
        f"climbs to about {run.surrogate_regret(U).max():.0f} and stops",
        f"level bound of {run.bound(U):.1f}",
        f"smooth hinge loss of about {changed.mean():.0f}",
        f"sliver of width ${10 ** gap_failure(1 / 8, 1, 1.9).right_log_width:.4f}$",
        f"about $10^{{{gap_failure(0, 0.1, 1.9).right_log_width:.0f}}}$ wide",
        f"{len(gv.digits()[1]):,} small pictures",
    )
    assert 0 < (sliver.randomized - sliver.surrogate).max() < 0.00001
    assert gap_failure(1 / 8, 0.45, 2).stretches() and not gap_failure(1 / 8, 0.5, 2).stretches()
    assert np.linalg.norm(perceptron.weights, axis=1).max() < 2


def sentence(picture, *values):
    return picture.draw().update(*values)


def test_numbers_in_07(says):
    says(f"you should get ${gv.Hinge().ordinary_value(np.array([2, 0.5, 1]), 1):g}$")
    assert "which is right" in sentence(gv.perceptron_steps, 11)
    assert all("but the label" in sentence(gv.perceptron_steps, t) for t in (12, 13))
    assert sentence(gv.staircase_and_bowl, 6).startswith("Fewest mistakes of any threshold: 1.")
    assert sentence(gv.perceptron_spiral, 49).endswith("7.00 = √49.")


def test_numbers_in_09(says):
    says(
        f"theorem's rate is ${gv.Logistic().eta(3, 1):.3f}$",
        f"approx{np.log2(3):.2f}$",
        "past $\\eta=0.32$",
    )
    assert "No gap" in sentence(gv.simplex_gap, 0.32, "Gaptron's")
    assert "look for amber" in sentence(gv.simplex_gap, 0.325, "Gaptron's")
    assert "look for amber" in sentence(gv.simplex_gap, 0.005, "none")


def test_numbers_in_10(says):
    says(
        r"amber goes at $\beta=\frac13$",
        r"below $\beta=\frac29$",
        r"$\beta=\frac14$ allows $\eta=\frac14$",
    )
    hinge = gv.hinge_gap.draw().update
    assert "case 2" in hinge(21 / 60, 2 / 9, 3) and "No gap" in hinge(1 / 3, 2 / 9, 3)
    assert "case 3" in hinge(13 / 60, 2 / 9, 3) and "No gap" in hinge(14 / 60, 2 / 9, 3)
    assert "No gap" in hinge(1 / 4, 1 / 4, 3) and "turns positive" in hinge(1 / 4, 46 / 180, 3)
