"""The checks of chapter 15."""

from typing import Any

import numpy as np

from ...exercises import Argument, Check, Draw, agrees, flaw, plays, proves
from ...exercises.intervals import interval
from ...learning.arrays import Array
from ...learning.games.experts import play_hypotheses
from ...learning.learners.littlestone import littlestone_dimension
from ..givens import givens_of
from .classes import ZOO, families


def _table(draw: Draw) -> Array:
    """Tables with few ones are large but shallow."""
    shape = (draw.whole(1, 5), draw.whole(1, 9))
    return draw.bits(shape) * (draw.bits(shape) if draw.index(2) else 1)


def _realizable_game(draw: Draw) -> tuple[Array, Array, Array]:
    table = _table(draw) if draw.index(4) else (ZOO, families(3))[draw.index(2)]
    questions = np.array([draw.index(len(table)) for _ in range(draw.whole(1, 6))])
    return table, questions, table[questions, draw.index(table.shape[1])]


def _follows_the_deeper_part(
    Learner: Any, table: Array, questions: Array, labels: Array
) -> str | None:
    run = play_hypotheses(Learner(table.copy()), table[questions], labels)
    alive = np.vstack([np.ones(table.shape[1], bool), run.version_space])
    for t, guess in enumerate(run.predictions):
        parts = (table[:, alive[t] & (table[questions[t]] == y)] for y in (guess, 1 - guess))
        chosen, other = map(littlestone_dimension, parts)
        if chosen < other:
            return (
                f"in round {t + 1} you predict {guess}. That part has the dimension {chosen}, "
                f"and the other has {other}."
            )
    return None


def _larger_is_deeper(V0: float, V1: float, n0: float, n1: float) -> Argument:
    yield n1
    yield "<=", np.log2(V1)
    yield "<=", np.log2(V0)
    yield "<=", n0


def _are_two_parts(V0: float, V1: float, n0: float, n1: float) -> bool:
    is_a_class = lambda V, n: V % 1 == n % 1 == 0 and 0 <= n <= np.log2(V)
    return V0 >= V1 >= 1 and is_a_class(V0, n0) and is_a_class(V1, n1)


def _a_typical_piece(x: Array, u: float) -> Argument:
    low = np.maximum.accumulate(np.r_[0, np.where(x < u, x, 0)])
    high = np.minimum.accumulate(np.r_[1, np.where(x >= u, x, 1)])
    lengths = interval(high - low)
    mistakes = np.sum((x >= (low + high)[:-1] / 2) != (x >= u))
    yield mistakes
    yield "=", mistakes
    yield "<=", np.sum(lengths[1:] <= lengths[:-1] / 2)
    yield "<=", np.sum(np.log2(lengths[:-1] / lengths[1:]))
    yield "=", np.log2(lengths[0]) - np.log2(lengths[-1])
    yield "=", -np.log2(lengths[-1])
    yield "<=", -np.log2(np.diff([0, *np.sort(x), 1]).mean())
    yield "=", -np.log2(1 / interval(len(x) + 1))
    yield "=", np.log2(interval(len(x) + 1))


CHECKS: dict[str, Check] = {
    "15.1": agrees(
        lambda questions, N: min(questions, N.bit_length() - 1),
        lambda draw: (draw.whole(1, 7), draw.whole(1, 70)),
    ),
    "15.2": agrees(lambda table: littlestone_dimension(table), lambda draw: (_table(draw),)),
    "15.3": proves("M <= k + 1", steps=4, simplified_away=["2/delta"], **givens_of("15.3")),
    "15.4": flaw(
        _larger_is_deeper,
        "whole sizes V0 ≥ V1 ≥ 1, with dimensions that classes of so many hypotheses can have",
        _are_two_parts,
    ),
    "15.5": flaw(
        _a_typical_piece,
        "different questions and a threshold, strictly between 0 and 1",
        lambda x, u: 0 < min(*x, u) <= max(*x, u) < 1 and all(np.diff(np.sort(x)) > 0),
        lists="x",
    ),
    "15.6": proves("sum(M[t], t, 1, T) <= D + (D + 1)*k", **givens_of("15.6")),
    "15.7": plays(_follows_the_deeper_part, _realizable_game),
}
