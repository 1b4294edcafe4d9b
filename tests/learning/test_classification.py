import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize

from gapviz import Gaptron, Perceptron, arc_centres, classify, digits, right_angles, three_arcs
from gapviz.learning.learners.classifiers import Sizes

SIX = [(1, 0), (0, 1), (0.6, 0.8), (1, 0), (-0.6, 0.8), (0, 1)], [0, 1, 2, 0, 1, 1]
each_loss = pytest.mark.parametrize("loss", ["logistic", "hinge", "smooth_hinge"])


@pytest.mark.parametrize(
    "loss, on_six, on_digits, on_arcs",
    [
        ("logistic", 4, 1617.300, 0.17),
        ("hinge", 3.771852, 554.961, 0.17),
        ("smooth_hinge", 3.685382, 1053.874, 0.13),
    ],
)
def test_reference_mistakes(loss, on_six, on_digits, on_arcs):
    expected = lambda stream: classify(Gaptron(loss), *stream).expected_mistakes
    assert expected(SIX).sum() == pytest.approx(on_six, abs=1e-6)
    assert expected(digits()).sum() == pytest.approx(on_digits, abs=1e-3)
    assert expected(three_arcs()).mean() == pytest.approx(on_arcs, abs=0.01)


def test_reference_logistic_losses_and_perceptron():
    assert classify(Gaptron("logistic"), *SIX).losses.sum() == pytest.approx(9.131217, abs=1e-6)
    assert classify(Gaptron("logistic"), *digits()).losses.sum() == pytest.approx(4757.03, abs=1e-3)
    assert classify(Perceptron(), *digits()).mistakes.sum() == 307
    assert classify(Perceptron(), *three_arcs()).mistakes.mean() == pytest.approx(0.2, abs=0.01)


def test_right_angles_force_root_T_on_the_perceptron_but_not_on_gaptron():
    run = classify(Perceptron(), *right_angles(400))
    U = run.weights / (2 * np.linalg.norm(run.weights[1]))
    assert run.mistakes.sum() == 400
    assert run.surrogate_regret(U, "hinge")[-1] == pytest.approx(20, abs=1e-4)
    for loss, share in [("hinge", 0.5), ("smooth_hinge", 0.5), ("logistic", 0.75)]:
        replay = classify(Gaptron(loss), *right_angles(400))
        assert replay.expected_mistakes.mean() == pytest.approx(share, abs=1e-4)


def adversarial(loss, K, T, rng):
    """In each round, the candidate example and label that Gaptron is worst prepared for."""
    learner = Gaptron(loss)
    rows = []
    labels = []
    learner.start(Sizes(T, K, 2, 1))
    for _ in range(T):
        candidates = [np.array([np.cos(a), np.sin(a)]) for a in rng.uniform(0, 7, 5)]
        rounds = [(x, y) for x in candidates for y in range(K)]
        x, y = min(
            rounds, key=lambda r: learner.predict(r[0])[r[1]] + learner.loss.value(learner.s, r[1])
        )
        learner.predict(x)
        learner.update(x, y, 1)
        rows.append(x)
        labels.append(y)
    return rows, labels


@each_loss
@settings(max_examples=20, deadline=None)
@given(st.integers(0, 10**6), st.integers(2, 5), st.booleans(), st.sampled_from([0, 0.2]))
def test_theorem_holds_against_the_hardest_comparator(loss, seed, K, hostile, gamma):
    rng = np.random.default_rng(seed)
    rows = rng.normal(size=(60, 2)) * 10.0 ** rng.integers(-1, 2)
    stream = (
        adversarial(loss, K, 60, rng)
        if hostile
        else (rows, (rows @ rng.normal(size=(2, K))).argmax(1))
    )
    run = classify(Gaptron(loss, gamma=gamma), *stream, classes=range(K))
    room = lambda U: run.bound(U.reshape(K, 2)) - run.surrogate_regret(U.reshape(K, 2))[-1]
    assert run.gaps.max() <= 1e-12
    assert minimize(room, run.weights.ravel()).fun >= -1e-9


@pytest.mark.parametrize(
    "loss, constant", [("logistic", 3 / np.log(2)), ("hinge", 9 / 4), ("smooth_hinge", 6)]
)
def test_bound_is_the_theorems_constant(loss, constant):
    run = classify(Gaptron(loss), 5 * np.array(SIX[0]), SIX[1])
    assert run.bound(arc_centres()) == pytest.approx(constant * 25 * 3)


def test_outside_the_theorem_runs_but_claims_no_bound():
    for learner, options in [
        (Gaptron(eta=1), {}),
        (Gaptron(eta=0), {}),
        (Gaptron(), {"norm_bound": 0.5}),
        (Perceptron(), {}),
    ]:
        run = classify(learner, *SIX, **options)
        assert run.bound(arc_centres()) is None and "No bound" in repr(run)
    assert classify(Gaptron(eta=1), *SIX).gaps.max() > 0
    assert classify(Gaptron(eta=0.01), *SIX).bound(arc_centres()) == pytest.approx(150)
    assert classify(Gaptron(), *digits(), norm_bound=1).why_no_bound is None


def test_draws_follow_the_probabilities_and_the_seed():
    first, again, other = (classify(Gaptron(), *digits(), seed=seed) for seed in (0, 0, 1))
    assert (first.mistakes == again.mistakes).all() and (first.mistakes != other.mistakes).any()
    assert (first.weights == other.weights).all()
    assert abs(first.mistakes.sum() - first.expected_mistakes.sum()) < 80


class Echo:
    def __init__(self, answer):
        self.answer = answer
        self.seen = []

    def predict(self, x):
        return self.answer

    def update(self, x, label, weight):
        self.seen.append((label, weight))


def test_a_students_class_plays_on_a_copy():
    mine = Echo([1, 0, 0])
    run = classify(mine, *SIX)
    assert run.mistakes.tolist() == [0, 1, 1, 0, 1, 1]
    assert run.learner.seen == [(y, 1) for y in SIX[1]] and mine.seen == []


@pytest.mark.parametrize("answer", [1, None, [1, 0], [1, 1, -1], [1, 1, 1], [np.nan, 0, 1], "abc"])
def test_nonsense_from_a_learner_names_the_round(answer):
    with pytest.raises(ValueError, match="In round 1, predict returned"):
        classify(Echo(answer), *SIX)


@pytest.mark.parametrize(
    "make, cause",
    [
        (lambda: Gaptron(eta=-0.1), "eta.*negative"),
        (lambda: Gaptron(eta=np.nan), "eta.*finite"),
        (lambda: Gaptron(gamma=2), "gamma"),
        (lambda: Gaptron("square"), "Unknown loss 'square'.*smooth_hinge"),
        (lambda: classify(Gaptron(), *SIX, runs=0), "runs"),
        (lambda: classify(Gaptron(), *SIX, runs=10**7), "runs × rounds is 60,000,000"),
        (lambda: classify(Gaptron(), *SIX, classes=range(1001)), "classes is 1,001"),
        (lambda: Gaptron(D=0), "D must"),
        (lambda: classify(Gaptron, *SIX), r"Gaptron\(\)"),
        (lambda: classify(Gaptron(), *SIX, feedback="some"), "feedback"),
        (lambda: classify(Gaptron(), *SIX, norm_bound=0), "norm_bound"),
        (lambda: classify(Gaptron(), *SIX).bound(np.eye(2)), "one row per class"),
    ],
)
def test_bad_options_are_named(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
