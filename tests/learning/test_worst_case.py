import itertools
from collections import UserList, defaultdict, deque

import numpy as np
import pytest

import gapviz as gv
from gapviz.learning.search import game_search
from gapviz.learning.search.cloning import clone, fingerprint


@pytest.mark.parametrize(
    "learner, regret", [(gv.OGD(0.1), 10), (gv.FTRL(0.1), 10), (gv.FTL(), 99.5)]
)
def test_reference_values(learner, regret):
    found = gv.worst_case(learner, 100)
    assert found.regret == pytest.approx(regret) and "lower bound" in repr(found)
    assert gv.play_convex(learner, gv.Linear(found.slopes)).regret[-1] == found.regret


@pytest.mark.parametrize("T", [4, 9, 16])
def test_gradient_descent_meets_its_bound_at_any_radius(T):
    found = gv.worst_case(gv.OGD(3 / np.sqrt(T)), T, radius=3)
    assert found.regret == pytest.approx(3 * np.sqrt(T))


@pytest.mark.parametrize(
    "learner", [gv.OGD(lambda t: t**-0.5), gv.OGD(0.7), gv.Doubling(lambda n: gv.FTRL(n**-0.5))]
)
def test_no_short_game_on_the_grid_is_worse(learner):
    games = itertools.product([-1, -0.5, 0, 0.5, 1], repeat=5)
    worst = max(gv.play_convex(learner, gv.Linear(slopes)).regret[-1] for slopes in games)
    assert gv.worst_case(learner, 5).regret == pytest.approx(worst)


def test_a_learner_that_forgets_is_searched_by_where_it_stands():
    assert gv.worst_case(gv.OGD(lambda t: 1 / t), 100).regret == pytest.approx(88.05, abs=0.01)


@pytest.mark.parametrize(
    "strategy",
    [
        lambda past: np.clip(0.5 + 0.15 * (2 * past.sum() - len(past)), 0, 1),
        lambda past: 0.2 + 0.6 * past[-1] if len(past) else 0.5,
    ],
)
def test_no_eight_bits_are_worse(strategy):
    worst = max(
        gv.play_bits(strategy, bits).regret[-1] for bits in itertools.product([0, 1], repeat=8)
    )
    found = gv.worst_case(strategy, 8)
    assert found.regret == pytest.approx(worst) == gv.play_bits(strategy, found.bits).regret[-1]


@pytest.mark.parametrize("N", [2, 3])
def test_exponential_weights_is_driven_close_to_its_bound(N):
    found = gv.worst_case(gv.ExponentialWeights(), 100, N=N)
    assert found.losses.shape == (100, N)
    assert 0.94 < found.regret / np.sqrt(50 * np.log(N)) < 1


class Drawing:
    def predict(self):
        return np.random.default_rng().choice([-1, 1])

    def update(self, f):
        pass


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ((Drawing(), 60), "plays differently"),
        ((gv.FTL, 5), r"FTL\(\)"),
        ((gv.FTL(), 0), "whole number"),
        ((gv.FTL(), 10**10), "limit is 2,000"),
        ((gv.FTL(), 5, np.inf), "radius"),
        ((gv.ExponentialWeights(), 5, 1, 100), "limit is 8"),
        ((lambda past: 2, 5), "not a probability"),
    ],
)
def test_bad_searches_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        gv.worst_case(*arguments)


@pytest.mark.parametrize("learner, N", [(gv.Exp3(), 3), (gv.Gaptron(), None), (len, 2)])
def test_a_learner_of_another_game_is_told_which_games_there_are(learner, N):
    with pytest.raises((TypeError, AttributeError, ValueError), match="with N= alone"):
        gv.worst_case(learner, 5, N=N)


class Momentum:
    """The same learner, wherever it keeps its velocity."""

    table = np.ones(3)  # an array has no truth value

    def __init__(self, memory, key):
        self.memory = memory
        self.key = key
        self.w = np.zeros(1)

    def predict(self):
        return self.w

    def update(self, f):
        self.memory[self.key] = self.memory[self.key] / 2 + f.gradient(self.w)[0]
        self.w -= self.memory[self.key] / 4
        self.w.clip(-1, 1, out=self.w)


@pytest.mark.parametrize(
    "memory, key",
    [
        ([0.0], 0),
        ([0.0] * 50, 49),
        (np.zeros(1), 0),
        (np.zeros(50), 49),
        (np.zeros(1, object), 0),
        ({"velocity": 0.0}, "velocity"),
        (defaultdict(float), 0),
        (UserList([0.0]), 0),
    ],
)
def test_no_memory_of_a_learner_leaks_from_one_game_into_another(memory, key):
    found = gv.worst_case(Momentum(memory, key), 12)
    expected = gv.worst_case(Momentum(deque([0.0]), 0), 12)  # this one is left to deepcopy
    assert found.slopes.tolist() == expected.slopes.tolist()
    assert found.regret == expected.regret


def test_a_clone_shares_within_itself_what_the_learner_shares():
    learner = Momentum([0.0], 0)
    learner.points = [learner.w]
    learner.step = learner.update
    learner.rng = np.random.default_rng(3)
    learner.rng.random()
    twin = clone(learner, {})
    assert twin.points[0] is twin.w is not learner.w
    assert twin.step.__self__ is twin
    assert twin.rng.random() == learner.rng.random()


def test_a_fingerprint_tells_one_array_under_two_names_from_two_arrays():
    apart = Momentum(np.zeros(1), 0)
    shared = Momentum(np.zeros(1), 0)
    assert fingerprint(apart) == fingerprint(shared) is not None
    shared.memory = shared.w
    assert fingerprint(apart) != fingerprint(shared)


def test_a_search_that_forgets_its_states_finds_the_same_game(monkeypatch):
    expected = gv.worst_case(gv.OptimisticOGD(0.25), 20)
    monkeypatch.setattr(game_search, "MOST_KNOWN", 0)
    assert gv.worst_case(gv.OptimisticOGD(0.25), 20).slopes.tolist() == expected.slopes.tolist()
