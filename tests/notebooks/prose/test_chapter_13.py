import numpy as np
from scipy.special import softmax

import gapviz as gv

from .measuring import mistakes, top_label_errors


def test_the_two_class_rates_in_13(says):
    hinge = "max(1 - m, 0)"
    theorem = gv.Design(hinge, "1 - m_star if m_star <= 1/K else 0", switch="1/K")
    steeper = gv.Design(hinge, "max(0, 1 - K*m_star)", switch="1/K")
    assert (theorem.answer[0], steeper.answer[0]) == (1 / 4, 1 / 2)
    says(r"rate is $\frac14$ ($\frac12$ for one vector)", r"$\eta=\frac12$ (1 for one vector)")
    logistic = gv.Design("log2(1 + exp(-m))", "exp(-m_star)")
    assert logistic.answer[1].startswith("Searched, not proved")
    says("*searched, not proved*")


def test_numbers_in_13(says):
    arcs, digits = (
        gv.classify(gv.SoftmaxDecoding(), *stream) for stream in (gv.three_arcs(), gv.digits())
    )
    always = 1 - softmax(arcs.scores, 1)[np.arange(20_000), arcs.labels].mean()
    says(
        f"from the {always:.1%} of always drawing to {arcs.expected_mistakes.mean():.1%}",
        f"wrong only {np.mean(digits.scores.argmax(1) != digits.labels):.0%} of the time",
        f"alone errs in {np.mean(arcs.scores.argmax(1) != arcs.labels):.1%} of the rounds, "
        f"against the learner's {arcs.expected_mistakes.mean():.1%}",
    )
    says("the rate is 100 times larger")
    stretched = "1 - m/5 if m <= 0 else (1 - m/10)**2 if m < 10 else 0"
    assert gv.Design(stretched, "(1 - min(1, m_star/10))**2").answer[0] == 100 / 8
    steeper = gv.Design("max(1 - m, 0)", "max(0, 1 - K*m_star)", switch="1/K")
    learners = gv.Gaptron(steeper, eta=2 / 9), gv.Gaptron(steeper), gv.Gaptron("hinge")
    old_rate, new_rate, old_map = (
        mistakes(learner, gv.three_arcs(5000)).sum() for learner in learners
    )
    assert old_rate < new_rate < old_map
    for stream in gv.three_arcs(5000), gv.digits():
        new, old = (mistakes(learner, stream).mean() for learner in learners[1:])
        assert top_label_errors(learners[1], stream) < new < old
        assert top_label_errors(learners[2], stream) < old
    says(
        f"is ${gv.Logistic().eta(1, 1):.3f}$",
        f"={5 * gv.largest_eta('logistic', 5):.3f}$",
        f"approx{1 / (2 * gv.classify(gv.SoftmaxDecoding(), *gv.digits()).learner.eta):.2f}",
    )
