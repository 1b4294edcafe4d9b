import re

import numpy as np
import pytest
from sklearn.preprocessing import normalize

import gapviz as gv
from gapviz.learning.data.streams import changed_labels
from tools.notebooks import CHAPTERS, read

from .measuring import mistakes, numbers_in, top_label_errors


def test_numbers_in_14(says):
    def promise_over_truth(learner):
        run = gv.classify(learner, *gv.digits())
        U = run.best_comparator()
        return (run.comparator_losses(U).sum() + run.bound(U)) / run.expected_mistakes.sum()

    assert round(promise_over_truth(gv.Gaptron("hinge"))) == 2
    assert 1 < promise_over_truth(gv.Gaptron("smooth_hinge")) < 1.25
    for logistic in gv.Gaptron("logistic"), gv.SoftmaxDecoding():
        assert round(promise_over_truth(logistic)) == 3
    says("about twice the expected", "less than 25% above", "three times as large")
    says("From four passes on", "even eight are too few")
    bounded = gv.promise_on_digits.draw().update

    def is_vacuous(learner, passes):
        rounds, _, bound, *_ = numbers_in(bounded(learner, passes).replace(",", ""))
        return bound > rounds

    assert [is_vacuous("randomized decoding", n) for n in (1, 3, 4, 8)] == [1, 1, 0, 0]
    assert is_vacuous("logistic", 8)
    rounds, _, _, loss, _ = numbers_in(bounded("randomized decoding", 1).replace(",", ""))
    assert loss / rounds == pytest.approx(1, abs=0.01)
    says("loss alone is about 1 per round")
    x, y = raw = gv.digits()
    run = gv.classify(gv.Gaptron("hinge"), x, y)
    U = run.best_comparator()
    assert round(run.bound(U), -2) == 400  # as exercise 12.1 says
    says(f"between {np.sum((x @ U.T).argmax(1) != y)} and {run.comparator_losses(U).sum():.0f}")
    centred = normalize([row - x[:t].mean(0) if t else row for t, row in enumerate(x)]), y
    for learner in gv.Gaptron("hinge"), gv.Perceptron():
        says(f"from {mistakes(learner, raw).mean():.0%} to {mistakes(learner, centred).mean():.0%}")
    tops = [top_label_errors(gv.Gaptron(loss), raw) for loss in ("hinge", "smooth_hinge")]
    assert max(tops) < mistakes(gv.Perceptron(), raw).mean()


def test_the_comparator_s_loss_does_not_hide_the_line_of_every_round_wrong():
    lines = {line.get_label(): line for line in gv.promise_on_digits.draw().figure.axes[0].lines}
    assert lines["every round wrong"].get_zorder() > lines["U's loss"].get_zorder()


def test_the_race_in_14(says):
    race = gv.who_wins.draw().update

    def error_rates(K, noise):
        """As they are printed: with guessing, and without."""
        halves = race(K, noise).split("With no guessing")
        return [dict(re.findall(r"[:,] ([A-Za-z ]+) ([\d.]+)%", half)) for half in halves]

    found = {(K, noise): error_rates(K, noise) for K in (3, 10) for noise in (0.15, 0)}
    for (K, noise), (guessing, plain) in found.items():
        best = min(plain, key=lambda name: float(guessing[name]))
        says(
            f"| {K} | {noise:.0%} | {guessing['Perceptron']}% | {best}, {guessing[best]}% "
            f"| {plain[best]}% |"
        )
        either_hinge = max(float(plain["hinge"]), float(plain["smooth hinge"]))
        assert either_hinge < min(map(float, guessing.values()))

    guessing, _ = found[10, 0.15]
    assert min(guessing, key=lambda name: float(guessing[name])) == "Perceptron"
    says("all three end behind the Perceptron")

    guessing, plain = found[3, 0.15]
    assert max(guessing, key=lambda name: float(guessing[name])) == "Perceptron"
    assert round(float(guessing["Perceptron"]) / 15) == 2
    pixels, labels = gv.digits()
    rng = np.random.default_rng(0)
    drawn = rng.choice(np.flatnonzero(labels < 3), 10_000)
    stream = pixels[drawn], changed_labels(labels[drawn], 3, 0.15, rng)
    says(
        "about twice the noise",
        f"the smooth hinge is best, with {guessing['smooth hinge']}%",
        f"no guessing err in {plain['smooth hinge']}% of the rounds",
        f"{np.mean(stream[1] != labels[drawn]):.1%} of the labels in this stream",
        f"从 {guessing['smooth hinge']}% 降到 {plain['smooth hinge']}%",
    )

    # The chapter's own learner takes Gaptron's steps, and is the curve of the right panel.
    (cell,) = (cell for cell in read(CHAPTERS[14]).cells if "def no_guessing" in cell.source)
    exec(cell.source, defined := {"gv": gv})
    run = gv.classify(defined["no_guessing"](3), *stream)
    assert np.allclose(run.weights, gv.classify(gv.Gaptron("smooth_hinge"), *stream).weights)
    assert f"{100 * run.mistakes.mean():.1f}" == plain["smooth hinge"]
    ties = gv.right_angles(400)
    assert mistakes(defined["no_guessing"](2), ties).mean() == 1
    assert mistakes(gv.Gaptron("smooth_hinge"), ties).mean() == pytest.approx(1 / 2, abs=1e-6)
    says("wrong in every round", "Guessing halves its mistakes")
    stuck = gv.classify(defined["no_guessing"](10), pixels, labels, "bandit")
    says(f"it is stuck at {stuck.mistakes.mean():.0%}")
