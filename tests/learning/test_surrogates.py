import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gapviz import Hinge, SmoothHinge, margin_curves
from gapviz.learning.arrays import outer
from gapviz.learning.losses.surrogates import SURROGATES, surrogate_gap

each_loss = pytest.mark.parametrize("loss", SURROGATES.values(), ids=list(SURROGATES))
scores = st.lists(st.floats(-4, 4) | st.sampled_from([0, 0.5, 1, -50]), min_size=2, max_size=8)


@each_loss
def test_gradient_matches_finite_differences(loss):
    rng = np.random.default_rng(1)
    for _ in range(100):
        W = rng.normal(size=(4, 3)) / 2
        x = rng.normal(size=3)
        y = rng.integers(4)
        nudges = 1e-6 * np.eye(12).reshape(4, 3, 4, 3)
        numeric = (loss.value((W + nudges) @ x, y) - loss.value((W - nudges) @ x, y)) / 2e-6
        assert outer(loss.gradient(W @ x, y), x) == pytest.approx(numeric, abs=1e-6)


@each_loss
@given(scores)
def test_no_gap_is_positive_at_the_theorems_rate(loss, s):
    s = np.array(s, float)
    K = len(s)
    assert 0 <= loss.gap_map(s) <= 1
    for y in range(K):
        assert surrogate_gap(loss, s, y, loss.eta(K, 3), 3) <= 1e-12
        assert (s.argmax() != y) <= loss.value(s, y) + 1e-12 <= loss.ordinary_value(s, y) + 2e-12


@each_loss
def test_huge_scores_do_not_overflow(loss):
    s = np.array([1e4, -1e4, 0])
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        values = [surrogate_gap(loss, s, y, 0.1, 1) for y in range(3)]
    assert np.isfinite(values).all() and loss.value(s, 1) >= 2e4


def test_ties_go_to_the_lowest_index():
    assert Hinge().gradient(np.zeros(4), 2).tolist() == [1, 0, -1, 0]
    assert Hinge().gradient(np.zeros(4), 0).tolist() == [-1, 1, 0, 0]


@given(st.floats(-2, 2))
def test_the_matrix_at_an_eighth_is_the_picture_at_a_quarter(z):
    curves = margin_curves(z, eta=1 / 4)
    gap = surrogate_gap(SmoothHinge(), np.array([0, z]), 1, 1 / 8, 1)
    assert gap == pytest.approx(curves.randomized - curves.surrogate, abs=1e-12)
