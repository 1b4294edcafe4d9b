"""The dimension against its definition, and its learner against every adversary."""

import itertools
from functools import cache

import numpy as np
import pytest

import gapviz as gv
from gapviz.chapters.c15_littlestone.classes import ZOO, families, on_numbers
from gapviz.learning.learners import littlestone


def shatters(table, depth):
    if depth == 0:
        return table.shape[1] > 0
    return any(all(shatters(table[:, row == y], depth - 1) for y in (0, 1)) for row in table)


def most_mistakes(learner, table):
    """Over all orders of the questions that split the survivors, and all answers."""

    @cache
    def from_here(survivors):
        alive = np.array(survivors)
        counts = [0]
        for row in table[table[:, alive].min(1) < table[:, alive].max(1)]:
            learner.alive = alive
            guess = learner.predict(row)
            counts += [(guess != y) + from_here(tuple(alive & (row == y))) for y in (0, 1)]
        return max(counts)

    return from_here((True,) * table.shape[1])


def random_tables():
    rng = np.random.default_rng(0)
    return [1 * (rng.random(rng.integers(1, [6, 12])) < rng.random()) for _ in range(120)]


def test_the_dimension_is_the_depth_of_the_deepest_shattered_tree():
    depths = [gv.littlestone_dimension(table) for table in random_tables()]
    assert set(depths) == {0, 1, 2, 3}
    for table, depth in zip(random_tables(), depths, strict=True):
        assert shatters(table, depth) and not shatters(table, depth + 1)


@pytest.mark.parametrize(
    "table, dimension",
    [
        (np.eye(300), 1),
        (np.tri(1000), 9),
        (np.tri(4096), 12),
        (np.transpose(list(itertools.product([0, 1], repeat=8))), 8),
        (on_numbers("pairs", 16)[0], 2),
        (families(8), 2),
        ([[0, 0, 1, 1], [0, 0, 1, 1]], 1),
        ([[True]], 0),
        (np.empty((0, 3)), 0),
        (np.empty((3, 0)), -1),
    ],
)
def test_known_dimensions(table, dimension):
    assert gv.littlestone_dimension(table) == dimension


def test_the_worst_case_of_the_standard_optimal_algorithm_is_the_dimension():
    for table in random_tables():
        assert most_mistakes(gv.StandardOptimal(table), table) == gv.littlestone_dimension(table)


def test_on_the_animals_halving_is_worse():
    assert [most_mistakes(learner, ZOO) for learner in (gv.Halving(), gv.StandardOptimal(ZOO))] == [
        3,
        2,
    ]


def test_a_row_may_be_a_list():
    learner = gv.StandardOptimal(np.tri(8).tolist())
    learner.start(8, 3)
    assert learner.predict([1, 1, 0, 0, 0, 0, 0, 0]) == 0
    learner.update([1, 1, 0, 0, 0, 0, 0, 0], 1)
    assert learner.alive.sum() == 2


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: gv.littlestone_dimension([[0, 2]]), r"\[0, 1\] is 2"),
        (lambda: gv.littlestone_dimension([[0, np.nan]]), "is nan"),
        (lambda: gv.littlestone_dimension([0, 1]), r"shape \(2,\)"),
        (lambda: gv.littlestone_dimension([[0, 1], [1]]), "equally long"),
        (lambda: gv.littlestone_dimension(np.zeros((1, 4097))), "limit is 4,096"),
        (lambda: gv.play_hypotheses(gv.StandardOptimal(ZOO), np.eye(2), [0, 1]), "the game 2"),
        (lambda: gv.play_hypotheses(gv.StandardOptimal(np.eye(3)), [[1, 1, 0]], [1]), "no row"),
        (lambda: gv.play_hypotheses(gv.StandardOptimal, [[1]], [1]), r"Optimal\(\.\.\.\)"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_search_past_its_limit_gives_no_number(monkeypatch):
    monkeypatch.setattr(littlestone, "MOST_SPLITS", 100)
    with pytest.raises(ValueError, match="limit of 100 splits"):
        gv.littlestone_dimension(np.tri(64))
