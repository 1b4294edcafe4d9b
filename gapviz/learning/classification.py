"""The referee of the classification game."""

from dataclasses import replace
from typing import Any

import numpy as np

from .arrays import Array, number_in
from .books import Run, why_no_bound
from .classifiers import Banditron, Classifier, Gaptron, Perceptron, Sizes, SoftmaxDecoding
from .errors import BadInput
from .inputs import NORM_RANGE, blocks, read_features, read_labels, row_norms
from .referee import ask, count, draw, fresh_copy, is_distribution, progress
from .surrogates import surrogate_gap

MOST_CLASSES, MOST_RUN_ROUNDS, MOST_WEIGHTS, MOST_SCORES_KEPT = 1000, 5 * 10**7, 10**8, 2 * 10**7


class OneCopyPerRun:
    """Lets a reader's own class, written for one run, stand where a built-in one does."""

    def __init__(self, learner: Any, sizes: Sizes) -> None:
        self.sizes, self.t = sizes, -1
        self.copies = [fresh_copy(learner, replace(sizes, runs=())) for _ in np.ndindex(sizes.runs)]

    def predict(self, x: Array) -> Array:
        self.t += 1
        K, wanted = self.sizes.K, f"{self.sizes.K} probabilities that sum to 1"
        answers = [
            ask(self.t, "predict", copy.predict, x, size=K, wanted=wanted, valid=is_distribution)
            for copy in self.copies
        ]
        return np.reshape(answers, (*self.sizes.runs, -1))

    def update(self, x: Array, label: Any, weight: Any) -> None:
        labels, weights = (np.broadcast_to(it, len(self.copies)).tolist() for it in (label, weight))
        for copy, *feedback in zip(self.copies, labels, weights, strict=True):
            copy.update(x, *feedback)

    def __getattr__(self, name: str) -> Array:
        """An attribute of the copies, such as W, with the runs as its first axis."""
        values = np.array([getattr(copy, name) for copy in vars(self).get("copies", [None])])
        return values if self.sizes.runs else values[0]


def _refuse_if_too_large(sizes: Sizes) -> None:
    runs = int(np.prod(sizes.runs))
    for what, size, most in (
        ("classes", sizes.K, MOST_CLASSES),
        ("runs × rounds", runs * sizes.T, MOST_RUN_ROUNDS),
        ("runs × classes × features", runs * sizes.K * sizes.d, MOST_WEIGHTS),
    ):
        if size > most:
            raise BadInput(f"The number of {what} is {size:,}, and the limit is {most:,}.")


def _play(
    player: Any, rows: Array, labels: Array, uniform: Array, sizes: Sizes, scored: bool
) -> tuple[Array, Array]:
    """One block of rounds. Returns the learner's probabilities and scores in each."""
    P, scores = np.empty((2, len(rows), *sizes.runs, sizes.K))
    for t, (x, y) in enumerate(zip(rows, labels.tolist(), strict=True)):
        P[t] = player.predict(x)
        if scored:
            scores[t] = player.s
        if sizes.bandit:
            guess = draw(P[t], uniform[t])
            # Only a right guess has a weight, and then P[guess] is P[y]. The label stays here.
            player.update(x, guess, (guess == y) / np.maximum(P[t, ..., y], 1e-300))
        else:
            player.update(x, y, 1)
    return P, scores


def classify(
    learner: Classifier,
    features: Any,
    labels: Any,
    feedback: str = "full",
    seed: int | None = 0,
    *,
    runs: int | None = None,
    classes: Any = None,
    norm_bound: float | None = None,
) -> Run:
    """Play a copy of the learner against the rows of features and their labels, in order.

    With "bandit" feedback it learns only whether its guess was right. The seed fixes its draws,
    and `runs` repeats the game with independent ones. The classes are the labels in sorted order
    and X is the largest row norm, unless given as `classes` and `norm_bound`.
    """
    if feedback not in ("full", "bandit"):
        raise BadInput(f"Unknown feedback {feedback!r}. Choose 'full' or 'bandit'.")
    table = read_features(features)
    known, y = read_labels(labels, features, classes)
    (T, d), K, shape = table.shape, len(known), () if runs is None else (count("runs", runs),)
    _refuse_if_too_large(sizes := Sizes(T, K, d, 1, feedback == "bandit", shape))
    norms = row_norms(table)
    X = norms.max() if norm_bound is None else number_in("norm_bound", norm_bound, *NORM_RANGE)
    sizes = replace(sizes, X=float(X))

    built_in = type(learner) in (Perceptron, Banditron, Gaptron, SoftmaxDecoding)
    player = fresh_copy(learner, sizes) if built_in else OneCopyPerRun(learner, sizes)
    first: Any = player if built_in else player.copies[0]
    scored, rng = isinstance(first, Gaptron), np.random.default_rng(seed)
    books = {"mistakes": np.empty((T, *shape), int), "expected_mistakes": np.empty((T, *shape))}
    if scored:
        books |= {"losses": np.empty((T, *shape)), "gaps": np.empty((T, *shape))}
        if books["gaps"].size * K <= MOST_SCORES_KEPT:
            books["scores"] = np.empty((T, *shape, K))

    long = T * (runs or 1) >= 200_000 or T >= 50_000
    for now, rows in progress(blocks(table, (runs or 1) * K), T, long):
        uniform = rng.random((len(rows), *shape))
        P, s = _play(player, rows, y[now], uniform, sizes, scored)
        label, norm = (column[now].reshape(-1, *[1] * len(shape)) for column in (y, norms))
        P_y = np.take_along_axis(P, label[..., None], -1)[..., 0]
        entries = {"mistakes": draw(P, uniform) != label, "expected_mistakes": 1 - P_y, "scores": s}
        if scored:
            eta = first.eta / np.maximum(P_y, 1e-300) if sizes.bandit else first.eta
            own_coin = 1 - P_y if isinstance(first, SoftmaxDecoding) else None
            entries["gaps"] = surrogate_gap(first.loss, s, label, eta, norm, own_coin)
            entries["losses"] = first.loss.value(s, label)
        for name, book in books.items():
            book[now] = entries[name]

    by_run = {name: book.swapaxes(0, len(shape)) for name, book in books.items()}
    excuse = why_no_bound(first, replace(sizes, X=float(norms.max())))
    return Run(first, getattr(player, "W", None), known, table, y, why_no_bound=excuse, **by_run)
