"""EG, AdaGrad, optimistic OGD and adaptive Gaptron: reference values, bounds and attacks."""

import itertools

import numpy as np
import pytest
from matplotlib.text import Text
from scipy.optimize import minimize

import gapviz as gv

each_seed = pytest.mark.parametrize("seed", range(12))


def random_game(seed):
    """Linear, quadratic or absolute losses, of any scale, with a drift."""
    rng = np.random.default_rng(seed)
    T, d = rng.integers([5, 2], [60, 6])
    moves = 10 ** rng.uniform(-2, 2) * (rng.normal(size=(T, d)) + rng.normal(size=d))
    kinds = gv.Linear(moves), gv.Quadratic(moves), gv.Absolute(moves, rng.normal(size=T))
    return kinds[seed % 3], 10 ** rng.uniform(-1.5, 0.5)


def gradients(run):
    return np.array([run.sequence.reveal(t, w).gradient(w) for t, w in enumerate(run.points)])


def holds(regret, bound):
    return np.all(np.asarray(regret) <= bound * (1 + 1e-6) + 1e-6)


@pytest.mark.parametrize(
    "learner, slopes, regret",
    [
        (gv.AdaGrad(), gv.zigzag(100), 13.9727),
        (gv.OptimisticOGD(0.1), np.ones(100), 4.6),
        (gv.OptimisticOGD(0.1), gv.zigzag(100), 15.3),
    ],
)
def test_reference_values(learner, slopes, regret):
    assert gv.play_convex(learner, gv.Linear(slopes)).regret[-1] == pytest.approx(regret, abs=1e-4)


@each_seed
def test_the_bound_of_eg(seed):
    losses, eta = random_game(seed)
    run = gv.play_convex(gv.EG(eta), losses, domain="simplex")
    squares = abs(gradients(run)).max(1) ** 2
    assert holds(run.regret, np.log(losses.d) / eta + eta / 2 * squares.cumsum())


@each_seed
@pytest.mark.parametrize("game, diameter", [({"radius": 3}, 6), ({"domain": "simplex"}, 2**0.5)])
def test_the_bound_of_adagrad(seed, game, diameter):
    run = gv.play_convex(gv.AdaGrad(), random_game(seed)[0], **game)
    assert holds(run.regret, diameter * np.sqrt(2 * (gradients(run) ** 2).sum(1).cumsum()))


@each_seed
def test_the_bound_of_optimistic_ogd(seed):
    losses, eta = random_game(seed)
    run = gv.play_convex(gv.OptimisticOGD(eta), losses, radius=2)
    errors = np.diff(gradients(run), axis=0, prepend=0)
    assert holds(run.regret, 4 / (2 * eta) + eta / 2 * (errors**2).sum(1).cumsum())


def test_eg_is_exponential_weights_and_recovers_a_weight_that_underflowed():
    losses = np.random.default_rng(0).random((30, 4))
    points = gv.play_convex(gv.EG(0.4), gv.Linear(losses), domain="simplex").points
    assert np.allclose(points, gv.play_experts(gv.ExponentialWeights(0.4), losses).predictions)
    there_and_back = gv.Linear([[5000, 0], [0, 5000], [0, 0]])
    assert gv.play_convex(gv.EG(1), there_and_back, domain="simplex").points[-1, 0] == 0.5


@pytest.mark.parametrize("scale", [1e-200, 1e-3, 1e200])
def test_adagrad_is_scale_free_and_waits_for_a_gradient(scale):
    slopes = np.r_[0, 0, gv.zigzag(20)]
    points = lambda k: gv.play_convex(gv.AdaGrad(), gv.Linear(k * slopes)).points
    assert np.allclose(points(scale), points(1)) and not points(1)[:3].any()


@pytest.mark.parametrize(
    "learner, game, found, bound",
    [
        (gv.EG(0.34), {"T": 25, "N": 4}, 7.864, 8.327),
        (gv.AdaGrad(), {"T": 50}, 14.65, 20),
        (gv.OptimisticOGD(0.1), {"T": 100}, 18.3, 24.85),
    ],
)
def test_the_search_comes_near_each_bound_and_stays_under_it(learner, game, found, bound):
    sentence = gv.attack.draw(learner, **game).start()
    assert f"regret of {found}." in sentence and sentence.endswith(f"upper bound is {bound}.")


@pytest.mark.parametrize("learner", [gv.EG(0.8), gv.OGD(0.3), gv.AdaGrad(), gv.FTRL(0.3)])
def test_on_the_simplex_the_search_equals_brute_force(learner):
    play = lambda slopes: gv.play_convex(learner, gv.Linear(slopes), domain="simplex").regret[-1]
    games = itertools.product(itertools.product([1, -1], repeat=2), repeat=4)
    worst = gv.worst_case(learner, T=4, domain="simplex")
    assert worst.regret == pytest.approx(max(map(play, games))) == play(worst.slopes)


@pytest.mark.parametrize("loss", ["logistic", "hinge", "smooth_hinge"])
@pytest.mark.parametrize("stream", [gv.three_arcs(600), gv.right_angles(600)])
def test_adaptive_gaptron_keeps_its_bound_and_its_ball_and_ignores_x(loss, stream):
    run = gv.classify(gv.AdaptiveGaptron(loss, D=1), *stream)
    U = run.best_comparator()
    assert run.surrogate_regret(U).max() <= run.bound(U) and run.gaps.max() <= 1e-12
    assert np.linalg.norm(run.weights) <= 1 + 1e-12
    misled = gv.classify(gv.AdaptiveGaptron(loss, D=1), *stream, norm_bound=1000)
    assert np.array_equal(misled.weights, run.weights) and misled.bound(U) == run.bound(U)


@pytest.mark.parametrize("loss", ["logistic", "hinge"])
@pytest.mark.parametrize("D, noise", [(0.3, 0.1), (50, 0.1), (8, 0), (50, 0)])
def test_its_best_comparator_has_the_least_loss_in_the_ball(loss, D, noise):
    run = gv.classify(gv.AdaptiveGaptron(loss, D), *gv.three_arcs(200, noise))
    total = lambda flat: run.comparator_losses(flat.reshape(3, 2)).sum()
    inside = {"type": "ineq", "fun": lambda flat: D**2 - flat @ flat}
    least = minimize(total, gv.arc_centres().ravel() / 10, constraints=inside).fun
    U = run.best_comparator()
    assert np.linalg.norm(U) <= D * (1 + 1e-9) and total(U) <= 1.01 * least + 0.05


def test_the_constant_of_adaptive_gaptron():
    x, y = gv.three_arcs(50)
    run = gv.classify(gv.AdaptiveGaptron("logistic", D=5), 2 * x, y)
    assert run.bound(np.zeros((3, 2))) == pytest.approx(2 * 3 * 2**2 * 10**2 / np.log(2))
    with pytest.raises(ValueError, match="‖U‖ ≤ 5"):
        run.bound(9 * gv.arc_centres())


def test_adaptive_gaptron_joins_the_league_and_claims_no_bandit_bound():
    learner = gv.AdaptiveGaptron("hinge", D=5)
    assert gv.classify(learner, *gv.three_arcs(50), "bandit").bound(np.zeros((3, 2))) is None
    table = gv.league_table.draw(*gv.three_arcs(50), learners={"mine": learner}, seeds=2)
    assert "mine" in [text.get_text() for text in table.figure.findobj(Text)]


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: gv.play_convex(gv.EG(1), gv.Linear([[1, 0]])), 'domain="simplex"'),
        (lambda: gv.play_convex(gv.AdaGrad(), gv.Quadratic([1]), np.inf), "must be finite"),
        (lambda: gv.OptimisticOGD(0), "above 0"),
        (lambda: gv.classify(gv.AdaGrad(), *gv.three_arcs(9)), "another game"),
        (lambda: gv.worst_case(gv.AdaptiveGaptron("hinge", 1), 5), "another game"),
        (lambda: gv.worst_case(gv.AdaGrad(), 5, N=3), 'domain="simplex"'),
        (lambda: gv.worst_case(gv.EG(1), 5, N=9), "limit is 8"),
        (lambda: gv.worst_case(gv.EG(1), 5, radius=2), "no radius"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
