import numpy as np

import gapviz as gv
from gapviz.learning.margins import gap_failure

from .measuring import mistakes


def test_numbers_in_08(says):
    noisy = gv.three_arcs()
    clean = gv.three_arcs(noise=0)
    run = gv.classify(gv.Gaptron(), *clean)
    U = 1.5 * gv.arc_centres()
    changed = gv.classify(gv.Gaptron(), *noisy).comparator_losses(U)[noisy[1] != clean[1]]
    perceptron = gv.classify(gv.Perceptron(), *noisy)
    sliver = gv.margin_curves(np.linspace(0.9, 1, 10_001), power=1.9)
    q = np.linspace(0, 1, 1001)
    says(
        f"Gaptron settles near {mistakes(gv.Gaptron(), noisy).mean():.0%}",
        f"the Perceptron near {perceptron.mistakes.mean():.0%}",
        f"{mistakes(gv.Perceptron(), clean).sum():.0f} mistakes against about "
        f"{run.expected_mistakes.sum():.0f}",
        f"climbs to about {run.surrogate_regret(U).max():.0f} and stops",
        f"constant bound of {run.bound(U):.1f}",
        f"smooth hinge loss of about {changed.mean():.0f}",
        f"of width ${10 ** gap_failure(1 / 8, 1, 1.9).right_log_width:.4f}$",
        f"about $10^{{{gap_failure(0, 0.1, 1.9).right_log_width:.0f}}}$ wide",
        f"{len(gv.digits()[1]):,} small pictures",
        f"by less than ${np.max(q**1.9 - q**2):.2f}$",
    )
    assert 0 < (sliver.randomized - sliver.surrogate).max() < 0.00001
    assert np.max(q**1.9 - q**2) < 0.02
    assert gap_failure(1 / 8, 0.45, 2).stretches() and not gap_failure(1 / 8, 0.5, 2).stretches()
    assert np.linalg.norm(perceptron.weights, axis=1).max() < 2


def test_the_band_closes_at_a_quarter_in_08(says):
    floor, ceiling = 4 * 0.3, 2 - 4 * 0.3
    says(rf"${floor:g}\le a\le{ceiling:g}$", "runs along the ceiling")
    at_the_limit = gv.margin_curves(np.linspace(0, 1.25, 126), eta=1 / 4)
    assert np.allclose(at_the_limit.randomized, at_the_limit.surrogate)
    beyond = gv.margin_curves(np.array([-0.01, 0.01]), eta=0.3)
    assert np.all(beyond.randomized > beyond.surrogate)


def test_the_comparator_may_not_switch_its_own_hinge_in_08(says):
    run = gv.classify(gv.Gaptron("hinge"), np.ones((1, 1)), [0], classes=[0, 1])
    U = np.array([[0.3], [-0.3]])
    expected = run.expected_mistakes.sum()
    says(f"a regret of ${expected:g}$, above the bound $2\\|U\\|^2={run.bound(U):g}$")
    assert run.surrogate_regret(U)[-1] <= run.bound(U) < expected
