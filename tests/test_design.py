from math import log

import numpy as np
import pytest

import gapviz as gv
from gapviz import Design, largest_eta
from gapviz.learning.losses.surrogates import surrogate_gap

SMOOTH = "1 - 2*m if m <= 0 else (1 - m)**2 if m < 1 else 0"
HINGE = "max(1 - m, 0)"


@pytest.mark.parametrize("K", [2, 3, 5, 10])
def test_reference_table(K):
    table = {
        "logistic": (2 * log(2) ** 2 / K, 4 * log(2) ** 2 / K),
        "hinge": ((K - 1) / K**2, 1 / K),
        "smooth_hinge": (1 / (4 * K),) * 2,
    }
    for loss, rates in table.items():
        found = [largest_eta(loss, n_classes=K, gap_map=which) for which in ("theorem", "best")]
        assert found == pytest.approx(rates, rel=0.01)


@pytest.mark.parametrize(
    "formulas, rate, verdict",
    [
        ((SMOOTH, "(1 - min(1, m_star))**2"), 1 / 8, "Proved: η = 1/8"),
        ((SMOOTH, "max(0, 1/3 - m_star)"), 1 / 24, "Proved: η = 1/24"),
        ((HINGE, "max(0, 1 - K*m_star)", "1/K"), 1 / 2, "Proved: η = 1/2"),
        ((SMOOTH, "0"), 0, "wrong with a lead of 0."),
        ((SMOOTH, "(1 - min(1, m_star))**1.9"), 0, "No usable rate"),
        ((HINGE, "max(0, 1 - m_star)"), 0, "right with a lead of 0.99"),
        (("log2(1 + exp(-m))", "exp(-m_star)"), 0.8744, "Searched, not proved"),
    ],
)
def test_a_design_gets_its_rate_or_a_round_that_breaks_it(formulas, rate, verdict):
    found, sentence = Design(*formulas).answer
    assert found == pytest.approx(rate, rel=1e-3) and verdict in sentence


def test_the_checker_catches_a_notch_that_the_search_steps_over():
    design = Design(SMOOTH, "1 if 0.70001 < m_star < 0.70002 else (1 - min(1, m_star))**2")
    assert largest_eta(design, 2) == pytest.approx(1 / 8)
    assert design.answer[0] == 0 and "0.7000" in design.answer[1]


@pytest.mark.parametrize(
    "formulas, cause",
    [
        (("(1 - m)**2", "0"), "must not rise"),
        (("min(1, max(1 - m, 0))", "0"), "must be convex"),
        (("1 - m", "0"), "never be negative"),
        (("1/(1 + exp(m))", "0"), "must be convex"),
        ((SMOOTH, "(1 - m_star)**2"), "between 0 and 1"),
        ((SMOOTH, "1 - m"), "In the gap map.*unknown name 'm'"),
        ((SMOOTH, "1/m_star"), "denominator"),
        ((SMOOTH, lambda lead: 0), "as text"),
    ],
)
def test_a_design_that_breaks_the_rules_is_refused(formulas, cause):
    with pytest.raises(ValueError, match=cause):
        Design(*formulas)


def test_a_loss_that_overflows_is_not_called_concave():
    assert Design("exp(-200*m)", "0").unproved


def test_a_design_runs_like_the_built_in_loss_but_claims_no_bound():
    design = Design(HINGE, "1 - m_star if m_star <= 1/K else 0", "1/K")
    ours, theirs = (
        gv.classify(gv.Gaptron(loss, eta=0.2), *gv.three_arcs(300)) for loss in (design, "hinge")
    )
    assert ours.gaps == pytest.approx(theirs.gaps) and ours.why_no_bound


@pytest.mark.parametrize("K", [2, 3, 7])
def test_the_steeper_hinge_map_on_random_rounds(K):
    s = np.random.default_rng(0).normal(size=(5000, K)) / K
    design = Design(HINGE, "max(0, 1 - K*m_star)", "1/K")
    assert (
        surrogate_gap(design, s, 0, 1 / K, 1).max()
        <= 1e-12
        < surrogate_gap(design, s, 0, 1.05 / K, 1).max()
    )


@pytest.mark.parametrize(
    "arguments, cause",
    [(("hinge", 1), "from 2"), (("hinge", 10**6), "to 100"), (("hinge", 3, "mine"), "gap_map")],
)
def test_bad_searches_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        largest_eta(*arguments)


LOGISTIC = "log2(1 + exp(-m))"


@pytest.mark.parametrize(
    "formulas, lead",
    [
        ((LOGISTIC, "exp(-0.95*m_star)"), 25),
        ((LOGISTIC, "exp(-0.999*m_star)"), 1100),
        (("log2(1 + exp(-m/100))", "exp(-0.95*m_star/100)"), 2200),
    ],
)
def test_a_gap_that_opens_only_far_out_is_found(formulas, lead):
    design = Design(*formulas)
    assert design.answer[0] == largest_eta(design, 3) == 0
    assert f"right with a lead of {lead}." in design.answer[1]


def test_rounding_far_out_is_not_taken_for_a_gap():
    cancelling = Design("(ln(1 + exp(m)) - m)/ln(2)", "exp(-m_star)")
    assert cancelling.answer[0] == pytest.approx(0.8744, rel=1e-3)


@pytest.mark.parametrize(
    "learner, feedback, cause",
    [
        (gv.Gaptron(Design(SMOOTH, "(1 - min(1, m_star))**2 if K < 3 else 0")), "full", "K = 3"),
        (
            gv.Gaptron(
                Design(SMOOTH, "1 if 0.70001 < m_star < 0.70002 else (1 - min(1, m_star))**2")
            ),
            "full",
            "K = 3",
        ),
        (gv.Gaptron(Design(LOGISTIC, "exp(-0.95*m_star)")), "bandit", "no usable rate"),
        (gv.Gaptron(gv.Hinge(beta=0)), "full", "no usable rate"),
        (gv.Gaptron(gamma=0), "bandit", "γ = 0"),
    ],
)
def test_gaptron_never_runs_at_a_default_rate_of_zero(learner, feedback, cause):
    with pytest.raises(ValueError, match=f"{cause}.*eta="):
        gv.classify(learner, *gv.three_arcs(30), feedback)
    chosen = gv.Gaptron(learner.loss, eta=0.1)
    assert gv.classify(chosen, *gv.three_arcs(30), feedback).weights.any()
