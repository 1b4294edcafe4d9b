"""A learner's own random numbers follow the game's seed."""

# ruff: noqa: NPY002

import pickle
import random
from collections import deque
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

import gapviz as gv
from gapviz.learning.games.comparison import play_all

T = 12
SHARED = np.random.default_rng(5)
LOSSES = np.tile([[0.0, 1.0]], (T, 1))
SLOPES = gv.Linear(np.ones(T))


class Noisy:
    """Plays `draw(source)` on the line."""

    def __init__(self, source=None, draw=lambda source: source.random()):
        self.source = source
        self.draw = draw

    def predict(self):
        return self.draw(self.source)

    def update(self, *feedback):
        pass


class Asking(Noisy):
    def start(self, *sizes, rng):
        self.source = rng


class MadeInStart(Noisy):
    def start(self, *sizes):
        self.source = np.random.default_rng(0)


class DrawnInStart(Noisy):
    def start(self, *sizes):
        self.point = self.source.random()

    def predict(self):
        return self.point


class OnTheClass(Noisy):
    rng = random.Random(0)

    def predict(self):
        return self.rng.random()


class InTheModule(Noisy):
    def predict(self):
        return SHARED.random()


class Slotted:
    __slots__ = ("rng",)

    def __init__(self):
        self.rng = np.random.default_rng(0)


def closure():
    rng = np.random.default_rng(0)
    return lambda source: rng.random()


call = lambda source: source()
LEARNERS = {
    "Generator": lambda: Noisy(np.random.default_rng(0)),
    "unseeded": lambda: Noisy(np.random.default_rng()),
    "Philox": lambda: Noisy(np.random.Generator(np.random.Philox(0))),
    "RandomState": lambda: Noisy(np.random.RandomState(0)),
    "RandomState of PCG64": lambda: Noisy(np.random.RandomState(np.random.PCG64(0))),
    "Random": lambda: Noisy(random.Random(0)),
    "np.random": lambda: Noisy(draw=lambda source: np.random.random()),
    "random": lambda: Noisy(draw=lambda source: random.random()),
    "NumPy's method": lambda: Noisy(np.random.default_rng(0).random, call),
    "Python's method": lambda: Noisy(random.Random(0).random, call),
    "global method": lambda: Noisy(np.random.rand, call),
    "partial": lambda: Noisy(partial(np.random.default_rng(0).uniform, 0, 1), call),
    "SciPy": lambda: Noisy(stats.uniform().rvs, call),
    "nested": lambda: Noisy(
        {"all": [deque([SimpleNamespace(rng=random.Random(0))])]},
        lambda source: source["all"][0][0].rng.random(),
    ),
    "array": lambda: Noisy(np.array([random.Random(0)]), lambda source: source[0].random()),
    "slots": lambda: Noisy(Slotted(), lambda source: source.rng.random()),
    "inner learner": lambda: Noisy(Noisy(random.Random(0)), Noisy.predict),
    "closure": lambda: Noisy(draw=closure()),
    "class": OnTheClass,
    "module": InTheModule,
    "made in start": MadeInStart,
    "drawn in start": lambda: DrawnInStart(np.random.default_rng(0)),
    "asking": Asking,
    "Doubling": lambda: gv.Doubling(lambda n: Noisy(np.random.default_rng(0))),
    "Doubling, asking": lambda: gv.Doubling(lambda n: Asking()),
}


def shared_states():
    return pickle.dumps([np.random.get_state(), random.getstate(), SHARED, OnTheClass.rng])


@pytest.mark.parametrize("kind", LEARNERS)
def test_each_kind_of_generator_follows_the_seed(kind):
    make = LEARNERS[kind]
    before = shared_states()
    compared = play_all(make(), lambda learner, seed: gv.play_convex(learner, SLOPES), 4)
    (regrets,) = compared.values.values()
    assert len(set(regrets[:, -1])) == 4
    assert regrets[3] == pytest.approx(gv.play_convex(make(), SLOPES, seed=3).regret, abs=0)
    assert shared_states() == before


@pytest.mark.parametrize(
    "kind", ["Generator", "RandomState", "Random", "Python's method", "closure"]
)
def test_the_reader_s_own_learner_is_left_as_it_was(kind):
    learner = LEARNERS[kind]()
    gv.play_convex(learner, SLOPES, seed=1)
    assert learner.predict() == LEARNERS[kind]().predict()


class Adapted:
    """A noisy learner's number, as the answer that another game wants."""

    def __init__(self, answer):
        self.answer = answer
        self.own = np.random.default_rng(0)

    def start(self, *sizes, rng):
        self.given = rng

    def predict(self, *question):
        return self.answer(self)

    def update(self, *feedback):
        pass


pair = lambda q: [q, 1 - q]
GAMES = {
    "classify": (
        pair,
        lambda *player, seed: gv.classify(*player, np.eye(2)[[0, 1] * 6], [0, 1] * 6, seed=seed),
    ),
    "bandit": (pair, partial(gv.play_bandit, losses=LOSSES)),
    "experts": (pair, partial(gv.play_experts, losses=LOSSES)),
    "forecasts": (float, partial(gv.play_forecasts, advice=LOSSES, outcomes=np.ones(T))),
    "hypotheses": (round, partial(gv.play_hypotheses, advice=LOSSES, labels=np.ones(T))),
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("source", ["own", "given", "global"])
def test_every_game_seeds_its_learner(game, source):
    answer, play = GAMES[game]
    learner = Adapted(lambda self: answer(getattr(self, source, np.random).random()))

    def answers(seed):
        run = play(learner, seed=seed)
        return (run.expected_mistakes if game == "classify" else run.predictions).tolist()

    assert answers(1) == answers(1) != answers(2)


def test_a_strategy_for_bits_follows_the_seed():
    strategy = closure()
    chances = lambda seed: gv.play_bits(strategy, [1] * T, seed=seed).expected_mistakes.tolist()
    assert chances(1) == chances(1) != chances(2)


def test_runs_and_restarts_get_different_draws():
    learner = Adapted(lambda self: pair(self.own.random()))
    run = gv.classify(learner, np.eye(2), [0, 1], runs=5)
    assert len(np.unique(run.expected_mistakes)) == 10
    for seed in (None, 0):
        points = gv.play_convex(LEARNERS["Doubling, asking"](), SLOPES, seed=seed).points
        assert len(np.unique(points)) == T


def test_a_learner_does_not_share_the_draws_that_made_the_data():
    def game(learner, seed):
        data = [*np.random.random(T), *np.random.default_rng(seed).random(T)]
        return np.isin(gv.play_convex(learner, SLOPES).points[:, 0], data)

    found = play_all({kind: LEARNERS[kind]() for kind in ("np.random", "asking")}, game, 3)
    assert not np.any(list(found.values.values()))


def test_a_loop_of_one_s_own_is_seeded_too():
    game = lambda learner, seed: np.array([learner.predict()])
    (values,) = play_all(LEARNERS["Generator"](), game, [0, 1, 0]).values.values()
    assert values[0] == values[2] != values[1]


def test_a_game_with_no_seed_keeps_the_learner_s_own():
    run = gv.play_convex(Noisy(np.random.default_rng(7)), SLOPES)
    assert run.points[:, 0].tolist() == np.random.default_rng(7).random(T).tolist()


def test_an_error_puts_the_generators_back():
    before = shared_states()
    with pytest.raises(ValueError, match="In round 1"):
        gv.play_convex(Noisy(draw=lambda source: 2 + SHARED.random()), SLOPES, seed=1)
    assert shared_states() == before


@pytest.mark.parametrize("kind", ["Generator", "asking", "Doubling", "Doubling, asking"])
def test_the_worst_case_is_that_of_the_seed_0(kind):
    found = gv.worst_case(LEARNERS[kind](), 6)
    again = gv.play_convex(LEARNERS[kind](), gv.Linear(found.slopes), seed=0)
    assert found.regret == again.regret[-1] > 0


def test_a_bad_seed_is_named():
    with pytest.raises(ValueError, match="A seed must be a whole number"):
        gv.play_convex(Asking(), SLOPES, seed=-1)
