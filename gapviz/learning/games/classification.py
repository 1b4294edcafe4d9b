"""The classification game, with full or with bandit feedback."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import cycle
from typing import Any

import numpy as np

from ..arrays import Array, draw
from ..data.datasets import read_data
from ..data.features import NORM_RANGE, blocks, row_norms
from ..errors import InputError
from ..learners.classifiers import Banditron, Gaptron, Perceptron, Sizes, SoftmaxDecoding
from ..losses.surrogates import surrogate_gap
from .randomness import seeded
from .results import Run, why_no_bound
from .validation import MOST_ROUNDS, ask, count, distribution, fresh_copy, number_in, refuse_above

BUILT_IN = (Perceptron, Banditron, Gaptron, SoftmaxDecoding)
MOST_PROBABILITIES = 10**7
MOST_WEIGHTS = 10**8
MOST_SCORES_KEPT = 2 * 10**7
TINY = 1e-300  # keeps a chance of 0 from being divided by


class OneCopyPerRun:
    """Lets a reader's own class, written for one run, stand where a built-in one does."""

    def __init__(self, learner: Any, sizes: Sizes) -> None:
        self.sizes = sizes
        self.rule = distribution(sizes.K)
        self.t = -1
        self.copies = [fresh_copy(learner, replace(sizes, runs=())) for _ in np.ndindex(sizes.runs)]

    def _stacked(self, values: list[Any]) -> Array:
        return np.array(values) if self.sizes.runs else np.asarray(values[0])

    def predict(self, x: Array) -> Array:
        self.t += 1
        answers = [
            ask(self.t, "predict", copy.predict, x, size=self.sizes.K, rule=self.rule)
            for copy in self.copies
        ]
        return self._stacked(answers)

    def update(self, x: Array, label: Any, weight: Any) -> None:
        # With full feedback, one label and one weight serve all the runs.
        labels = cycle(np.asarray(label).ravel().tolist())
        weights = cycle(np.asarray(weight).ravel().tolist())
        for copy in self.copies:
            copy.update(x, next(labels), next(weights))

    def __getattr__(self, name: str) -> Array:
        """An attribute of the copies, such as W, with the runs as its first axis."""
        return self._stacked([getattr(copy, name) for copy in self.copies])


def _refuse_if_too_large(sizes: Sizes) -> None:
    runs = math.prod(sizes.runs)
    refuse_above(MOST_ROUNDS, "runs × rounds", runs * sizes.T)
    refuse_above(MOST_PROBABILITIES, "runs × classes", runs * sizes.K)
    refuse_above(MOST_WEIGHTS, "runs × classes × features", runs * sizes.K * sizes.d)


def _with_progress(table: Array, sizes: Sizes) -> Iterator[tuple[slice, Array]]:
    """The blocks of rounds, with a bar that comes and goes if the game is long."""
    runs = math.prod(sizes.runs)
    parts = blocks(table, runs * sizes.K)
    if sizes.T < 50_000 and sizes.T * runs < 200_000:
        yield from parts
        return

    from tqdm.auto import tqdm

    with tqdm(
        total=sizes.T, unit="round", unit_scale=True, delay=1, leave=False, disable=None
    ) as bar:
        for now, rows in parts:
            yield now, rows
            bar.update(len(rows))


def _play(
    player: Any, rows: Array, labels: Array, uniform: Array, sizes: Sizes, scored: bool
) -> tuple[Array, Array]:
    """One block of rounds. Returns the learner's probabilities and scores in each."""
    probabilities = np.empty((len(rows), *sizes.runs, sizes.K))
    scores = np.empty_like(probabilities)
    for t, (x, y) in enumerate(zip(rows, labels.tolist(), strict=True)):
        P = player.predict(x)
        probabilities[t] = P
        if scored:
            scores[t] = player.s
        if sizes.bandit:
            guess = draw(P, uniform[t])
            # Only a right guess has a weight, and then P[guess] is P[y]. The label stays here.
            weight = (guess == y) / (P.T[y] + TINY)
            player.update(x, guess, weight[:, None] if sizes.runs else weight)
        else:
            player.update(x, y, 1)
    return probabilities, scores


def _surrogate_records(
    learner: Gaptron, s: Array, y: Array, norms: Array, P_y: Array, sizes: Sizes
) -> dict[str, Array]:
    eta = learner.eta / (P_y + TINY) if sizes.bandit else learner.eta
    own_chance = 1 - P_y if isinstance(learner, SoftmaxDecoding) else None
    records = {
        "losses": learner.loss.value(s, y),
        "gaps": surrogate_gap(learner.loss, s, y, eta, norms, own_chance),
    }
    if sizes.T * math.prod(sizes.runs) * sizes.K <= MOST_SCORES_KEPT:
        records["scores"] = s
    return records


def _record_game(
    player: Any,
    learner: Any,
    table: Array,
    labels: Array,
    norms: Array,
    sizes: Sizes,
    rng: np.random.Generator,
) -> dict[str, Array]:
    """Play every round. Each record has an axis of rounds, after that of the runs."""
    scored = isinstance(learner, Gaptron)
    per_round = (-1, 1) if sizes.runs else (-1,)
    records: dict[str, Array] = {}
    for now, rows in _with_progress(table, sizes):
        uniform = rng.random((len(rows), *sizes.runs))
        P, s = _play(player, rows, labels[now], uniform, sizes, scored)
        y = labels[now].reshape(per_round)
        P_y = np.take_along_axis(P, y[..., None], -1)[..., 0]
        block = {"mistakes": 1 * (draw(P, uniform) != y), "expected_mistakes": 1 - P_y}
        if scored:
            block |= _surrogate_records(learner, s, y, norms[now].reshape(per_round), P_y, sizes)
        for name, values in block.items():
            if name not in records:
                records[name] = np.empty((sizes.T, *values.shape[1:]), values.dtype)
            records[name][now] = values
    return {name: values.swapaxes(0, len(sizes.runs)) for name, values in records.items()}


def classify(
    learner: Any,
    features: Any,
    labels: Any,
    feedback: str = "full",
    seed: int | None = 0,
    *,
    runs: int | None = None,
    classes: Any = None,
    norm_bound: float | None = None,
    keep_columns: Iterable[Any] = (),
) -> Run:
    """Play a copy of the learner against the rows of features and their labels, in order.

    With "bandit" feedback it learns only whether its guess was right. The seed fixes its draws,
    and `runs` repeats the game with independent ones. The classes are the labels in sorted order
    and X is the largest row norm, unless given as `classes` and `norm_bound`. A column that
    looks like a row number or like the label is refused, unless it is among `keep_columns`.
    """
    if feedback not in ("full", "bandit"):
        raise InputError(f"Unknown feedback {feedback!r}. Choose 'full' or 'bandit'.")
    table, classes, y = read_data(features, labels, classes, keep_columns)
    T, d = table.shape
    run_axis = () if runs is None else (count("runs", runs),)
    sizes = Sizes(T, len(classes), d, X=1, bandit=feedback == "bandit", runs=run_axis)
    _refuse_if_too_large(sizes)

    norms = row_norms(table)
    sizes = replace(sizes, X=float(norms.max()))
    told = sizes
    if norm_bound is not None:
        told = replace(sizes, X=number_in("norm_bound", norm_bound, *NORM_RANGE))

    built_in = type(learner) in BUILT_IN
    rng = np.random.default_rng(seed)
    with seeded(None if built_in else rng):  # a built-in learner draws no random numbers
        player: Any = fresh_copy(learner, told) if built_in else OneCopyPerRun(learner, told)
        played = player if built_in else player.copies[0]
        records = _record_game(player, played, table, y, norms, sizes, rng)
    weights = getattr(player, "W", None)
    return Run(
        played, weights, classes, table, y, why_no_bound=why_no_bound(played, sizes), **records
    )
