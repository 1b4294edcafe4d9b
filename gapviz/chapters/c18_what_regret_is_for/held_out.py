"""Online learners, tested on examples that they did not learn from."""

from functools import cache
from typing import Any

import numpy as np

from ...learning.arrays import Array
from ...learning.data.streams import arc_centres, digits, three_arcs
from ...learning.learners.classifiers import Gaptron, Sizes
from ...learning.losses.surrogates import SmoothHinge, chance_of_a_mistake
from ...showing import style
from ...showing.live import Shown
from ...showing.picture import Picture, Slider
from ...showing.races import as_percent, error_axes, percent

LEARNED = 1200  # of the digits; the others are held out
DRAWN = 2000  # rounds on the arcs


def _weights(learner: Any, features: Array, labels: Array, K: int) -> Array:
    """Those with which the learner starts each round."""
    learner.start(Sizes(len(labels), K, features.shape[1], X=1))
    history = []
    for x, y in zip(features, labels, strict=True):
        history.append(learner.W.copy())
        learner.predict(x)
        learner.update(x, y, 1)
    return np.array(history)


@cache
def on_the_digits(eta: float) -> Array:
    """The test error in each round: a row for the last weights, and one for their average."""
    features, labels = digits()
    learned, held_out = np.split(np.random.default_rng(0).permutation(len(labels)), [LEARNED])
    last = _weights(Gaptron("smooth_hinge", eta), features[learned], labels[learned], K=10)
    both = np.array([last, last.cumsum(0) / np.arange(1, LEARNED + 1)[:, None, None]])
    test_features = features[held_out]
    test_labels = labels[held_out]
    wrong = lambda W: np.mean((test_features @ W.T).argmax(1) != test_labels)
    return np.array([[wrong(W) for W in history] for history in both])


@Shown
def when_to_stop(rounds: int = LEARNED, eta: float = 1) -> Picture:
    """Gradient descent on 1,200 digits: the test error of its last weights, and of their average."""
    figure, row = style.panels("Test error", "The last 100 rounds", widths=[1.5, 1])
    whole, recent = row
    whole.set(xlim=(0, LEARNED + 20), ylim=(0, 1))
    line_styles: dict[str, dict[str, Any]] = {
        "the last weights": style.PLAIN | {"lw": 0.9, "ls": "-"},
        "their average": style.REPAIRED | {"lw": 3},
    }
    curves = []
    for axes in row:
        axes.set_xlabel("round")
        axes.yaxis.set_major_formatter(as_percent)
        curves.append(style.empty_lines(axes, line_styles))
    whole.legend(loc="upper right")
    (now,) = recent.plot([], [], "o", color=style.BLACK)

    def update(rounds: float, eta: float) -> str:
        t = int(rounds)
        rates = on_the_digits(eta)[:, :t]
        for pair in curves:
            for curve, rate in zip(pair, rates, strict=True):
                curve.set_data(range(1, t + 1), rate)
        now.set_data([t, t], rates[:, -1])
        recent.set(xlim=(t - 100, t + 4), ylim=(0, min(1, 1.2 * rates[:, -100:].max())))
        return (
            f"If you stop in round {t:,}, the last weights get {percent(rates[0, -1], 1)} of the "
            f"held-out digits wrong, and the average {percent(rates[1, -1], 1)}."
        )

    return Picture(
        figure,
        "The test error of the last weights jumps up and down until the end. That of the averaged weights "
        "falls smoothly, and ends lower. A second panel enlarges the last hundred rounds.",
        update,
        [
            Slider("stop in round", rounds, 100, LEARNED, 5, digits=0),
            Slider("η", eta, 0.1, 2, 0.1, digits=1, costly=True),
        ],
        [*curves[0], recent],
    )


def on_the_arcs(noise: float) -> tuple[Array, Array]:
    """Gaptron draws from 500 examples. Its test error in each round, and the bound for each T."""
    features, labels = three_arcs(500, noise)
    drawn = np.random.default_rng(1).integers(len(labels), size=DRAWN)
    learner = Gaptron("smooth_hinge")
    loss = SmoothHinge()
    error = lambda W: chance_of_a_mistake(loss, features @ W.T, labels).mean()
    errors = np.array([error(W) for W in _weights(learner, features[drawn], labels[drawn], K=3)])
    comparators = np.linspace(0, 3, 61)[:, None, None] * arc_centres()
    risks = np.array([loss.value(features @ U.T, labels).mean() for U in comparators])
    constants = np.sum(comparators**2, (1, 2)) / (2 * learner.eta)
    return errors, (risks + constants / np.arange(1, DRAWN + 1)[:, None]).min(1)


@Shown
def a_random_round(noise: float = 0) -> Picture:
    """The test error of Gaptron's predictors on the arcs, in one run, beside its bound."""
    figure, (axes,) = style.panels("Test error")
    error_axes(axes, 1, DRAWN, 1.05)
    axes.set_position((0.085, 0.165, 0.58, 0.73))
    line_styles = {
        "the bound": style.BOUND,
        "a random round so far": style.REPAIRED | {"lw": 3, "zorder": 2.2},
        "this round": style.PLAIN | {"lw": 0.9, "ls": "-"},
    }
    curves = style.empty_lines(axes, line_styles)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    played = cache(on_the_arcs)

    def update(noise: float) -> str:
        errors, bound = played(noise)
        rounds = np.arange(1, len(errors) + 1)
        for curve, values in zip(curves, (bound, errors.cumsum() / rounds, errors), strict=True):
            curve.set_data(rounds, values)
        return (
            f"After {len(errors):,} rounds, the predictor of a random round has the test error "
            f"{percent(errors.mean())}. The bound is {percent(bound[-1])}."
        )

    return Picture(
        figure,
        "Three curves over 2,000 rounds: the test error of each round's predictor, its mean over the "
        "rounds so far, and the bound above that mean.",
        update,
        [Slider("label noise", noise, 0, 0.3, 0.05, costly=True)],
        curves,
    )
