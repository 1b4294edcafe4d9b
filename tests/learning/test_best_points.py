"""The comparators that need a solver, each against another way of finding it."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog, minimize_scalar
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

import gapviz as gv
from gapviz.learning.domains import Ball, Simplex

RNG = np.random.default_rng(0)
INPUTS = np.linspace(0, 100, 60)
TARGETS = np.sin(INPUTS / 10) + RNG.normal(0, 0.1, 60)
X = RNG.normal(size=(80, 4))
SIGNS = np.sign(X @ [2, -1, 0, 1] + RNG.normal(size=80))
MISS = (lambda w, x, y: abs(x @ w - y), lambda w, x, y: np.sign(x @ w - y) * x)
WEALTH = (lambda w, r: -np.log(r @ w), lambda w, r: -r / (r @ w))
LOGISTIC = (
    lambda w, x, y: np.logaddexp(0, -y * (x @ w)),
    lambda w, x, y: -y * x * expit(-y * (x @ w)),
)


def by_linear_programming(x, y):
    """The least total absolute loss over all w, from the dual program."""
    return -linprog(-y, A_eq=x.T, b_eq=np.zeros(x.shape[1]), bounds=(-1, 1)).fun


def least_total(losses, **where):
    run = gv.play_convex(gv.OGD(0.1), losses, **where)
    least = run.sequence.values(run.best_comparator()).sum()
    (regret,) = run.regret_after(np.array([losses.T - 1]))
    assert least == pytest.approx(run.losses.sum() - regret, abs=1e-12 * run.losses.sum() + 1e-9)
    return least


@pytest.mark.parametrize(
    "features, tame, radius",
    [
        (np.vander(INPUTS, 6), np.vander(INPUTS / 50 - 1, 6), 10),
        (np.vander(INPUTS, 10), np.vander(INPUTS / 50 - 1, 10), 10),
        (np.c_[np.ones(60), 1.7e9 + 1e5 * INPUTS], np.vander(INPUTS, 2), 1e4),
        (np.c_[np.ones(60), 1.7e12 + 1e5 * INPUTS], np.vander(INPUTS, 2), np.inf),
        (np.c_[INPUTS, INPUTS, 0 * INPUTS, np.ones(60)], np.vander(INPUTS, 2), np.inf),
    ],
)
def test_badly_scaled_columns_fit_as_well_as_tame_ones_with_the_same_span(features, tame, radius):
    best = by_linear_programming(tame, TARGETS)
    assert least_total(gv.Absolute(features, TARGETS), radius=radius) == pytest.approx(best)


def test_a_column_that_occurs_twice_changes_nothing():
    twice = least_total(gv.Absolute(np.c_[X, X[:, 0]], SIGNS), radius=np.inf)
    assert twice == pytest.approx(by_linear_programming(X, SIGNS), rel=1e-9)


def test_absolute_loss_with_many_columns():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(300, 30))
    y = x @ rng.normal(size=30) + rng.normal(size=300)
    ours = gv.Absolute(x, y).best_point(Ball(100), 300)
    assert abs(x @ ours - y).sum() == pytest.approx(by_linear_programming(x, y), rel=1e-9)


def test_absolute_loss_on_the_simplex_agrees_with_linear_programming():
    y = X @ [0.5, 0.6, -0.2, 0.1] + SIGNS / 10
    rows = np.block([[X, np.eye(80), -np.eye(80)], [np.ones(4), np.zeros(160)]])
    best = linprog(np.r_[np.zeros(4), np.ones(160)], A_eq=rows, b_eq=np.r_[y, 1])
    assert least_total(gv.Absolute(X, y), domain="simplex") == pytest.approx(best.fun, rel=1e-9)


def test_huge_columns_do_not_spoil_the_best_point_of_the_simplex():
    # A further column can be given no weight, so it cannot raise the least total.
    few, many = (
        gv.Absolute(np.vander(INPUTS, d), TARGETS).least_totals(Simplex(), np.arange(60))
        for d in (3, 10)
    )
    assert (many <= few * (1 + 1e-7) + 1e-12).all()


def test_absolute_loss_on_a_small_disc_agrees_with_a_search_of_its_edge():
    x = X[:, :2]
    total = lambda angle: abs(x @ [np.cos(angle), np.sin(angle)] / 4 - SIGNS).sum()
    edge = minimize_scalar(total, bounds=(-2, 1), options={"xatol": 1e-12})
    assert least_total(gv.Absolute(x, SIGNS), radius=1 / 4) == pytest.approx(edge.fun, rel=1e-9)


def test_a_loss_of_one_s_own_copes_with_columns_of_very_different_sizes():
    x = X * [1e-3, 1e-1, 10, 1e3]
    ours = gv.Convex(*MISS, x, SIGNS).least_totals(Ball(1e5), np.array([79]))
    assert ours == pytest.approx(by_linear_programming(x, SIGNS), rel=1e-5)


def test_a_short_game_s_regret_is_an_array():
    run = gv.play_convex(gv.OGD(1), gv.Absolute(np.ones(5), [1, 9, 2, 8, 3]), np.inf)
    assert type(run.regret) is np.ndarray
    assert run.losses.cumsum() - run.regret == pytest.approx([0, 8, 8, 14, 14])


def test_a_costly_regret_solves_only_what_is_asked_and_acts_as_an_array(monkeypatch):
    asked = []
    monkeypatch.setattr(gv.Absolute, "best_point", lambda _, S, t: asked.append(t) or np.zeros(1))
    run = gv.play_convex(gv.OGD(1), gv.Absolute(np.ones(2000), np.ones(2000)))
    assert (run.regret[[0, -1]].tolist(), run.regret[-1], asked) == ([0, -1999], -1999, [1, 2000])
    assert (run.regret / 2 == -np.arange(2000) / 2).all() and run.regret.shape == (2000,)
    assert pd.DataFrame({"regret": run.regret}).regret.tolist() == list(range(0, -2000, -1))
    assert run.regret.max() == 0 and np.diff(run.regret).min() == -1 and len(asked) == 2000


@pytest.mark.parametrize(
    "where", [{"radius": 0.01}, {"radius": 0.5}, {"radius": 100}, {"domain": "simplex"}]
)
def test_a_loss_with_corners_agrees_with_absolute_loss(where):
    ours = least_total(gv.Convex(*MISS, X, SIGNS), **where)
    assert ours == pytest.approx(least_total(gv.Absolute(X, SIGNS), **where), rel=1e-5)


def test_logistic_regression_agrees_with_scikit_learn():
    run = gv.play_convex(gv.OGD(0.3), gv.Convex(*LOGISTIC, X, SIGNS), radius=50)
    fitted = LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-10).fit(X, SIGNS)
    assert run.best_comparator() == pytest.approx(fitted.coef_[0], abs=1e-2)


def test_the_best_bet_on_horses_is_their_share_of_wins_though_the_edge_has_infinite_loss():
    winners = np.eye(3)[[0, 1, 0, 2, 0, 1, 0, 0, 1, 0]]
    run = gv.play_convex(gv.OGD(0.01), gv.Convex(*WEALTH, winners), domain="simplex")
    assert run.best_comparator() == pytest.approx([0.6, 0.3, 0.1], abs=1e-3)
    assert run.points[0] == pytest.approx([1 / 3] * 3) and run.points.sum(1) == pytest.approx(1)


@pytest.mark.parametrize("learner", [gv.FTL(), gv.FTRL(0.2), gv.OGD(0.2), gv.Doubling(gv.OGD)])
def test_linear_losses_on_the_simplex_are_the_experts_game(learner):
    run = gv.play_convex(learner, gv.Linear(X), domain="simplex")
    assert run.regret == pytest.approx(run.losses.cumsum() - X.cumsum(0).min(1))
    assert run.points[0] == pytest.approx([1 / 4] * 4) and run.points.min() >= 0


def test_the_projection_onto_the_simplex_is_the_nearest_point():
    squares = gv.Convex(lambda w, y: (w - y) @ (w - y) / 2, lambda w, y: w - y, X[:3])
    ours, theirs = (
        least_total(losses, domain="simplex") for losses in (gv.Quadratic(X[:3]), squares)
    )
    assert ours == pytest.approx(theirs, rel=1e-5)


@pytest.mark.parametrize(
    "losses, where, cause",
    [
        ((LOGISTIC[0], lambda w, x, y: -LOGISTIC[1](w, x, y)), {}, "check its sign"),
        ((LOGISTIC[0], lambda w, x, y: 1), {}, "round 1, the loss's gradient"),
        ((lambda w, x, y: w, LOGISTIC[1]), {}, "round 1, the loss's value"),
        (LOGISTIC, {"radius": np.inf}, "radius is finite"),
        (LOGISTIC, {"domain": "cube"}, "'simplex'"),
        (LOGISTIC, {"domain": "simplex", "radius": 2}, "no radius"),
    ],
)
def test_mistakes_in_a_loss_of_one_s_own_are_named(losses, where, cause):
    with pytest.raises(ValueError, match=cause):
        gv.play_convex(gv.OGD(0.1), gv.Convex(*losses, X, SIGNS), **where).regret[-1]


def test_a_loop_s_variable_in_a_loss_gives_the_right_regret_or_an_error():
    shift = [0]
    losses = gv.Convex(lambda w, x: (w - x) @ (w - x) + shift[0], lambda w, x: 2 * (w - x), X[:9])
    unread, before = (gv.play_convex(gv.OGD(0.1), losses) for _ in range(2))
    regret = before.regret[-1]
    shift[0] = 1
    assert gv.play_convex(gv.OGD(0.1), losses).regret[-1] == pytest.approx(regret)
    with pytest.raises(ValueError, match="no longer the one that was played"):
        unread.regret[-1]


@pytest.mark.parametrize("kind", [gv.Absolute, lambda *data: gv.Convex(*MISS, *data)])
def test_a_loss_s_tables_must_have_the_same_rows(kind):
    with pytest.raises(ValueError, match="different orders"):
        kind(pd.DataFrame(X)[::-1], pd.Series(SIGNS))


def test_a_run_can_be_pickled():
    run = gv.play_convex(gv.OGD(0.1), gv.Absolute(np.ones(2000), np.ones(2000)))
    assert run.regret[0] == 1 and pickle.loads(pickle.dumps(run)).regret[-1] == run.regret[-1]


def mistake_bound(run, U, eta):
    return run.comparator_losses(U, "hinge").sum() + np.sum(U**2) / (2 * eta)


@pytest.mark.parametrize(
    "loss", ["hinge", gv.Design("max(1 - m, 0)", "max(0, 1 - K*m_star)", "1/K")]
)
@pytest.mark.parametrize("occurring, K", [([0, 1, 2], 3), ([0, 1], 3), ([0, 2], 4), ([1], 3)])
def test_the_hinge_s_comparator_is_the_svm_even_if_a_class_never_occurs(loss, occurring, K):
    x, y = gv.three_arcs(600, noise=0)
    stream = x[np.isin(y, occurring)], y[np.isin(y, occurring)]
    run = gv.classify(gv.Gaptron(loss, eta=0.2), *stream, classes=range(K))
    # An example x = 0 of each class tells the machine about that class, and moves no weight.
    svm = LinearSVC(C=0.2, multi_class="crammer_singer", fit_intercept=False)
    svm.fit(np.pad(stream[0], ((0, K), (0, 0))), np.r_[stream[1], range(K)])
    assert mistake_bound(run, run.best_comparator(), 0.2) == pytest.approx(
        mistake_bound(run, svm.coef_, 0.2), rel=5e-3
    )


def test_the_fit_is_as_good_for_long_rows():
    x, y = gv.three_arcs(300)
    run = gv.classify(gv.Perceptron(), 1000 * x, y)
    assert mistake_bound(run, run.best_comparator(eta=0.5), 0.5) < 58.05


def test_a_comparator_is_fitted_for_any_learner():
    stream = gv.three_arcs(200)
    run = gv.classify(gv.Perceptron(), *stream)
    fitted = lambda *settings: gv.classify(gv.Gaptron(*settings), *stream).best_comparator()
    assert run.best_comparator() == pytest.approx(fitted("hinge"))
    assert run.best_comparator("logistic", eta=5) == pytest.approx(fitted("logistic", 5))
