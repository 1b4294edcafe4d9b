import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import binom

import gapviz as gv

shapes = st.tuples(st.integers(1, 25), st.integers(1, 12))
unit_tables = arrays(float, shapes, elements=st.floats(0, 1) | st.sampled_from([0.0, 1.0]))


@given(st.integers(1, 30), st.integers(0, 10**6))
def test_cover_beats_every_deterministic_strategy(T, salt):
    strategy = lambda past: hash((salt, *past.tolist())) % 2
    run = gv.play_bits(strategy, "sees the probabilities", T)
    assert (run.guesses != run.bits).all() and run.best_constant[-1] <= T // 2
    assert run.regret[-1] >= T / 2


def covers_strategy(T):
    def strategy(past):
        ones = np.arange(T - len(past))
        lead = 2 * (past.sum() + ones) - (T - 1)
        return binom.pmf(ones, ones[-1], 0.5) @ (1 + np.sign(lead)) / 2

    return strategy


@pytest.mark.parametrize("T, value", [(2, 0.5), (10, 1.23046875), (100, 3.979462)])
def test_the_minimax_value_is_attained_on_every_sequence(T, value):
    for adversary in ("fixed in advance", "sees the probabilities", [0] * T):
        run = gv.play_bits(covers_strategy(T), adversary, T)
        assert run.regret[-1] == pytest.approx(value, abs=1e-6)
    assert gv.play_bits(covers_strategy(T), "sees the draw", T).regret[-1] >= T / 2


def test_no_strategy_beats_the_minimax_value_on_average():
    lean = lambda past: np.clip(0.5 + past.sum() / 5 - len(past) / 10, 0, 1)
    regrets = [gv.play_bits(lean, bits).regret[-1] for bits in itertools.product((0, 1), repeat=10)]
    assert np.mean(regrets) == pytest.approx(1.23046875)


@pytest.mark.parametrize("nonsense", [None, 1.5, -0.1, "1", np.nan, [0.5, 0.5], ..., 1j])
def test_nonsense_from_a_strategy_names_the_round(nonsense):
    with pytest.raises(ValueError, match="In round 4, the strategy returned"):
        gv.play_bits(lambda past: nonsense if len(past) == 3 else 0.5, "sees the draw")


def test_a_strategy_that_fails_or_rewrites_the_past_names_the_round():
    with pytest.raises(IndexError, match="round 1"):
        gv.play_bits(lambda past: past[-1], "fixed in advance")
    with pytest.raises(ValueError, match="read-only"):
        gv.play_bits(lambda past: past.fill(0), "fixed in advance")


@given(arrays(bool, shapes), st.integers(0, 99))
def test_mistake_bounds(advice, choice):
    N = advice.shape[1]
    slow, fast = (
        gv.play_hypotheses(who(), advice, advice[:, choice % N])
        for who in (gv.Consistent, gv.Halving)
    )
    assert slow.losses.sum() <= N - 1 and fast.losses.sum() <= math.floor(math.log2(N))
    assert (slow.version_space == fast.version_space).all()
    sizes = np.r_[N, fast.version_space.sum(1)]
    assert (2 * sizes[1:] <= sizes[:-1])[fast.losses == 1].all()


def test_both_mistake_bounds_are_attained():
    contradict = lambda t, prediction: 1 - prediction
    assert gv.play_hypotheses(gv.Consistent(), np.eye(16)[:15], contradict).losses.sum() == 15
    every_pattern = np.array(list(itertools.product((0, 1), repeat=4))).T
    assert gv.play_hypotheses(gv.Halving(), every_pattern, contradict).losses.sum() == 4


def test_an_emptied_version_space_names_the_round():
    with pytest.raises(ValueError, match="No hypothesis is perfect.*round 2"):
        gv.play_hypotheses(gv.Halving(), [[0, 1], [1, 0], [1, 1]], [0, 0, 1])


@given(unit_tables, st.floats(0.01, 20))
def test_exponential_weights_bound(losses, eta):
    T, N = losses.shape
    assert (
        gv.play_experts(gv.ExponentialWeights(eta), losses).regret[-1]
        <= np.log(N) / eta + eta * T / 8 + 1e-9
    )
    punish = lambda t, P: np.median(P) <= P
    for run in (
        gv.play_experts(gv.ExponentialWeights(), world, T, N) for world in (losses, punish)
    ):
        assert run.regret[-1] <= np.sqrt(T * np.log(N) / 2) + 1e-9


@pytest.mark.long
def test_exponential_weights_does_not_underflow_in_a_million_rounds():
    losses = np.repeat([[1, 0.5], [0.4, 1]], 500_000, axis=0)
    run = gv.play_experts(gv.ExponentialWeights(1), losses)
    assert run.predictions[499_999].tolist() == [0, 1] and run.predictions[-1].tolist() == [1, 0]
    assert 0 <= run.regret[-1] < 2


@settings(deadline=None)
@given(unit_tables, st.booleans(), st.integers(0, 99))
def test_square_loss_bounds(advice, hostile, seed):
    T, N = advice.shape
    outcomes = (lambda t, q: q < 0.5) if hostile else np.random.default_rng(seed).random(T)
    assert (
        gv.play_forecasts(gv.WeightedAverage(), advice, outcomes).regret.max()
        <= 2 * np.log(N) + 1e-9
    )
    assert (
        gv.play_forecasts(gv.Aggregating(), advice, outcomes).regret.max() <= np.log(N) / 2 + 1e-9
    )


def test_doubling_wraps_a_learner_of_another_game():
    doubled = gv.Doubling(lambda n: gv.ExponentialWeights(np.sqrt(8 * np.log(2) / n)))
    run = gv.play_experts(doubled, np.tile([0, 1], (300, 1)))
    assert (np.flatnonzero(run.predictions[:, 0] == 0.5) + 1).tolist() == [2**k for k in range(9)]
    assert (run.regret <= 3.42 * np.sqrt(np.arange(1, 301) * np.log(2) / 2)).all()


@pytest.mark.parametrize(
    "play, cause",
    [
        (lambda: gv.play_experts(gv.ExponentialWeights(), [[0, 1], [0, 2]]), "round 2 has"),
        (lambda: gv.play_experts(gv.ExponentialWeights(), lambda t, P: P), "sizes"),
        (
            lambda: gv.play_experts(gv.ExponentialWeights(), lambda t, P: t * P, 9, 2),
            "round 3, the adversary",
        ),
        (lambda: gv.play_hypotheses(gv.Halving(), [[0, 1]], [0, 1]), "Unequal lengths"),
        (lambda: gv.play_hypotheses(gv.Halving(), [[0, 1]], [[0, 1]]), "1 per round"),
        (lambda: gv.play_bits(lambda past: 0, "Bo"), "Unknown adversary"),
        (lambda: gv.play_bits(lambda past: 0, "sees the draw", T=0), "at least 1"),
        (lambda: gv.ExponentialWeights(-1), "negative"),
    ],
)
def test_bad_games_are_named(play, cause):
    with pytest.raises(ValueError, match=cause):
        play()
